import type { PageFacts } from '../html/facts.js';
import { ask, isHelperRunning, wakeHelper } from './helper.js';

/** With fewer files or folders than this, a thread saves less than it costs to start and warm up. */
const worthSharing = () => (isHelperRunning() ? 1000 : 12_000);

/** For a host that knows how many pages we will soon go through. The thread then starts while the host works on. */
export function expectPages(count: number): void {
  if (count >= worthSharing()) wakeHelper();
}

/** How many names the helper gets at a time, which bounds the memory that its answers take. */
const STRETCH = 10_000;

interface Found {
  listFolders: string[];
  scanFiles: PageFacts;
  sizeFiles: number;
}

/** Has the helper work ahead of a caller that goes through these names in order, and asks for each by its index. */
export function lookAhead<Job extends keyof Found>(
  job: Job,
  root: string,
  names: readonly string[],
): (index: number) => Found[Job] | undefined {
  if (names.length < worthSharing()) return () => undefined;
  let askedUntil = 0;
  let reached: Int32Array = new Int32Array(1);
  let next: () => [number, unknown[]] | undefined;
  let [start, found]: [number, unknown[]] = [0, []];
  return (index) => {
    if (index >= askedUntil) {
      askedUntil = index + STRETCH;
      reached = new Int32Array(new SharedArrayBuffer(4)).fill(index);
      next = ask<keyof Found>(job, {
        root,
        first: index,
        names: names.slice(index, askedUntil).join('\0'),
        reached,
      });
    }
    Atomics.store(reached, 0, index);
    while (index >= start + found.length) {
      const answer = next();
      if (!answer) break;
      [start, found] = answer;
    }
    return (found[index - start] ?? undefined) as Found[Job] | undefined;
  };
}

const WARMED_AT_ONCE = 200;

/** Takes files that we will read later. A long build's first pages may have left memory, so the helper fetches them. */
export function warmer(): (path: string) => void {
  const paths: string[] = [];
  return (path) => {
    if (isHelperRunning() && paths.push(path) === WARMED_AT_ONCE) ask('warmFiles', paths.splice(0));
  };
}
