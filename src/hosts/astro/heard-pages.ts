import { type PageFacts, readFacts } from '../../html/facts.js';
import { decodeUtf8 } from '../../output/folder.js';
import type { Listener, Trace } from './bridge.js';

/** One pass through the middleware, once it is over. */
export interface Pass {
  trace: Trace;
  facts?: PageFacts;
}

interface Heard {
  /** The path that was asked for. */
  path: string;
  /** Until it is called, it keeps the whole render in memory. */
  trace: Trace | (() => Trace);
  facts?: PageFacts;
}

function settle(heard: Heard): Heard & Pass {
  if (typeof heard.trace === 'function') heard.trace = heard.trace();
  return heard as Heard & Pass;
}

/** What the middleware hands over during a build. */
export class HeardPages {
  readonly #heard: Heard[] = [];

  readonly watchPage: NonNullable<Listener['watchPage']> = (path, trace) => {
    const heard: Heard = { path, trace, facts: undefined };
    this.#heard.push(heard);
    return (body) => {
      try {
        settle(heard);
        // A buffer is empty once its owner has given it away.
        if (body.byteLength > 0) heard.facts = readFacts(Buffer.from(body).toString('latin1'), decodeUtf8);
      } catch {
        // Nobody awaits this call. `take` meets the error again, where it fails the build.
      }
    };
  };

  take(): (Heard & Pass)[] {
    return this.#heard.splice(0).map(settle);
  }
}
