// Loaded into each contender's process, which ends by printing what it took.
import { isMainThread } from 'node:worker_threads';

let spent = 0;

/** For what is no whole run: the parser's calls, and requests to a server that is up. */
export async function timed(action) {
  const start = performance.now();
  const result = await action();
  spent += performance.now() - start;
  return result;
}

process.on('exit', () => {
  if (!isMainThread) return;
  console.log(`\nMEASURED ${JSON.stringify({ spent, megabytes: process.resourceUsage().maxRSS / 1024 })}`);
});
