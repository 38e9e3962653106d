import { type Diagnostic, diagnose, lineAt } from '../diagnostics/diagnostic.js';
import type { Block } from './block.js';
import type { FlagReader } from './read.js';
import { readBoolean, readDirectives } from './values.js';

const TOP_LENGTH = 2048;
const KEY_AND_VALUE = /(?:^[ \t]*|--[ \t]*)([a-z][\w -]{3,30}?)[ \t]*[:=][ \t]*(.*?)[ \t]*(?=--|$)/gim;

/**
 * A flag with no fences around it, with fences that an editor has changed, or just below them, would be lost in
 * silence. We look in the first paragraph of text, and in the comments near the top of an HTML page.
 */
export function reportMisplacedFlags(
  { file, text, isHtml }: { file: string; text: string; isHtml: boolean },
  block: Block | undefined,
  reader: FlagReader,
  diagnostics: Diagnostic[],
): void {
  if (block && !block.closed) return;
  const start = block?.end ?? 0;
  const top = text.slice(start, start + TOP_LENGTH);
  const search = (passage: string, at: number) => {
    for (const { 1: key = '', 2: value, index } of passage.includes(':')
      ? passage.matchAll(KEY_AND_VALUE)
      : []) {
      if (
        !reader.isFlagKey(key) ||
        (readBoolean(value) === undefined && readDirectives(value).rules.length === 0)
      )
        continue;
      diagnostics.push(diagnose('flag-misplaced', { file, line: lineAt(text, start + at + index) }, key));
    }
  };
  if (top[0] !== '<') search(/^\s*(?:[^<\r\n]+\r?\n?)*/.exec(top)?.[0] ?? '', 0);
  if (!isHtml || !top.includes('<!--')) return;
  for (const comment of top.matchAll(/<!--[\s\S]*?-->/g)) search(comment[0], comment.index);
}
