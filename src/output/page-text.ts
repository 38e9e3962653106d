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
