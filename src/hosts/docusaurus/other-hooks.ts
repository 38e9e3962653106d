// Docusaurus starts all `postBuild` hooks at once, and has no hook that follows them. But while it waits for ours, the
// event loop runs empty just when the others are done, and Node says so with `beforeExit`.
import { performance } from 'node:perf_hooks';

export const IDLE_SECONDS = 30;

/** Gives false if something holds the loop open, and it has long stood idle. */
export function otherHooksDone(): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  let [idle, before] = [0, performance.eventLoopUtilization()];
  const timer = setInterval(() => {
    const isWorking =
      performance.eventLoopUtilization(before).utilization > 0.5 ||
      process.getActiveResourcesInfo().some((name) => /^(FSReq|Process)/.test(name));
    before = performance.eventLoopUtilization();
    if (!isWorking && ++idle >= IDLE_SECONDS) resolve(false);
  }, 1000).unref();
  // The loop goes on only if it has work again.
  const onEmpty = () => setImmediate(resolve, true);
  process.once('beforeExit', onEmpty);
  return promise.finally(() => {
    clearInterval(timer);
    process.off('beforeExit', onEmpty);
  });
}
