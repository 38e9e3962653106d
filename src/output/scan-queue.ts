import { type PageFacts, readFacts } from '../html/facts.js';
import { decodeUtf8 } from './folder.js';
import { ask } from './helper.js';

/** Pages side by side, in memory that both threads see. */
export interface Batch {
  memory: SharedArrayBuffer;
  ends: number[];
}

/** A copy into shared memory goes a byte at a time unless it starts on a whole word. */
const startAfter = (end = 0) => Math.ceil(end / 8) * 8;

export function scanBatch({ memory, ends }: Batch): PageFacts[] {
  const bytes = Buffer.from(memory);
  return ends.map((end, index) =>
    readFacts(bytes.toString('latin1', startAfter(ends[index - 1]), end), decodeUtf8),
  );
}

interface Queued extends Batch {
  takers: ((facts: PageFacts) => void)[];
  answer?: () => PageFacts[] | undefined;
}

const BATCH_BYTES = 2 * 1024 * 1024;
/** A site that fits in this many starts no thread. With more unanswered, we do the oldest ourselves. */
const MOST_BATCHES = 3;

/** Reads the facts of pages that a host renders, on the helper's thread where it can. */
export class ScanQueue {
  readonly #batches: Queued[] = [];
  readonly #spare: SharedArrayBuffer[] = [];
  #isLarge = false;

  add(page: ArrayBuffer, take: (facts: PageFacts) => void): void {
    let batch = this.#batches.at(-1);
    if (!batch || startAfter(batch.ends.at(-1)) + page.byteLength > batch.memory.byteLength)
      batch = this.#nextBatch(page.byteLength);
    const start = startAfter(batch.ends.at(-1));
    new Uint8Array(batch.memory).set(new Uint8Array(page), start);
    batch.ends.push(start + page.byteLength);
    batch.takers.push(take);
  }

  /** Calls every taker that is left. */
  finish(): void {
    this.#settle(0);
    this.#spare.length = 0;
  }

  #nextBatch(room: number): Queued {
    this.#isLarge ||= this.#batches.length >= MOST_BATCHES;
    for (const batch of this.#isLarge ? this.#batches : [])
      batch.answer ??= ask('scanBatch', { memory: batch.memory, ends: batch.ends });
    this.#settle(MOST_BATCHES);
    const memory =
      (room <= BATCH_BYTES && this.#spare.pop()) || new SharedArrayBuffer(Math.max(room, BATCH_BYTES));
    const batch = { memory, ends: [], takers: [] };
    this.#batches.push(batch);
    return batch;
  }

  /** Takes the answers that have come, and does the oldest batches itself until no more than `most` are left. */
  #settle(most: number): void {
    for (let batch = this.#batches[0]; batch; batch = this.#batches[0]) {
      const facts = batch.answer?.() ?? (this.#batches.length > most ? scanBatch(batch) : undefined);
      if (!facts) return;
      for (const [index, one] of facts.entries()) batch.takers[index]?.(one);
      this.#batches.shift();
      if (batch.memory.byteLength === BATCH_BYTES) this.#spare.push(batch.memory);
    }
  }
}
