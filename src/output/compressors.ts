/** Loaded only for a site that has compressed copies. */
const zlib = () => process.getBuiltinModule('node:zlib');
type Zstd = { zstdCompressSync?(bytes: Buffer): Buffer };

/** A server prefers these copies to the file itself, so a stale one would serve the page without its tag. */
export const COMPRESSORS: [suffix: string, compress: (bytes: Buffer) => Buffer | undefined][] = [
  ['.gz', (bytes) => zlib().gzipSync(bytes, { level: 9 })],
  [
    '.br',
    (bytes) => zlib().brotliCompressSync(bytes, { params: { [zlib().constants.BROTLI_PARAM_QUALITY]: 9 } }),
  ],
  // Node 20 has no zstd, and there the stale copy is removed.
  ['.zst', (bytes) => (zlib() as Zstd).zstdCompressSync?.(bytes)],
];

export const isCompressed = (file: string): boolean => /\.(gz|br|zst)$/.test(file);
