import fs from 'node:fs';
import path from 'node:path';
import { CrawlmarkError, diagnose } from '../diagnostics/diagnostic.js';
import type { PageFacts } from '../html/facts.js';
import { COMPRESSORS, isCompressed } from './compressors.js';
import { editBytes, readBytes, sizeOf, withFile } from './file-bytes.js';
import { type Change, editByWriting, type Folder } from './folder.js';
import { LinkedFolders } from './linked-folders.js';
import { lookAhead, warmer } from './look-ahead.js';
import { walk } from './walk.js';

const STAGED = '.crawlmark-staged';
/** Keeps our staged files apart from those that a killed run has left. */
const RUN = Math.random().toString(36).slice(2);
let stagedCount = 0;

/** A rename waits for the disk, so past this many it pays to make several at once. */
const MANY_CHANGES = 100;
const RENAMES_AT_ONCE = 8;

/**
 * Stages each change in a file of its own, and renames it into place on `commit`. So an error changes
 * nothing, and a full disk or a killed process leaves each file whole.
 */
export class DiskFolder implements Folder {
  readonly #root: string;
  /** The number of each change's staged file, in the order of their commit. A removal has none. */
  readonly #changes = new Map<string, number | undefined>();
  readonly #edits = new Map<string, Change>();
  readonly #links: LinkedFolders;
  readonly #warm = warmer();
  #leftovers: string[] = [];
  /** What a new file gets here. */
  #usualMode: number | undefined;
  /** What the last listing showed. Most folders have neither, which spares each write several calls. */
  #mayHave = { links: true, copies: true };

  constructor(root: string) {
    this.#root = path.resolve(root);
    this.#links = new LinkedFolders(this.#root);
  }

