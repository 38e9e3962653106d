import { normalizeEscapes } from '../../common/bytes.js';

export type Kind = 'user-agent' | 'allow' | 'disallow' | 'sitemap' | 'other' | 'junk';

/** A line that is more than a comment. */
export interface Line {
  number: number;
  /** As it stands in the file. */
  text: string;
  /** The index just past its line break. */
  end: number;
  kind: Kind;
  key: string;
  value: string;
  hasColon: boolean;
}

export interface Rule {
  allow: boolean;
  pattern: string;
  /** Absent on a rule that is not in a file yet. */
  line?: Line;
}

export interface Group {
  agents: Line[];
  /** Without the empty ones, which match nothing. */
  rules: Rule[];
  /** Whether an Allow or Disallow has ended its run of User-agent lines. */
  isClosed: boolean;
  /** Every line after its first. */
  lines: Line[];
}

export interface RobotsFile {
  bytes: string;
  lines: Line[];
  groups: Group[];
}

/** Crawlers stop reading here (RFC 9309, 2.5). */
export const MAX_BYTES = 500 * 1024;
/** Google keeps this much of a line. */
const MAX_LINE_BYTES = 16_663;

export const sitemapLines = ({ lines }: RobotsFile): Line[] => lines.filter(({ kind }) => kind === 'sitemap');

/** Reads a byte string as Google's parser does, slips included. Nothing is an error. */
export function parse(bytes: string): RobotsFile {
  const lines: Line[] = [];
  const groups: Group[] = [];
  let group: Group | undefined;
  const lineBreak = /\r\n?|\n|$/g;
  let start = /^\xEF(\xBB\xBF?)?/.exec(bytes)?.[0].length ?? 0;

  for (let number = 1; start < bytes.length; number++) {
    lineBreak.lastIndex = start;
    const textEnd = lineBreak.exec(bytes)?.index ?? bytes.length;
    const line = readLine(bytes.slice(start, textEnd), number, lineBreak.lastIndex);
    start = lineBreak.lastIndex;
    if (!line) continue;
    lines.push(line);

    if (line.kind === 'user-agent' && (!group || group.isClosed)) {
      group = { agents: [line], rules: [], isClosed: false, lines: [] };
      groups.push(group);
    } else if (group) {
      group.lines.push(line);
      if (line.kind === 'user-agent') group.agents.push(line);
      if (!isRuleLine(line)) continue;
      group.isClosed = true;
      if (line.value)
        group.rules.push({ allow: line.kind === 'allow', pattern: normalizeEscapes(line.value), line });
    }
  }
  return { bytes, lines, groups };
}

export const isRuleLine = ({ kind }: Line): boolean => kind === 'allow' || kind === 'disallow';

function readLine(text: string, number: number, end: number): Line | undefined {
  const comment = text.indexOf('#');
  const content = trim(text, 0, Math.min(comment < 0 ? text.length : comment, MAX_LINE_BYTES));
  if (!content) return undefined;
  const colon = content.indexOf(':');
  // With no colon, Google takes a line of exactly two words.
  const split = colon >= 0 ? colon : (/^([^ \t]+)[ \t]+[^ \t]+$/.exec(content)?.[1]?.length ?? 0);
  const key = trim(content, 0, split);
  const value = trim(content, split + 1, content.length);
  return { number, text, end, kind: kindOf(key), key, value, hasColon: colon >= 0 };
}

/** Google compares keys by prefix, and forgives these misspellings. */
function kindOf(key: string): Kind {
  if (key === 'Disallow' || /^(disallow|dissallow|dissalow|disalow|diasllow|disallaw)/i.test(key))
    return 'disallow';
  if (/^allow/i.test(key)) return 'allow';
  if (/^user[- ]?agent/i.test(key)) return 'user-agent';
  if (/^site-?map/i.test(key)) return 'sitemap';
  return key ? 'other' : 'junk';
}

/** `String.trim` would also take the byte 0xA0, which ends many UTF-8 characters. */
function trim(text: string, from: number, to: number): string {
  const isSpace = (code: number) => code === 32 || (code >= 9 && code <= 13);
  let [start, end] = [from, to];
  while (start < end && isSpace(text.charCodeAt(start))) start++;
  while (end > start && isSpace(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

/** The crawler that a User-agent line names. Google cuts the name at the first character that no token holds. */
export function agentToken({ value }: Pick<Line, 'value'>): string {
  return /^\*(?=[ \t\v\f]|$)|^[a-z_-]*/i.exec(value)?.[0].toLowerCase() ?? '';
}
