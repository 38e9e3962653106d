// X-Robots-Tag, and the `_headers` file of Netlify and Cloudflare.
import { toText } from '../common/bytes.js';
import type { Splice } from '../common/splices.js';
import { splitDirectives } from '../flags/directives.js';
import { appendOurBlock, newlineOf, ourBlock, ourLineFinder } from './our-lines.js';

/** A header that we want sent. Its pattern is a path, in which `*` stands for anything. */
export interface HeaderRule {
  pattern: string;
  value: string;
}

/** A path or URL, and the lines below it. */
export interface HeaderBlock {
  pattern: string;
  /** Its X-Robots-Tag lines. */
  robots: { value: string; line: number; text: string; isOurs: boolean }[];
  /** It takes back the X-Robots-Tag of the blocks before it. */
  removesRobots: boolean;
  /** The end of its last line, before the line break. */
  end: number;
}

export const isRobotsHeader = (name: unknown): boolean => /^x-robots-tag$/i.test(`${name}`.trim());

/** The rules of a header's value that hold for a crawler with these names. A name holds until the next. */
export function headerRulesFor(value: string, names: readonly string[]): string[] {
  const [general = '', ...named] = value.split(/(?:^|,)\s*(?!max-|unavailable)([a-z][\w-]*)\s*:/i);
  const own = named.filter((_, index) => index % 2 && names.includes(named[index - 1]?.toLowerCase() ?? ''));
  return [general, ...own].flatMap(splitDirectives);
}

export function parseHeaders(bytes: string): HeaderBlock[] {
  const blocks: HeaderBlock[] = [];
  const isOurLine = ourLineFinder(bytes);
  let line = 0;
  for (const { 1: raw = '', index } of bytes.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    const text = toText(raw).trim();
    if (!text || text.startsWith('#')) continue;
    if (/^(\/|https?:\/\/)/.test(text))
      blocks.push({ pattern: text, robots: [], removesRobots: false, end: 0 });
    const block = blocks.at(-1);
    if (!block) continue;
    block.end = index + raw.length;
    const [name = '', value] = text.split(/:(.*)/);
    const isOurs = isOurLine(block.end);
    if (value && isRobotsHeader(name)) block.robots.push({ value: value.trim(), line, text, isOurs });
    block.removesRobots ||= name.startsWith('! ') && isRobotsHeader(name.slice(2));
  }
  return blocks;
}

/** A colon would start a placeholder. */
const patternLine = ({ pattern }: HeaderRule) => pattern.replaceAll(':', '%3A');
const headerLine = ({ value }: HeaderRule) => `  X-Robots-Tag: ${value}`;

/** The last block of the file that has the very pattern of a rule. */
export function blockFinder(blocks: readonly HeaderBlock[]): (rule: HeaderRule) => HeaderBlock | undefined {
  const byPattern = new Map(blocks.map((block) => [encodeURI(block.pattern).replaceAll('%25', '%'), block]));
  return (rule) => byPattern.get(patternLine(rule));
}

/** Our rules in the site's file: at its end, or inside the block that `blockFor` gives. */
export function headerSplices(
  own: string,
  rules: readonly HeaderRule[],
  blockFor: (rule: HeaderRule) => HeaderBlock | undefined,
): Splice[] {
  const newline = newlineOf(own);
  const inside = rules.flatMap((rule) => {
    const end = blockFor(rule)?.end;
    if (end === undefined) return [];
    return { start: end, end, text: newline + ourBlock([headerLine(rule)], newline).trimEnd() };
  });
  const lines = rules
    .filter((rule) => !blockFor(rule))
    .flatMap((rule) => [patternLine(rule), headerLine(rule)]);
  const text = appendOurBlock(own, lines).slice(own.length);
  return [...inside, { start: own.length, end: own.length, text }];
}
