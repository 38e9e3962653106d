import fs from 'node:fs';
import type { Change } from './folder.js';

let buffer = Buffer.allocUnsafe(1 << 16);

/** One buffer for all files, and no stat: reading the pages is most of what a large site costs. */
function readAll(descriptor: number): string {
  let length = 0;
  for (;;) {
    const room = buffer.length - length;
    const read = fs.readSync(descriptor, buffer, length, room, length);
    length += read;
    if (read === 0) return buffer.toString('latin1', 0, length);
    if (read === room) buffer = Buffer.concat([buffer], fs.fstatSync(descriptor).size + length + 1);
  }
}

export function withFile<Result>(path: string, flags: string, use: (descriptor: number) => Result): Result {
  const descriptor = fs.openSync(path, flags);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A file as a byte string. Undefined if there is none. */
export function readBytes(path: string): string | undefined {
  try {
    return withFile(path, 'r', readAll);
  } catch (error) {
    if (/^(ENOENT|ENOTDIR|EISDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

export const sizeOf = (root: string, file: string): number | undefined =>
  fs.statSync(`${root}/${file}`, { throwIfNoEntry: false })?.size;

/** Changes a file where it stands. Emptying or replacing it is far slower: both make ext4 flush it. */
export function editBytes(path: string, change: Change): void {
  withFile(path, 'r+', (descriptor) => {
    const bytes = readAll(descriptor);
    const pieces = change(bytes);
    if (!pieces) return;
    const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
    if (length > buffer.length) buffer = Buffer.allocUnsafe(length);
    let at = 0;
    for (const piece of pieces) at += buffer.write(piece, at, 'latin1');
    fs.writeFileSync(descriptor, buffer.subarray(0, length));
    if (length < bytes.length) fs.ftruncateSync(descriptor, length);
  });
}
