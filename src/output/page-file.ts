import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { commentBlock, removeBlock } from '../flags/block.js';
import { readFrontmatter } from '../flags/frontmatter.js';
import type { FlagReader } from '../flags/read.js';
import type { Source } from '../flags/source.js';
import { decodeUtf8 } from './folder.js';

/** A page's markup, in which ASCII reads as ASCII, and the ways from it to characters and back to bytes. */
export interface PageText {
  html: string;
  decode(slice: string): string;
  toBytes(html: string): string;
}

const same = (text: string) => text;

export function openPage(bytes: string): PageText {
  // Every other encoding that a page can have keeps ASCII as it is, and needs no decoding.
  const isBigEndian = bytes.startsWith('\xFE\xFF');
  if (!isBigEndian && !bytes.startsWith('\xFF\xFE'))
    return { html: bytes, decode: decodeUtf8, toBytes: same };
  const inOrder = (buffer: Buffer) =>
    isBigEndian ? buffer.subarray(0, buffer.length & ~1).swap16() : buffer;
  return {
    html: inOrder(Buffer.from(bytes, 'latin1')).toString('utf16le'),
    decode: same,
    toBytes: (html) => inOrder(Buffer.from(html, 'utf16le')).toString('latin1'),
  };
}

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
