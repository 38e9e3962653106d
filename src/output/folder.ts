import type { PageFacts } from '../html/facts.js';

/** Gives a file's new bytes in pieces, or nothing if it stays as it is. */
export type Change = (bytes: string) => string[] | undefined;

/**
 * A built site's files. Names are relative, with forward slashes. Contents are byte strings, one byte to a
 * character, so that what we don't touch keeps its bytes in any encoding. Changes take effect on `commit`.
 */
export interface Folder {
  /** Sorted, so that no file order shows in the output. */
  list(): string[];
  has(file: string): boolean;
  read(file: string): string | undefined;
  /** In bytes, for each file that is there. */
  sizes(files: readonly string[]): (number | undefined)[];
  /** For a caller that goes through these pages in order: the facts of some that hold no frontmatter, read ahead of it. */
  scanAhead?(files: readonly string[]): (index: number) => PageFacts | undefined;
  write(file: string, content: string | readonly string[]): void;
  /**
   * Changes a file, in place where it can be. Only for one that the host can make again, since a crash may spoil it.
   * False if there is no such file.
   */
  edit(file: string, change: Change): boolean;
  remove(file: string): void;
  commit(): void;
  /** The same as `commit`, for a caller that can wait. */
  commitInParallel(): Promise<void>;
  discard(): void;
}

/** A byte string as UTF-8 text. */
export const decodeUtf8 = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();

export const asByteString = (content: string | Uint8Array): string =>
  Buffer.from(content as string).toString('latin1');

export function editByWriting(folder: Folder, file: string, change: Change): boolean {
  const bytes = folder.read(file);
  if (bytes === undefined) return false;
  const changed = change(bytes);
  if (changed) folder.write(file, changed);
  return true;
}

/** Files held in memory, over those of a folder that is only read. For dev servers, and builds that write nothing. */
export class MemoryFolder implements Folder {
  readonly changes = new Map<string, string | undefined>();

  constructor(
    private readonly files: ReadonlyMap<string, string>,
    private readonly below?: Folder,
  ) {}

  list(): string[] {
    const names = new Set([...this.files.keys(), ...this.changes.keys(), ...(this.below?.list() ?? [])]);
    return [...names].filter((file) => this.has(file)).sort();
  }

  has(file: string): boolean {
    if (this.changes.has(file)) return this.changes.get(file) !== undefined;
    return this.files.has(file) || !!this.below?.has(file);
  }

  read(file: string): string | undefined {
    return this.changes.has(file) ? this.changes.get(file) : (this.files.get(file) ?? this.below?.read(file));
  }

  sizes(files: readonly string[]): (number | undefined)[] {
    return files.map((file) => this.read(file)?.length);
  }

  write(file: string, content: string | readonly string[]): void {
    this.changes.set(file, [content].flat().join(''));
  }

  edit(file: string, change: Change): boolean {
    return editByWriting(this, file, change);
  }

  remove(file: string): void {
    this.changes.set(file, undefined);
  }

  commit(): void {}
  async commitInParallel(): Promise<void> {}
  discard(): void {}
}
