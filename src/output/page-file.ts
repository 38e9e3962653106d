import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { type Block, commentBlock, removeBlock } from '../flags/block.js';
import { readFrontmatter } from '../flags/frontmatter.js';
import { startsWithMarkup } from '../flags/misplaced.js';
import type { FlagReader } from '../flags/read.js';
import type { Source } from '../flags/source.js';
import type { PageText } from './page-text.js';

interface Reading {
  reader: FlagReader;
  /** The page up to the end of its block. */
  top: string;
  block: Block;
  source: Source;
}

/** The blocks of HTML pages mostly hold one flag, and so repeat. These are the latest that had no mistake. */
let recent: Reading[] = [];
const MOST_RECENT = 8;

/** With markup right below it, a block means the same on any page. */
const hasTop = (html: string, top: string) =>
  html.startsWith(top) && startsWithMarkup(html.slice(top.length));

/** Reads an HTML page's frontmatter, and takes it out; or, with `keep`, out of the browser's sight. */
export function takeFrontmatter(
  file: string,
  { html, decode }: Pick<PageText, 'html'> & Partial<PageText>,
  reader: FlagReader,
  diagnostics: Diagnostic[],
  keep = false,
): { html: string; source?: Source } {
  let reading = recent.find((one) => one.reader === reader && hasTop(html, one.top));
  if (!reading) {
    const known = diagnostics.length;
    const frontmatter = readFrontmatter({ file, text: html, isHtml: true, decode }, reader, diagnostics);
    if (!frontmatter) return { html };
    const { block, data, lineOf } = frontmatter;
    reading = {
      reader,
      top: html.slice(0, block.end),
      block,
      source: reader.read(data, file, diagnostics, lineOf),
    };
    if (diagnostics.length === known && hasTop(html, reading.top))
      recent = [reading, ...recent].slice(0, MOST_RECENT);
  }
  const { block, source } = reading;
  return { html: keep ? commentBlock(html, block) : removeBlock(html, block), source: { ...source, file } };
}
