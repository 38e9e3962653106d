import fs from 'node:fs';
import path from 'node:path';
import { CrawlmarkError, diagnose } from '../diagnostics/diagnostic.js';
import { cached } from '../pages/group-by.js';
import type { Folder } from './folder.js';
import { walk } from './walk.js';

const STAGED = '.crawlmark-staged';
/** Keeps our staged files apart from those that a killed run has left. */
const RUN = Math.random().toString(36).slice(2);
let stagedCount = 0;

/** Loaded only for a site that has compressed copies. */
const zlib = () => process.getBuiltinModule('node:zlib');
type Zstd = { zstdCompressSync?(bytes: Buffer): Buffer };

/** A server prefers these copies to the file itself, so a stale one would serve the page without its tag. */
const COMPRESSORS: [suffix: string, compress: (bytes: Buffer) => Buffer | undefined][] = [
  ['.gz', (bytes) => zlib().gzipSync(bytes, { level: 9 })],
  [
    '.br',
    (bytes) => zlib().brotliCompressSync(bytes, { params: { [zlib().constants.BROTLI_PARAM_QUALITY]: 9 } }),
  ],
  // Node 20 has no zstd, and there the stale copy is removed.
  ['.zst', (bytes) => (zlib() as Zstd).zstdCompressSync?.(bytes)],
];

/**
 * Stages each change in a file of its own, and renames it into place on `commit`. So an error changes
 * nothing, and a full disk or a killed process leaves each file whole.
 */
export class DiskFolder implements Folder {
  readonly #root: string;
  /** In the order of their commit. A removal has no staged file. */
  readonly #changes = new Map<string, string | undefined>();
  readonly #realFolders = new Map<string, string>();

  #leftovers: string[] = [];
  /** What a new file gets here. */
  #usualMode: number | undefined;
  /** What the last listing showed. Most folders have neither, which spares each write several calls. */
  #mayHave = { links: true, copies: true };
  #buffer = Buffer.allocUnsafe(1 << 16);

  constructor(root: string) {
    this.#root = path.resolve(root);
  }

  list(): string[] {
    let links = false;
    const files = guard(this.#root, () =>
      walk(this.#root, () => {
        links = true;
      }),
    );
    this.#mayHave = { links, copies: files.some((file) => /\.(gz|br|zst)$/.test(file)) };
    this.#leftovers = files.filter((file) => file.endsWith(STAGED));
    return this.#leftovers.length > 0 ? files.filter((file) => !file.endsWith(STAGED)) : files;
  }

  has(file: string): boolean {
    return fs.existsSync(`${this.#root}/${file}`);
  }

  // One buffer for all files, and no stat: reading the pages is most of what a large site costs.
  read(file: string): string | undefined {
    let descriptor: number | undefined;
    try {
      descriptor = fs.openSync(`${this.#root}/${file}`, 'r');
      let length = 0;
      for (;;) {
        const room = this.#buffer.length - length;
        const read = fs.readSync(descriptor, this.#buffer, length, room, null);
        length += read;
        if (read === 0) return this.#buffer.toString('latin1', 0, length);
        if (read === room)
          this.#buffer = Buffer.concat([this.#buffer], fs.fstatSync(descriptor).size + length + 1);
      }
    } catch (error) {
      if (/^(ENOENT|ENOTDIR|EISDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
      throw accessError(file, error);
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  }

  write(file: string, content: string | readonly string[]): void {
    guard(file, () => {
      // `commit` refuses such a change, unless it is also made at the file's real place.
      if (this.#isInLinkedFolder(file)) {
        this.#changes.set(file, undefined);
        return;
      }
      const staged = this.#stage(file, typeof content === 'string' ? [content] : content);
      // A .gz with no original is a file in its own right.
      for (const [suffix, compress] of this.#mayHave.copies || file.startsWith('../') ? COMPRESSORS : []) {
        if (!this.has(file + suffix) || !this.has(file)) continue;
        const copy = compress(fs.readFileSync(staged))?.toString('latin1');
        this.#changes.set(file + suffix, copy && this.#stage(file + suffix, [copy]));
      }
      // The file goes last: once it is new, a later run sees no reason to renew its copies.
      this.#changes.delete(file);
      this.#changes.set(file, staged);
    });
  }

  remove(file: string): void {
    for (const name of [...COMPRESSORS.map(([suffix]) => file + suffix), file])
      this.#changes.set(name, undefined);
  }

  commit(): void {
    const linked = [...this.#changes.keys()].filter((file) => !this.#isChangedAtItsRealPlace(file));
    if (linked.length > 0)
      throw new CrawlmarkError(linked.map((file) => diagnose('linked-folder', { file })));
    for (const [file, staged] of this.#changes) {
      if (this.#isInLinkedFolder(file)) continue;
      const target = `${this.#root}/${file}`;
      guard(file, () => (staged ? fs.renameSync(staged, target) : fs.rmSync(target, { force: true })));
    }
    this.#changes.clear();
    for (const file of this.#leftovers.splice(0)) {
      if (!this.#isInLinkedFolder(file)) fs.rmSync(`${this.#root}/${file}`, { force: true });
    }
  }

  discard(): void {
    for (const staged of this.#changes.values()) if (staged) fs.rmSync(staged, { force: true });
    this.#changes.clear();
  }

  #stage(file: string, pieces: readonly string[]): string {
    const target = `${this.#root}/${file}`;
    // A name of fixed length, since the file's own may be as long as a name can be.
    const staged = `${target.slice(0, target.lastIndexOf('/'))}/${RUN}-${stagedCount++}${STAGED}`;
    this.#changes.set(file, staged);
    const descriptor = fs.openSync(staged, 'wx');
    try {
      const mode = fs.statSync(target, { throwIfNoEntry: false })?.mode;
      this.#usualMode ??= fs.fstatSync(descriptor).mode;
      if (mode !== undefined && mode !== this.#usualMode) fs.fchmodSync(descriptor, mode);
      for (let at = 0; at < pieces.length; at += 1000) {
        fs.writeFileSync(descriptor, pieces.slice(at, at + 1000).join(''), 'latin1');
      }
    } finally {
      fs.closeSync(descriptor);
    }
    return staged;
  }

  #realPath(file: string): string {
    const folder = path.dirname(file);
    const real = cached(this.#realFolders, folder, () => fs.realpathSync.native(`${this.#root}/${folder}`));
    return path.join(real, path.basename(file));
  }

  #isInLinkedFolder(file: string): boolean {
    return (
      this.#mayHave.links &&
      file.includes('/') &&
      this.#realPath(file) !== path.join(this.#realPath('.'), file)
    );
  }

  #isChangedAtItsRealPlace(file: string): boolean {
    if (!this.#isInLinkedFolder(file)) return true;
    return this.#changes.has(
      path.relative(this.#realPath('.'), this.#realPath(file)).replaceAll(path.sep, '/'),
    );
  }
}

function accessError(file: string, error: unknown): CrawlmarkError {
  const reason = (error as Error).message.replace(/^\w+: |, \w+( '.*)?$/gs, '');
  return new CrawlmarkError([diagnose('file-access', { file }, reason)]);
}

function guard<Result>(file: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw accessError(file, error);
  }
}
