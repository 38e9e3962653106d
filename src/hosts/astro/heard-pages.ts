import type { PageFacts } from '../../html/facts.js';
import { ScanQueue } from '../../output/scan-queue.js';
import type { Listener, Trace } from './bridge.js';

/** One pass through the middleware, once it is over. */
export interface Pass {
  trace: Trace;
  facts?: PageFacts;
}

interface Heard {
  path: string;
  /** Until it is called, it keeps the whole render in memory. */
  trace: Trace | (() => Trace);
  facts?: PageFacts;
}

const traceOf = ({ trace }: Heard): Trace => (typeof trace === 'function' ? trace() : trace);

/** What the middleware hands over during a build. */
export class HeardPages {
  readonly #heard: Heard[] = [];
  readonly #queue = new ScanQueue();

  readonly watchPage: NonNullable<Listener['watchPage']> = (path, trace) => {
    const heard: Heard = { path, trace, facts: undefined };
    this.#heard.push(heard);
    return (body) => {
      heard.trace = traceOf(heard);
      this.#queue.add(body, (facts) => {
        heard.facts = facts;
      });
    };
  };

  /** Each pass, with the path that was asked for. */
  take(): (Pass & { path: string })[] {
    this.#queue.finish();
    return this.#heard
      .splice(0)
      .map((heard) => ({ path: heard.path, trace: traceOf(heard), facts: heard.facts }));
  }
}