  list(): string[] {
    let links = false;
    const files = guard(this.#root, () =>
      walk(this.#root, () => {
        links = true;
      }),
    );
    this.#mayHave = { links, copies: files.some(isCompressed) };
    this.#leftovers = files.filter((file) => file.endsWith(STAGED));
    return this.#leftovers.length > 0 ? files.filter((file) => !file.endsWith(STAGED)) : files;
  }

  has(file: string): boolean {
    return fs.existsSync(`${this.#root}/${file}`);
  }

  read(file: string): string | undefined {
    return guard(file, () => readBytes(`${this.#root}/${file}`));
  }

  sizes(files: readonly string[]): (number | undefined)[] {
    const ahead = lookAhead('sizeFiles', this.#root, files);
    return files.map((file, index) => ahead(index) ?? guard(file, () => sizeOf(this.#root, file)));
  }

  scanAhead(files: readonly string[]): (index: number) => PageFacts | undefined {
    return lookAhead('scanFiles', this.#root, files);
  }

  write(file: string, content: string | readonly string[]): void {
    guard(file, () => {
      // `commit` refuses such a change, unless it is also made at the file's real place.
      if (this.#isInLinkedFolder(file)) {
        this.#changes.set(file, undefined);
        return;
      }
      const staged = this.#stage(file, typeof content === 'string' ? [content] : content);

      for (const [suffix, compress] of this.#compressorsOf(file)) {
        const copy = compress(fs.readFileSync(this.#stagedPath(file, staged)))?.toString('latin1');
        this.#changes.set(file + suffix, copy ? this.#stage(file + suffix, [copy]) : undefined);
      }
      // The file goes last: once it is new, a later run sees no reason to renew its copies.
      this.#changes.delete(file);
      this.#changes.set(file, staged);
    });
  }

  edit(file: string, change: Change): boolean {
    if (!this.#standsAlone(file)) return editByWriting(this, file, change);
    this.#edits.set(file, change);
    this.#warm(`${this.#root}/${file}`);
    return true;
  }

  remove(file: string): void {
    for (const name of [...COMPRESSORS.map(([suffix]) => file + suffix), file])
      this.#changes.set(name, undefined);
  }

  async commitInParallel(): Promise<void> {
    // A compressed copy must land before its file, and `commit` may yet refuse a change in a linked folder.
    if (this.#changes.size > MANY_CHANGES && !this.#mayHave.copies && !this.#mayHave.links) {
      this.#commitEdits();
      const left = this.#changes.entries();
      const renameEach = async () => {
        for (const [file, staged] of left) {
          if (!staged) continue;
          await fs.promises.rename(this.#stagedPath(file, staged), `${this.#root}/${file}`);
          this.#changes.delete(file);
        }
      };
      // What fails here fails again in `commit`, which names the file.
      await Promise.allSettled(Array.from({ length: RENAMES_AT_ONCE }, renameEach));
    }
    this.commit();
  }

  commit(): void {
    const isChanged = (file: string) => this.#changes.has(file) || this.#edits.has(file);
    const linked = [...this.#changes.keys()].filter(
      (file) => this.#isInLinkedFolder(file) && !isChanged(this.#links.realName(file)),
    );
    if (linked.length > 0)
      throw new CrawlmarkError(linked.map((file) => diagnose('linked-folder', { file })));
    this.#commitEdits();
    for (const [file, staged] of this.#changes) {
      if (this.#isInLinkedFolder(file)) continue;
      const target = `${this.#root}/${file}`;
      guard(file, () =>
        staged ? fs.renameSync(this.#stagedPath(file, staged), target) : fs.rmSync(target, { force: true }),
      );
    }
    this.#changes.clear();
    for (const file of this.#leftovers.splice(0)) {
      if (!this.#isInLinkedFolder(file)) fs.rmSync(`${this.#root}/${file}`, { force: true });
    }
  }

  discard(): void {
    for (const [file, staged] of this.#changes)
      if (staged) fs.rmSync(this.#stagedPath(file, staged), { force: true });
    this.#changes.clear();
    this.#edits.clear();
  }

  #commitEdits(): void {
    for (const [file, change] of this.#edits) guard(file, () => editBytes(`${this.#root}/${file}`, change));
    this.#edits.clear();
  }

  /** Whether no other name shares the file's bytes, and no compressed copy must follow them. */
  #standsAlone(file: string): boolean {
    const stats = guard(file, () => fs.lstatSync(`${this.#root}/${file}`, { throwIfNoEntry: false }));
    return (
      !!stats?.isFile() &&
      stats.nlink === 1 &&
      !this.#isInLinkedFolder(file) &&
      this.#compressorsOf(file).length === 0
    );
  }

  /** Those of which the file has a copy. A .gz with no original is a file in its own right. */
  #compressorsOf(file: string): typeof COMPRESSORS {
    if (!this.#mayHave.copies && !file.startsWith('../')) return [];
    return COMPRESSORS.filter(([suffix]) => this.has(file + suffix) && this.has(file));
  }

  /** A name of fixed length, since the file's own may be as long as a name can be. */
  #stagedPath(file: string, staged: number): string {
    return `${this.#root}/${file.slice(0, file.lastIndexOf('/') + 1)}${RUN}-${staged}${STAGED}`;
  }

  #stage(file: string, pieces: readonly string[]): number {
    const target = `${this.#root}/${file}`;
    const staged = ++stagedCount;
    this.#changes.set(file, staged);
    withFile(this.#stagedPath(file, staged), 'wx', (descriptor) => {
      const mode = fs.statSync(target, { throwIfNoEntry: false })?.mode;
      this.#usualMode ??= fs.fstatSync(descriptor).mode;
      if (mode !== undefined && mode !== this.#usualMode) fs.fchmodSync(descriptor, mode);
      for (const piece of pieces) fs.writeFileSync(descriptor, piece, 'latin1');
    });
    return staged;
  }

  #isInLinkedFolder(file: string): boolean {
    return this.#mayHave.links && this.#links.realName(file) !== file;
  }
}

function guard<Result>(file: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const reason = (error as Error).message.replace(/^\w+: |, \w+( '.*)?$/gs, '');
    throw new CrawlmarkError([diagnose('file-access', { file }, reason)]);
  }
}
