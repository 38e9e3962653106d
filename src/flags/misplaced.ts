import { type Diagnostic, diagnose, lineAt } from '../diagnostics/diagnostic.js';
import { type Block, findBlock } from './block.js';
import type { FlagReader } from './read.js';
import { readBoolean, readDirectives } from './values.js';

const TOP_LENGTH = 2048;
const KEY_AND_VALUE = /(?:^[ \t]*|--[ \t]*)([a-z][\w -]{3,30}?)[ \t]*[:=][ \t]*(.*?)[ \t]*(?=--|$)/gim;

/**
 * A flag with no fences around it, with fences that an editor has changed, or just below them, would be lost in
 * silence.
 */
export function reportMisplacedFlags(
  { file, text, isHtml }: { file: string; text: string; isHtml: boolean },
  block: Block | undefined,
  reader: FlagReader,
  diagnostics: Diagnostic[],
): void {
  if (block && !block.closed) return;
  for (const { key, at } of looseSettings(text, block?.end ?? 0, isHtml)) {
    if (reader.isFlagKey(key))
      diagnostics.push(diagnose('flag-misplaced', { file, line: lineAt(text, at) }, key));
  }
}

/** True of most pages, and quick to tell: there is no room at its top for a block or a loose flag. */
export const startsWithMarkup = (text: string): boolean =>
  /^(?:<!doctype html>\s*)?<[a-z]/i.test(text) && !text.slice(0, TOP_LENGTH).includes('<!--');

/** False for a text in which there is nothing to read or report, whatever the flags are called. */
export const mayHoldFlags = (text: string): boolean =>
  !startsWithMarkup(text) && (findBlock(text) !== undefined || looseSettings(text, 0, true).length > 0);

/** Keys with a flag's kind of value in the first paragraph of text, and in the comments near the top of an HTML page. */
function looseSettings(text: string, start: number, isHtml: boolean): { key: string; at: number }[] {
  const found: { key: string; at: number }[] = [];
  const top = text.slice(start, start + TOP_LENGTH);
  const search = (passage: string, at: number) => {
    if (!passage.includes(':')) return;
    for (const { 1: key = '', 2: value, index } of passage.matchAll(KEY_AND_VALUE)) {
      if (readBoolean(value) !== undefined || readDirectives(value).rules.length > 0)
        found.push({ key, at: start + at + index });
    }
  };
  if (top[0] !== '<') search(/^\s*(?:[^<\r\n]+\r?\n?)*/.exec(top)?.[0] ?? '', 0);
  if (isHtml && top.includes('<!--'))
    for (const comment of top.matchAll(/<!--[\s\S]*?-->/g)) search(comment[0], comment.index);
  return found;
}
