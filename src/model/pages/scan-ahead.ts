// On a large site, other threads scan pages from the end of the list while the main one starts at the front.
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { PageFacts } from '../../formats/html/facts.js';
import type { Context } from '../context.js';
import { isHtmlFile } from '../urls.js';
import type { ScanJob } from './scan-worker.js';

/** With fewer pages, a thread costs more than it saves. */
const MANY_PAGES = 10_000;
const MOST_THREADS = 3;
const BATCH = 200;
/** A thread has its next batch at hand while the main one is busy. */
const BATCHES_AT_ONCE = 3;

type Known = readonly (PageFacts | undefined)[];

/** The folder's files in order, in batches, with the facts of those that another thread has scanned. */
export async function* scanAhead(
  { folder: { dir, files }, built: { unwritten = {} }, policy: { table, aliases } }: Context,
  block: ScanJob['block'],
): AsyncGenerator<[files: readonly string[], known: Known]> {
  const isOnDisk = (file: string) => isHtmlFile(file) && !(file in unwritten);
  const threads = Math.min(availableParallelism() - 1, MOST_THREADS);
  const isWorthIt = dir && threads > 0 && files.filter(isOnDisk).length >= MANY_PAGES;
  // Node's permission model may forbid threads.
  const pool = isWorthIt && (await startPool(threads).catch(() => undefined));
  if (!pool) return yield [files, []];

  const batchAt = (index: number) => files.slice(index * BATCH, (index + 1) * BATCH);
  const length = Math.ceil(files.length / BATCH);
  const taken = new Map<number, Promise<Known>>();
  let [front, back] = [0, length];
  const takeFromBack = async () => {
    while (back > front + 1) {
      const names = batchAt(--back).map((file) => (isOnDisk(file) ? file : ''));
      const job: ScanJob = { dir, files: names, table, aliases, block };
      // The main thread meets the same failure, and reports it.
      const known = pool.run(job).catch(() => []);
      taken.set(back, known);
      await known;
    }
  };
  try {
    for (let lane = 0; lane < threads * BATCHES_AT_ONCE; lane++) takeFromBack();
    for (; front < length; front++) {
      await setImmediate();
      yield [batchAt(front), (await taken.get(front)) ?? []];
      taken.delete(front);
    }
  } finally {
    back = 0;
    await pool.destroy();
  }
}

async function startPool(threads: number) {
  const { Tinypool } = await import('tinypool');
  return new Tinypool({
    // This module is built into a file beside that one.
    filename: new URL('scan-worker.js', import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: BATCHES_AT_ONCE,
    // The host's loaders and preloads are of no use there.
    execArgv: [],
    env: {},
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
}
