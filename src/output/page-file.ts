import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { commentBlock, removeBlock } from '../flags/block.js';
import { readFrontmatter } from '../flags/frontmatter.js';
import type { FlagReader } from '../flags/read.js';
import type { Source } from '../flags/source.js';
import type { PageText } from './page-text.js';

/** Reads an HTML page's frontmatter, and takes it out; or, with `keep`, out of the browser's sight. */
export function takeFrontmatter(
  file: string,
  { html, decode }: Pick<PageText, 'html'> & Partial<PageText>,
  reader: FlagReader,
  diagnostics: Diagnostic[],
  keep = false,
): { html: string; source?: Source } {
  const frontmatter = readFrontmatter({ file, text: html, isHtml: true, decode }, reader, diagnostics);
  if (!frontmatter) return { html };
  const { block, data, lineOf } = frontmatter;
  const source = reader.read(data, file, diagnostics, lineOf);
  return { html: keep ? commentBlock(html, block) : removeBlock(html, block), source };
}
