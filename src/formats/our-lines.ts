// In a file that we share with the site (robots.txt, _headers), our lines stand between two comments, so
// that the next run can replace them. The first comment counts them, which shows if someone has added to them.
import { lineAt } from '../common/lines.js';
import { CrawlmarkError, diagnose } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';

const END = '# crawlmark: end';

const GAP_BEFORE = /(?<=^|[\r\n])(?:(?<!\r)\n|\r\n?)?/;
const START_LINE = /# crawlmark: start \((\d{1,9}) .{0,200}[\r\n]/;
const INSIDE = /((?:(?!# crawlmark: start)[\s\S])*?)/;
const END_LINE = /(?<=[\r\n])# crawlmark: end[ \t]*(?:\r\n?|\n|$)/;
const BLOCK = new RegExp(
  [GAP_BEFORE, START_LINE, INSIDE, END_LINE].map(({ source }) => source).join(''),
  'g',
);

export const newlineOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

export function ourBlock(lines: readonly string[], newline: string): string {
  if (lines.length === 0) return '';
  const start = `# crawlmark: start (${count(lines.filter(Boolean).length, 'line')}, rewritten on each run)`;
  // A user's comment must not be able to pass for one of the two markers.
  const safe = lines.map((line) => line.replace(/# crawlmark: (start|end)/g, '# crawlmark - $1'));
  return [start, ...safe, END, ''].join(newline);
}

export function withFinalNewline(text: string, newline: string): string {
  return !text || /[\r\n]$/.test(text) ? text : text + newline;
}

export function appendOurBlock(text: string, lines: readonly string[], newline = newlineOf(text)): string {
  const gap = text && lines.length > 0 ? newline : '';
  return withFinalNewline(text, newline) + gap + ourBlock(lines, newline);
}

/** The file as it was before we added to it. */
export function removeOurBlocks(text: string, file: string): string {
  let nextKey = { at: -1, isRule: false };
  return text.replace(BLOCK, (block: string, written: string, inside: string, at: number) => {
    if ((inside.match(/\S.*/g)?.length ?? 0) > Number(written)) {
      throw new CrawlmarkError([
        diagnose('our-lines-edited', { file, line: lineAt(text, at + block.indexOf('#')) }),
      ]);
    }
    // Lines that someone has added below our block need the path, or the User-agent lines, that they stood under.
    const end = at + block.length;
    const path = inside.match(/^\/.*(?:\r\n?|\n)/gm)?.at(-1);
    if (path) return /^(?:\s|#.*[\r\n])*(?!https?:)[\w!]/.test(text.slice(end, end + 4096)) ? path : '';
    if (nextKey.at < end) {
      const found = /^[ \t]*(?:(allow|disallow)|user-agent)/im.exec(text.slice(end));
      nextKey = { at: end + (found?.index ?? Infinity), isRule: !!found?.[1] };
    }
    return nextKey.isRule ? (inside.match(/(?:^User-agent: .*(?:\r\n?|\n))+/gm)?.at(-1) ?? '') : '';
  });
}

/** Tells whether the line that ends at an index stands in one of our blocks. */
export function ourLineFinder(text: string): (lineEnd: number) => boolean {
  const blocks = [...text.matchAll(BLOCK)];
  return (lineEnd) => blocks.some(({ 0: { length }, index }) => lineEnd > index && lineEnd <= index + length);
}
