import fs from 'node:fs';
import { CrawlmarkError, diagnose } from '../diagnostics/diagnostic.js';

/** Turns a failure of the disk into a diagnostic that names the file. */
export function accessing<Result>(file: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const reason = (error as Error).message.replace(/^\w+: |, \w+( '.*)?$/gs, '');
    throw new CrawlmarkError([diagnose('file-access', { file }, reason)]);
  }
}

/** As a byte string. */
export function readStart(path: string, most: number): string {
  const descriptor = fs.openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(Math.min(most, fs.fstatSync(descriptor).size));
    return buffer.toString('latin1', 0, fs.readSync(descriptor, buffer));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Undefined if there is no such file, as for the name of a virtual module. */
export function readIfThere(path: string, encoding: 'utf8' | 'latin1'): string | undefined {
  try {
    return fs.readFileSync(path, encoding);
  } catch (error) {
    if (/^(ENOENT|ENOTDIR|EISDIR|ERR_INVALID_ARG_VALUE)$/.test((error as NodeJS.ErrnoException).code ?? ''))
      return undefined;
    throw error;
  }
}
