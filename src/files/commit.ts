import fs from 'node:fs';
import path from 'node:path';
import { diagnose, throwErrors } from '../diagnostics/diagnostic.js';
import { accessing, readIfThere } from './access.js';
import { COMPRESSORS } from './compressors.js';
import { type Edit, editedFiles } from './edits.js';
import { type Folder, STAGED } from './folder.js';

/**
 * The one way to change a file. Each change is staged in a file of its own, and all are renamed into place at the
 * end. So an error changes nothing, and a full disk or a killed process leaves each file whole.
 */
export function commit(folder: Folder, edits: readonly Edit[]): void {
  using stage = new Stage(folder.dir ?? '');
  const linked: string[] = [];
  for (const [file, bytes] of editedFiles(folder, edits)) {
    if (folder.realNames.has(file)) {
      linked.push(file);
      continue;
    }
    const content = bytes === undefined ? undefined : Buffer.from(bytes, 'latin1');
    // The file goes after its copies: once it is new, a later run sees no reason to renew them.
    for (const [suffix, compress] of Object.entries(COMPRESSORS)) {
      // A .gz with no original is a file in its own right.
      if (folder.has(file + suffix) && folder.has(file))
        stage.put(file + suffix, content && compress(content));
    }
    stage.put(file, content);
  }
  // Nothing is written through a link, so such a change must also be made at the file's real place.
  const refused = linked.filter((file) => !stage.has(folder.realNames.get(file) ?? ''));
  throwErrors(refused.map((file) => diagnose('linked-folder', { file })));
  for (const file of folder.leftovers) if (!folder.realNames.has(file)) stage.put(file, undefined);
  stage.moveIntoPlace();
}

/** For text that is no part of a site. */
export function writeOneFile(file: string, ...parts: (string | Buffer)[]): void {
  using stage = new Stage(path.dirname(file));
  stage.put(path.basename(file), ...parts);
  stage.moveIntoPlace();
}

/** The folder as these edits have left it, without listing it again. */
export function afterCommit(
  { dir, files }: Folder,
  edits: readonly Edit[],
): Pick<Folder, 'dir' | 'files' | 'read'> {
  const names = new Set(files);
  for (const edit of edits) {
    if ('content' in edit && edit.content === null)
      for (const suffix of ['', ...Object.keys(COMPRESSORS)]) names.delete(edit.file + suffix);
    else names.add(edit.file);
  }
  return { dir, files: [...names].sort(), read: (file) => readIfThere(`${dir}/${file}`, 'latin1') };
}

const LONGEST_WAIT_MS = 1280;

/** Windows refuses to replace a file while a virus scanner or an indexer has it open, which is for a moment. */
function patiently(action: () => void, wait = 10): void {
  try {
    action();
  } catch (error) {
    if (wait > LONGEST_WAIT_MS || !/^(EPERM|EBUSY|EACCES)$/.test((error as NodeJS.ErrnoException).code ?? ''))
      throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    patiently(action, wait * 2);
  }
}

class Stage {
  /** The staged path of each change, in order. A removal has none. */
  readonly #staged = new Map<string, string | undefined>();
  /** Keeps our staged files apart from those that a killed run has left. */
  readonly #run = Math.random().toString(36).slice(2);

  constructor(private readonly dir: string) {}

  has(file: string): boolean {
    return this.#staged.has(file);
  }

  /** With no content, it removes the file. A large file may come in parts, which spares a copy of it. */
  put(file: string, content?: string | Buffer, ...rest: (string | Buffer)[]): void {
    // A name of fixed length, since the file's own may be as long as a name can be.
    const staged = `${this.dir}/${file.slice(0, file.lastIndexOf('/') + 1)}${this.#run}-${this.#staged.size}${STAGED}`;
    this.#staged.set(file, content === undefined ? undefined : staged);
    if (content === undefined) return;
    accessing(file, () => {
      const old = fs.statSync(`${this.dir}/${file}`, { throwIfNoEntry: false });
      fs.writeFileSync(staged, content, { flag: 'wx' });
      for (const part of rest) fs.appendFileSync(staged, part);
      if (!old) return;
      // Only root may give a file away.
      if (process.geteuid?.() === 0) fs.chownSync(staged, old.uid, old.gid);
      else if (process.getgroups?.().includes(old.gid)) fs.chownSync(staged, -1, old.gid);
      fs.chmodSync(staged, old.mode);
    });
  }

  moveIntoPlace(): void {
    for (const [file, staged] of this.#staged) {
      const target = `${this.dir}/${file}`;
      accessing(file, () =>
        patiently(() => (staged ? fs.renameSync(staged, target) : fs.rmSync(target, { force: true }))),
      );
      this.#staged.delete(file);
    }
  }

  [Symbol.dispose](): void {
    for (const staged of this.#staged.values()) if (staged) fs.rmSync(staged, { force: true });
  }
}
