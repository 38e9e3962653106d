import { zlib } from '../common/lazy.js';

/** A server prefers these copies to the file itself, so a stale one would serve the page without its tag. */
export const COMPRESSORS: Record<string, (bytes: Buffer) => Buffer> = {
  '.gz': (bytes) => zlib().gzipSync(bytes, { level: 9 }),
  '.br': (bytes) =>
    zlib().brotliCompressSync(bytes, { params: { [zlib().constants.BROTLI_PARAM_QUALITY]: 9 } }),
  '.zst': (bytes) => zlib().zstdCompressSync(bytes),
};

/** The name of the file that this one would be a compressed copy of. */
export const originalOf = (file: string): string | undefined => /^(.*)\.(?:gz|br|zst)$/s.exec(file)?.[1];
