import fs from 'node:fs';

let buffer = Buffer.allocUnsafe(1 << 16);

/** A file as a byte string. One buffer for all files, and no stat: reading the pages is most of what a large site costs. */
export function readBytes(path: string): string | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(path, 'r');
    let length = 0;
    for (;;) {
      const room = buffer.length - length;
      const read = fs.readSync(descriptor, buffer, length, room, null);
      length += read;
      if (read === 0) return buffer.toString('latin1', 0, length);
      if (read === room) buffer = Buffer.concat([buffer], fs.fstatSync(descriptor).size + length + 1);
    }
  } catch (error) {
    if (/^(ENOENT|ENOTDIR|EISDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
