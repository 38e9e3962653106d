import { realpathSync } from 'node:fs';
import path from 'node:path';
import { cached } from '../maps.js';

/** Tells where the files of a folder really are, when some of its folders may be links. */
export class LinkedFolders {
  readonly #realFolders = new Map<string, string>();

  constructor(private readonly root: string) {}

  /** The file's name by the way that passes no link. It starts with `../` if that lies outside the root. */
  realName(file: string): string {
    if (!file.includes('/')) return file;
    const folder = path.relative(this.#real('.'), this.#real(path.dirname(file)));
    return path.join(folder, path.basename(file)).replaceAll(path.sep, '/');
  }

  #real(folder: string): string {
    return cached(this.#realFolders, folder, () => realpathSync.native(`${this.root}/${folder}`));
  }
}
