// A second thread for large sites. Nothing waits for it: what it hasn't answered in time, the caller does itself.
// So a thread that is slow, fails or can't be had costs only time, and every error is met on the main thread.
import { createRequire } from 'node:module';
import type { MessagePort, Worker } from 'node:worker_threads';
import type { JOBS } from './helper-thread.js';

export type Job = keyof typeof JOBS;
type Answer<Name extends Job> = ReturnType<(typeof JOBS)[Name]>;

export interface Errand {
  job: Job;
  root: string;
  /** Joined by NUL, which no name holds. */
  names: string;
  /** The index that the caller has reached. */
  reached: Int32Array;
  /** Takes a start index with the answers from there on. */
  port: MessagePort;
}

/** Fewer names are done before a thread has started. */
const WORTH_A_THREAD = 3000;

const threads = () => process.getBuiltinModule('node:worker_threads');
let helper: Worker | undefined;

function startHelper(): Worker | undefined {
  if (process.getBuiltinModule('node:os').availableParallelism() < 2) return undefined;
  try {
    const file = createRequire(import.meta.url).resolve('#helper-thread');
    // The host's loaders and flags are not for it.
    const worker = new (threads().Worker)(file, { execArgv: [], env: {} });
    worker.unref();
    return worker.on('error', () => {
      helper = undefined;
    });
  } catch {
    return undefined;
  }
}

/** Has the helper work ahead of a caller that goes through these names in order, and asks for each by its index. */
export function lookAhead<Name extends Job>(
  job: Name,
  root: string,
  names: readonly string[],
): (index: number) => Answer<Name> | undefined {
  if (names.length >= WORTH_A_THREAD) helper ??= startHelper();
  if (names.length < WORTH_A_THREAD || !helper) return () => undefined;
  const { MessageChannel, receiveMessageOnPort } = threads();
  const { port1: port, port2: answers } = new MessageChannel();
  const reached = new Int32Array(new SharedArrayBuffer(4));
  helper.postMessage({ job, root, names: names.join('\0'), reached, port } satisfies Errand, [port]);

  let [start, batch]: [number, Answer<Name>[]] = [0, []];
  return (index) => {
    Atomics.store(reached, 0, index);
    while (index >= start + batch.length) {
      const next = receiveMessageOnPort(answers);
      if (!next) break;
      [start, batch] = JSON.parse(next.message);
    }
    return batch[index - start] ?? undefined;
  };
}
