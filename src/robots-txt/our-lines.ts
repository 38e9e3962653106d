// In a file that we share with the site (robots.txt, _headers), our lines stand between two comments, so
// that the next run can replace them.

const START = '# crawlmark: start (rewritten on each run)';
const END = '# crawlmark: end';

const BLOCK =
  /(?<=^|[\r\n])(?:(?<!\r)\n|\r\n?)?# crawlmark: start.*[\r\n]((?:(?!# crawlmark: start)[\s\S])*?)(?<=[\r\n])# crawlmark: end[ \t]*(?:\r\n?|\n|$)/g;

export const newlineOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

export function ourBlock(lines: readonly string[], newline: string): string {
  // A user's comment must not be able to pass for one of the two markers.
  const safe = lines.map((line) => line.replace(/# crawlmark: (start|end)/g, '# crawlmark - $1'));
  return lines.length === 0 ? '' : [START, ...safe, END, ''].join(newline);
}

export function withFinalNewline(text: string, newline: string): string {
  return !text || /[\r\n]$/.test(text) ? text : text + newline;
}

export function appendOurBlock(text: string, lines: readonly string[], newline = newlineOf(text)): string {
  const gap = text && lines.length > 0 ? newline : '';
  return withFinalNewline(text, newline) + gap + ourBlock(lines, newline);
}

/** The file as it was before we added to it. */
export function removeOurBlocks(text: string): string {
  return text.replace(BLOCK, (block: string, inside: string, at: number) => {
    // Rules that someone has added below our block need the User-agent lines they stood under.
    const after = text.slice(at + block.length);
    if (!/^(?:dis)?allow$/i.test(/^[ \t]*(allow|disallow|user-agent)/im.exec(after)?.[1] ?? '')) return '';
    return inside.match(/(?:^User-agent: .*(?:\r\n?|\n))+/gm)?.at(-1) ?? '';
  });
}

/** The spans of our blocks. */
export function ourSpans(text: string): [start: number, end: number][] {
  return [...text.matchAll(BLOCK)].map((match) => [match.index, match.index + match[0].length]);
}
