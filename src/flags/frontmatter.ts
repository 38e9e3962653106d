import { grayMatter, jsonc, toml } from '../common/lazy.js';
import { lineAt, lineCounter } from '../common/lines.js';
import { isMap } from '../common/maps.js';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { type Block, findBlock, MAX_BLOCK_LENGTH } from './block.js';
import { flagsInTables, looseFlags } from './misplaced.js';
import type { FlagReader } from './read.js';
import { keysIn, partsWithFlags } from './unparsed.js';

export interface Frontmatter {
  data: Record<string, unknown>;
  /** The line of the key that these lead to. */
  lineOf(path: readonly string[]): number;
  block: Block;
}

export interface SourceText {
  file: string;
  text: string;
  /** Nobody else reads an HTML page's frontmatter, so its mistakes are ours to report. */
  isHtml: boolean;
  /** Turns a slice of `text` into characters, where `text` holds bytes. */
  decode?: (slice: string) => string;
  /** Hugo takes a JSON object with no fence. To other generators that is content. */
  mayBeJson?: boolean;
}

/** A shortcode, a Liquid tag or an attribute list also opens with a brace, but not with a key. */
const JSON_OPENING = /^\s*(?=\{\s*["}])/;

export function findFrontmatter(text: string, mayBeJson = false): Block | undefined {
  const start = mayBeJson ? JSON_OPENING.exec(text)?.[0].length : undefined;
  if (start === undefined) return findBlock(text);
  const scanner = jsonc().createScanner(text.slice(start, start + 2 * MAX_BLOCK_LENGTH), true);
  let depth = 0;
  do {
    scanner.scan();
    const first = text[start + scanner.getTokenOffset()];
    depth += Number(first === '{') - Number(first === '}');
  } while (depth > 0 && scanner.getTokenLength() > 0);
  const [end, closed] = [start + scanner.getPosition(), depth === 0];
  const body = text.slice(start, end);
  return { fence: '}', language: 'json', body, bodyStart: start, start, end, inComment: false, closed };
}

/** Undefined if the file has no frontmatter, or one that is broken. */
export function readFrontmatter(
  { file, text, isHtml, decode, mayBeJson }: SourceText,
  reader: FlagReader,
  diagnostics: Diagnostic[],
): Frontmatter | undefined {
  const block = findFrontmatter(text, mayBeJson);
  for (const loose of looseFlags({ file, text, isHtml }, block, reader)) diagnostics.push(loose);
  if (!block) return undefined;
  const body = decode ? decode(block.body) : block.body;
  const firstLine = lineAt(text, block.bodyStart);
  const place = (lineInBody: number) => ({ file, line: Math.max(1, firstLine + lineInBody) });
  const isToml = block.fence === '+++' || /toml/i.test(block.language);
  const isBareJson = block.fence === '}';
  const refuse = (diagnostic: Diagnostic) => {
    // A Markdown file's own generator judges frontmatter that holds no flag.
    const keys = keysIn(body.slice(0, MAX_BLOCK_LENGTH));
    const holdsFlag = [...keys, body.trim().split(' ', 1).join()].some((key) => reader.endsFlag(key));
    const isOurs = holdsFlag || (isHtml && (keys.length > 0 || !block.inComment));
    if (isOurs || /^(js|javascript)$/i.test(block.language)) diagnostics.push(diagnostic);
    return undefined;
  };

  if (body.length > MAX_BLOCK_LENGTH) {
    diagnostics.push(diagnose('frontmatter-too-large', place(-1)));
    return undefined;
  }
  if (!/^(ya?ml|toml|json|)$/i.test(block.language)) {
    return refuse(diagnose('frontmatter-language', place(-1), block.language));
  }
  if (!block.closed) return refuse(diagnose('frontmatter-unclosed', place(-1), block.fence));

  let data: unknown;
  try {
    data = (isBareJson ? parseJson(body) : parseForgiving(body, isToml, reader)) ?? {};
  } catch (thrown) {
    const { reason, message, mark, line = 1 } = thrown as ParseError;
    const lastLine = lineAt(body.trimEnd(), body.length) - 1;
    const lineInBody = Math.min(mark ? mark.line - 1 : line - 1, lastLine);
    return refuse(
      diagnose('frontmatter-syntax', place(lineInBody), (reason ?? message).split(/[;\n]/, 1).join()),
    );
  }
  if (!isMap(data)) return refuse(diagnose('frontmatter-syntax', place(0), 'it holds no keys'));

  const lineOf = keyLines(body, firstLine);
  for (const path of isToml ? flagsInTables(data, reader) : [])
    diagnostics.push(
      diagnose('flag-nested', { file, line: lineOf(path) }, path.at(-1) ?? '', path.slice(0, -1).join('.')),
    );
  return { data, lineOf, block };
}

const KEY_OR_TABLE = /^([ \t]*)(?:\[\[?([\w.-]+)\]|["']?(\w[\w .-]{0,60}?)["']?[ \t]*[:=])/gm;

/** The parsers keep no positions, so keys are found by their indentation and the table above them. */
function keyLines(body: string, firstLine: number): Frontmatter['lineOf'] {
  let lines: Map<string, number> | undefined;
  const index = () => {
    const found = new Map<string, number>();
    const lineOf = lineCounter(body);
    let open: { indent: number; path: string }[] = [];
    for (const { 1: { length: indent } = '', 2: table, 3: key, index } of body.matchAll(KEY_OR_TABLE)) {
      while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
      const path = table ?? [open.at(-1)?.path ?? [], key].flat().join('.');
      if (table) open = [{ indent: -1, path }];
      else open.push({ indent, path });
      found.getOrInsert(path, firstLine + lineOf(index) - 1);
    }
    return found;
  };
  const lineOf = (path: readonly string[]): number => {
    lines ??= index();
    // A key inside braces has the line of the key that holds them.
    return path.length === 0 ? firstLine : (lines.get(path.join('.')) ?? lineOf(path.slice(0, -1)));
  };
  return lineOf;
}

/** js-yaml gives `reason` and `mark`; smol-toml gives `line`. */
interface ParseError extends Error {
  reason?: string;
  mark?: { line: number };
  line?: number;
}

function parseJson(body: string): unknown {
  const errors: import('jsonc-parser').ParseError[] = [];
  const data = jsonc().parse(body.replace(/[\u00A0\u202F]/g, ' '), errors, { allowTrailingComma: true });
  if (!errors[0]) return data;
  throw Object.assign(new Error('it is not valid JSON'), { line: lineAt(body, errors[0].offset) });
}

/** Hugo and Jekyll take the last of two equal keys. So do we, unless that is in a part that holds a flag. */
function parseForgiving(body: string, isToml: boolean, reader: FlagReader): unknown {
  try {
    return parse(body, isToml);
  } catch (error) {
    if (isToml) throw error;
    try {
      parse(partsWithFlags(body, reader), false);
      return parse(body, false, true);
    } catch {
      throw error;
    }
  }
}

function parse(body: string, isToml: boolean, mayRepeatKeys = false): unknown {
  const lines = body.replace(/\r\n?/g, '\n').replace(/[\u00A0\u202F]/g, ' ');
  // gray-matter takes quadratic time over a run of blank lines, so a comment breaks up long ones.
  const source = (isToml ? quoteTomlDates(lines) : mendYaml(lines)).replace(
    /(?:\n[ \t]*){100}(?=\n)/g,
    '$&#',
  );
  // We have found the block's end, so gray-matter gets a fence that no text holds. It counts that fence's line.
  // Passing options also turns off its cache, which hides a syntax error the second time.
  const engines = { toml: (text: string) => toml().parse(text.slice(1), { integersAsBigInt: 'asNeeded' }) };
  const options = {
    language: isToml ? 'toml' : 'yaml',
    engines,
    delimiters: '\0',
    listener: keepDatesAsTyped,
    json: mayRepeatKeys,
  };
  return grayMatter()(`\0\n${source}`, options).data;
}

/** Tabs as indentation, and `noindex:true` with no space, are not YAML but mean only one thing. `og:title: A` stays. */
function mendYaml(yaml: string): string {
  return yaml
    .replace(/^[ \t]*\t/gm, (indent) => indent.replaceAll('\t', '  '))
    .replace(
      /^([a-z][\w -]*:|[ ]+(?:index|follow|changefreq|priority|lastmod):)(?=[^\s/])(?!.*:(?:\s|$))/gim,
      '$1 ',
    );
}

/** smol-toml would turn 31 February into 2 March. */
function quoteTomlDates(text: string): string {
  return text.replace(/^([ \t]*[\w.-]+[ \t]*=[ \t]*)(\d{4}-\d\d-\d\d(?:[t ][\d:.z+-]+)?)/gim, "$1'$2'");
}

/** js-yaml would turn 31 February into 2 March, and an evening with an offset into the next day. */
function keepDatesAsTyped(event: string, state: { result: unknown; input: string; position: number }): void {
  if (event !== 'close' || !(state.result instanceof Date)) return;
  const before = state.input.slice(Math.max(0, state.position - 200), state.position).replace(/\s#.*$/gm, '');
  state.result = /\d{4}-\d\d?-\d\d?(?:[t\s][\d\s:.z+-]*)?$/i.exec(before.trimEnd())?.[0] ?? state.result;
}
