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

const scratch = Buffer.allocUnsafeSlow(1 << 20);

/** As a byte string. Most files fit a buffer that is used again, which spares each an allocation and a `stat`. */
function readBytes(path: string, most = Infinity): string {
  const descriptor = fs.openSync(path, 'r');
  try {
    let bytes = '';
    for (;;) {
      const length = fs.readSync(descriptor, scratch, 0, Math.min(scratch.length, most - bytes.length), null);
      if (length === 0) return bytes;
      bytes += scratch.toString('latin1', 0, length);
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Undefined if there is no such file, as for the name of a virtual module. */
export function readIfThere(path: string, encoding: 'utf8' | 'latin1', most?: number): string | undefined {
  try {
    return encoding === 'utf8' ? fs.readFileSync(path, encoding) : readBytes(path, most);
  } catch (error) {
    if (/^(ENOENT|ENOTDIR|EISDIR|ERR_INVALID_ARG_VALUE)$/.test((error as NodeJS.ErrnoException).code ?? ''))
      return undefined;
    throw error;
  }
}
