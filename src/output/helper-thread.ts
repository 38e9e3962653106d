// The entry of the thread that helper.ts starts. It only reads.
import { parentPort } from 'node:worker_threads';
import { mayHoldFlags } from '../flags/misplaced.js';
import { type PageFacts, readFacts } from '../html/facts.js';
import type { Errand } from './helper.js';
import { openPage } from './page-text.js';
import { readBytes } from './read-bytes.js';
import { listFolder } from './walk.js';

function scanPage(root: string, file: string): PageFacts | undefined {
  const bytes = readBytes(`${root}/${file}`);
  if (bytes === undefined) return undefined;
  const { html, decode } = openPage(bytes);
  return mayHoldFlags(html) ? undefined : readFacts(html, decode);
}

export const JOBS = { listFolder, scanPage };

const BATCH = 32;
/** Once the caller has caught up, it is left this many names to do itself. */
const LEAD = 400;

parentPort?.on('message', ({ job, root, names: joined, reached, port }: Errand) => {
  const names = joined.split('\0');
  const work = (name: string) => JOBS[job](root, name);
  for (let start = 0; start < names.length; start += BATCH) {
    const caller = Atomics.load(reached, 0);
    if (caller >= start) start = caller + LEAD;
    // JSON is quicker to take in than a structured clone.
    port.postMessage(JSON.stringify([start, names.slice(start, start + BATCH).map(work)]));
  }
  port.close();
});
