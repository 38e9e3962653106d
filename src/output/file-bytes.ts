import fs from 'node:fs';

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

/** Changes a file where it stands. Emptying or replacing it is far slower: both make ext4 flush it. */
export function editBytes(path: string, change: (bytes: string) => string): void {
  withFile(path, 'r+', (descriptor) => {
    const bytes = readAll(descriptor);
    const changed = change(bytes);
    if (changed === bytes) return;
    if (changed.length > buffer.length) buffer = Buffer.allocUnsafe(changed.length);
    fs.writeFileSync(descriptor, buffer.subarray(0, buffer.write(changed, 'latin1')));
    if (changed.length < bytes.length) fs.ftruncateSync(descriptor, changed.length);
  });
}
