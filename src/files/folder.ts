import { existsSync } from 'node:fs';
import { accessing, readIfThere } from './access.js';
import { walk } from './walk.js';

/** Ends the name of a change that is written but not yet in its place. */
export const STAGED = '.crawlmark-staged';

/** A site's files, for reading. Names are relative, with forward slashes, and contents are byte strings. */
export interface Folder {
  /** Absent if the files are only in memory. */
  dir?: string;
  /** Sorted, so that no file order shows in the output. */
  files: readonly string[];
  /** Staged files that a killed run has left. */
  leftovers: readonly string[];
  /** See `Listing`. */
  realNames: ReadonlyMap<string, string>;
  linkedFiles: ReadonlyMap<string, string>;
  /** By its exact name, on a disk that ignores case too. */
  has(file: string): boolean;
  /** With `most`, no more than so many bytes. */
  read(file: string, most?: number): string | undefined;
}

/** Lists a folder, once. `unwritten` files stand in memory, over those on the disk. `skipped` folders are left out. */
export function openFolder(
  dir: string | undefined,
  unwritten: Record<string, string> = {},
  skipped: readonly string[] = [],
): Folder {
  const {
    files: onDisk = [],
    realNames = new Map(),
    linkedFiles = new Map(),
  } = dir ? accessing(dir, () => walk(dir)) : {};
  const inMemory = new Map(Object.entries(unwritten));
  const counts = (file: string) => !file.endsWith(STAGED) && !skipped.some((one) => file.startsWith(one));
  const names = new Set([...onDisk.filter(counts), ...inMemory.keys()]);
  const has = (file: string) => names.has(file) || (file.startsWith('../') && existsSync(`${dir}/${file}`));
  return {
    dir,
    files: [...names].sort(),
    leftovers: onDisk.filter((file) => file.endsWith(STAGED)),
    realNames,
    linkedFiles,
    has,
    read(file, most) {
      if (inMemory.has(file) || !has(file)) return inMemory.get(file)?.slice(0, most);
      return accessing(file, () => readIfThere(`${dir}/${file}`, 'latin1', most));
    },
  };
}
