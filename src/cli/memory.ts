// A large site's records are all in use until the end, and by default the heap may grow to four times what is in use.
import { setFlagsFromString } from 'node:v8';

/** Past this, a smaller heap is worth the time that it costs. */
const MANY_FILES = 100_000;

let isTight = false;

export const limitHeapGrowth = (): void => setFlagsFromString('--heap-growing-percent=20');

export function fitHeapTo(files: number): void {
  if (isTight || files < MANY_FILES) return;
  isTight = true;
  setFlagsFromString('--optimize-for-size');
}
