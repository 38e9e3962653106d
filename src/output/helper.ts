// A second thread for large sites. Nothing waits for it: what it hasn't answered in time, the caller does itself.
// So a thread that is slow, fails or can't be had costs only time, and every error is met on the main thread.

import { createRequire } from 'node:module';
import type { MessagePort } from 'node:worker_threads';
import type { JOBS } from './helper-thread.js';

type Jobs = typeof JOBS;
type Answer<Job extends keyof Jobs> = ReturnType<Jobs[Job]> extends Iterable<infer Item> ? Item : never;

export interface Errand {
  id: number;
  job: keyof Jobs;
  input: unknown;
}

/** The helper answers in the order that it was asked. JSON is quicker to take in than a structured clone. */
export type Reply = [id: number, json: string];

const threads = () => process.getBuiltinModule('node:worker_threads');
let helper: MessagePort | false | undefined;
let lastId = 0;
let untaken: Reply | undefined;

function startHelper(): MessagePort | false {
  if (process.getBuiltinModule('node:os').availableParallelism() < 2) return false;
  const { Worker, MessageChannel } = threads();
  const { port1: ours, port2: theirs } = new MessageChannel();
  try {
    const file = createRequire(import.meta.url).resolve('#helper-thread');
    // The host's loaders and flags are not for it.
    const worker = new Worker(file, {
      workerData: theirs,
      transferList: [theirs],
      execArgv: [],
      env: {},
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    });
    worker.unref();
    worker.on('error', () => {
      helper = false;
    });
    return ours;
  } catch {
    return false;
  }
}

/** Undefined where there can be no helper. */
export function wakeHelper(): MessagePort | undefined {
  helper ??= startHelper();
  return helper || undefined;
}

/** Gives the helper a job. The result takes its next answer, if there is one yet, and drops those of earlier jobs. */
export function ask<Job extends keyof Jobs>(
  job: Job,
  input: Parameters<Jobs[Job]>[0],
): () => Answer<Job> | undefined {
  const [port, id] = [wakeHelper(), ++lastId];
  if (!port) return () => undefined;
  port.postMessage({ id, job, input } satisfies Errand);
  const { receiveMessageOnPort } = threads();
  return () => {
    while (!untaken || untaken[0] < id) {
      untaken = receiveMessageOnPort(port)?.message;
      if (!untaken) return undefined;
    }
    const [answeredId, json] = untaken;
    if (answeredId > id) return undefined;
    untaken = undefined;
    return JSON.parse(json);
  };
}

export const isHelperRunning = (): boolean => !!helper;
