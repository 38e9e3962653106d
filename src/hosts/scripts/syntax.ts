// Finds the script in an .astro or MDX file, and parses it.
import type { Node, Statement } from '@babel/types';
import { babel } from '../../common/lazy.js';
import { lineCounter } from '../../common/lines.js';

export interface Script {
  statements: Statement[];
  /** Where the markup after it begins. */
  end: number;
  /** Why it can't be parsed. */
  failure?: { reason: string; line?: number };
}

interface ParseFailure extends Error {
  pos?: number;
  loc?: { line: number };
}

function parse(
  code: string,
  startLine: number,
  language: 'typescript' | 'jsx' | 'tsx',
): Statement[] | ParseFailure {
  try {
    return babel().parse(code, {
      sourceType: 'module',
      plugins: language === 'jsx' ? ['jsx'] : ['typescript', language === 'tsx' ? 'jsx' : 'decorators'],
      startLine,
      startIndex: 0,
      startColumn: 0,
      errorRecovery: true,
      attachComment: false,
      allowReturnOutsideFunction: true,
    }).program.body;
  } catch (error) {
    return error as ParseFailure;
  }
}

/** A script holds this only in a string or a comment. Anywhere else the parser stops at it. */
const STOP = '§§§';

export function astroScript(text: string): Script {
  const [before = ''] = /^(?:\s+|<!--[\s\S]*?-->)*/.exec(text) ?? [];
  if (!text.startsWith('---', before.length)) return { statements: [], end: 0 };
  const [rest, line] = [text.slice(before.length + 3), lineCounter(text)(before.length)];
  // Only a parser can tell the closing fence from three hyphens in a template or a comment.
  const stopped = parse(rest.replaceAll('---', STOP), line, 'typescript');
  const { pos: length = rest.length } = stopped as ParseFailure;
  const parsed =
    Array.isArray(stopped) || rest.startsWith('---', length)
      ? parse(rest.slice(0, length), line, 'typescript')
      : stopped;
  if (Array.isArray(parsed)) return { statements: parsed, end: before.length + length + 6 };
  return { statements: [], end: 0, failure: failureOf(parsed) };
}

/** A file that is all script. */
export function moduleScript(file: string, text: string): Script {
  const parsed = parse(text, 1, /\.[cm]?ts$/.test(file) ? 'typescript' : 'tsx');
  const end = text.length;
  return Array.isArray(parsed)
    ? { statements: parsed, end }
    : { statements: [], end, failure: failureOf(parsed) };
}

const failureOf = ({ message, loc }: ParseFailure) => ({
  reason: message.replace(/\.? \(\d+:\d+\)$/, ''),
  line: loc?.line,
});

const FENCE = /^[ \t>]{0,80}(?:(?:[-*+]|\d+[.)])[ \t]+){0,4}(`{3,}(?=[^`\r\n]*$)|~{3,})/;
const COMMENT = /^(\{\s*\/\*)/;
/** As a component's attribute or its child. */
const TEMPLATE = /((?<=^[ \t]{0,80}|[=>])\{\s{0,80}[\w.]{0,20}`)/;
const STATEMENT = /^(?:import|export)\s/;
const MDX_BLOCK = [FENCE, COMMENT, TEMPLATE, STATEMENT].map(({ source }) => source).join('|');
/** No statement interrupts a paragraph of text. */
const ENDS_PARAGRAPH = /^\s*$|^(#|-{3}|\+{3}|`{3}|~{3}|[<{])/;
const MOST_BLANK_LINES = 500;

/** The imports and exports that stand between an MDX file's paragraphs. */
export function mdxScript(text: string): Script {
  const statements: Statement[] = [];
  const lineOf = lineCounter(text);
  const [blocks, blank] = [new RegExp(MDX_BLOCK, 'gm'), /\n[ \t\r]*\n|$/g];
  for (let block = blocks.exec(text); block; block = blocks.exec(text)) {
    const { 1: fence, 2: comment, 3: template, index } = block;
    if (fence || comment || template) {
      const closer = fence ? new RegExp(`^[ \\t>]*${fence}+[ \\t]*$`, 'gm') : comment ? /\*\//g : /(?<!\\)`/g;
      closer.lastIndex = blocks.lastIndex;
      blocks.lastIndex = closer.test(text) ? closer.lastIndex : text.length;
      continue;
    }
    if (!ENDS_PARAGRAPH.test(text.slice(text.lastIndexOf('\n', index - 2) + 1, index))) continue;
    // As in MDX, a statement goes on past blank lines until it is whole.
    let parsed: Statement[] | ParseFailure = new Error();
    blank.lastIndex = index;
    for (let tries = 0; !Array.isArray(parsed); tries++) {
      const end = tries < MOST_BLANK_LINES ? blank.exec(text)?.index : undefined;
      if (end === undefined) return { statements, end: 0, failure: failureOf(parsed) };
      parsed = parse(text.slice(index, end), lineOf(index), 'jsx');
      blocks.lastIndex = end;
      blank.lastIndex = end + 1;
    }
    for (const statement of parsed) statements.push(statement);
  }
  return { statements, end: 0 };
}

/** These nodes and all inside them, in no order. */
export function* nodesOf(roots: readonly Node[]): Generator<Node> {
  const left: unknown[] = [roots];
  for (let next = left.pop(); next; next = left.pop()) {
    if (!Array.isArray(next)) yield next as Node;
    for (const child of Object.values(next))
      if (Array.isArray(child) || typeof child?.type === 'string') left.push(child);
  }
}

/** The name of a variable or a key, or the text of a string. */
export const nameOf = (node: Node): string | undefined =>
  node.type === 'Identifier' ? node.name : node.type === 'StringLiteral' ? node.value : undefined;
