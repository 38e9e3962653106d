import { type PageFacts, readFacts, tellingPart } from '../html/facts.js';
import { ask } from './helper.js';

/** Fewer pages than this are done before a thread has started. */
const WORTH_A_THREAD = 400;
const BATCH_SIZE = 100;

/**
 * Has the helper scan pages that a host holds in memory, while the host works on. The result gives the facts of the
 * page at an index: the helper's, if it has them by then and the page is still the same.
 */
export function scanMeanwhile(pages: readonly string[]): (index: number, html: string) => PageFacts {
  const parts = pages.length < WORTH_A_THREAD ? [] : pages.map(tellingPart);
  const unanswered: (() => PageFacts[] | undefined)[] = [];
  for (let start = 0; start < parts.length; start += BATCH_SIZE)
    unanswered.push(ask('scanPages', parts.slice(start, start + BATCH_SIZE)));

  const scanned: PageFacts[] = [];
  return (index, html) => {
    while (index >= scanned.length) {
      const answer = unanswered[0]?.();
      if (!answer) break;
      unanswered.shift();
      scanned.push(...answer);
    }
    const facts = scanned[index];
    const sent = parts[index]?.length ?? 0;
    return facts && html === pages[index] && (facts.end < sent || sent === html.length)
      ? facts
      : readFacts(html);
  };
}
