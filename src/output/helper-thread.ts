// The entry of the thread that helper.ts starts. It only reads.
import { type MessagePort, workerData } from 'node:worker_threads';
import { mayHoldFlags } from '../flags/misplaced.js';
import { type PageFacts, readFacts } from '../html/facts.js';
import { readBytes, sizeOf } from './file-bytes.js';
import type { Errand, Reply } from './helper.js';
import { openPage } from './page-text.js';
import { listFolder } from './walk.js';

interface Stretch {
  root: string;
  /** The index of the first name. */
  first: number;
  /** Joined by NUL, which no name holds. */
  names: string;
  /** The index that the caller has reached. */
  reached: Int32Array;
}

const STEP = 32;
/** Once the caller has caught up, it is left this many names to do itself. */
const LEAD = 400;

function* aheadOf<Found>(
  { root, first, names: joined, reached }: Stretch,
  work: (root: string, name: string) => Found,
): Generator<[start: number, found: Found[]]> {
  const names = joined.split('\0');
  for (let start = 0; start < names.length; start += STEP) {
    const caller = Atomics.load(reached, 0) - first;
    if (caller >= start) start = caller + LEAD;
    yield [first + start, names.slice(start, start + STEP).map((name) => work(root, name))];
  }
}

function scanFile(root: string, file: string): PageFacts | undefined {
  const bytes = readBytes(`${root}/${file}`);
  if (bytes === undefined) return undefined;
  const { html, decode } = openPage(bytes);
  return mayHoldFlags(html) ? undefined : readFacts(html, decode);
}

export const JOBS = {
  listFolders: (stretch: Stretch) => aheadOf(stretch, listFolder),
  scanFiles: (stretch: Stretch) => aheadOf(stretch, scanFile),
  sizeFiles: (stretch: Stretch) => aheadOf(stretch, sizeOf),
  /** Only so that the system has them in memory when the caller asks. */
  warmFiles(paths: string[]) {
    for (const path of paths) readBytes(path);
    return [];
  },
  scanPages: (pages: string[]) => [pages.map((html) => readFacts(html))],
};

const port: MessagePort = workerData;
port.on('message', ({ id, job, input }: Errand) => {
  for (const answer of JOBS[job](input as never))
    port.postMessage([id, JSON.stringify(answer)] satisfies Reply);
});
