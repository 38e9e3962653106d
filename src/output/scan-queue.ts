import { type PageFacts, readFacts } from '../html/facts.js';
import { decodeUtf8 } from './folder.js';
import { ask } from './helper.js';

type HeldPage = string | ArrayBuffer;

/** A buffer is empty once its owner has given it away. It then has no facts, and can't be sent. */
const orNothing = (page: HeldPage) => (typeof page === 'string' || page.byteLength > 0 ? page : undefined);

export function scanPages(pages: (HeldPage | undefined)[]): (PageFacts | undefined)[] {
  return pages.map((page) => {
    if (typeof page === 'string') return readFacts(page);
    return page && readFacts(Buffer.from(page).toString('latin1'), decodeUtf8);
  });
}

interface Batch {
  pages: HeldPage[];
  takers: ((facts: PageFacts) => void)[];
  size: number;
  answer?: () => (PageFacts | undefined)[] | undefined;
}

const BATCH_SIZE = 1024 * 1024;
/** In batches. A smaller site is done before a thread has started. */
const WORTH_A_THREAD = 6;
/** With more batches unanswered, we do the oldest ourselves. */
const MOST_HELD = 64;

/** Reads the facts of pages that a host holds in memory, on the helper's thread while the host works on. */
export class ScanQueue {
  readonly #batches: Batch[] = [];
  #begun = 0;

  add(page: HeldPage, take: (facts: PageFacts) => void): void {
    const last = this.#batches.at(-1);
    const batch = last && !last.answer && last.size < BATCH_SIZE ? last : this.#nextBatch();
    batch.pages.push(page);
    batch.takers.push(take);
    batch.size += typeof page === 'string' ? page.length : page.byteLength;
  }

  /** Hands the helper all that has been added, if the site is worth a thread. */
  send(): void {
    if (this.#begun < WORTH_A_THREAD) return;
    for (const batch of this.#batches) batch.answer ??= ask('scanPages', batch.pages.map(orNothing));
    this.#settle(MOST_HELD);
  }

  /** Calls every taker that is left. */
  finish(): void {
    this.#settle(0);
  }

  #nextBatch(): Batch {
    this.send();
    this.#begun++;
    const batch = { pages: [], takers: [], size: 0 };
    this.#batches.push(batch);
    return batch;
  }

  /** Takes the answers that have come, and does the oldest batches itself until no more than `most` are left. */
  #settle(most: number): void {
    for (let batch = this.#batches[0]; batch; batch = this.#batches[0]) {
      const facts =
        batch.answer?.() ?? (this.#batches.length > most ? scanPages(batch.pages.map(orNothing)) : undefined);
      if (!facts) return;
      for (const [index, one] of facts.entries()) if (one) batch.takers[index]?.(one);
      this.#batches.shift();
    }
  }
}
