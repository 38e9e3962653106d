import { zlib } from '../../common/lazy.js';
import { MAX_SITEMAP_BYTES } from './render.js';

export const isGzip = (bytes: string): boolean => bytes.startsWith('\x1F\x8B');

/** A sitemap's text, whether it is gzipped or not. Undefined if the archive is damaged or too large. */
export function unzipped(bytes: string): string | undefined {
  if (!isGzip(bytes)) return bytes;
  try {
    return zlib()
      .gunzipSync(Buffer.from(bytes, 'latin1'), { maxOutputLength: MAX_SITEMAP_BYTES })
      .toString('latin1');
  } catch {
    return undefined;
  }
}
