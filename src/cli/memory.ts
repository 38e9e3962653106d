// A large site's records are all in use until the end, and by default the heap may grow to four times what is in use.
import { v8 } from '../common/lazy.js';

/** From so many files on, a flag is worth the time that it costs. Each is set once. */
const unset = new Map([
  ['--heap-growing-percent=20', 5000],
  ['--optimize-for-size', 100_000],
]);

export function fitHeapTo(files: number): void {
  for (const [flag, least] of unset) if (files >= least && unset.delete(flag)) v8().setFlagsFromString(flag);
}
