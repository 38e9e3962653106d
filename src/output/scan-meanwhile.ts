import { type PageFacts, rereadFacts } from '../html/facts.js';
import { ask } from './helper.js';

/** Fewer pages than this are done before a thread has started. */
const WORTH_A_THREAD = 400;
const BATCH_SIZE = 100;

/** Copying whole pages to the helper would take half as long as scanning them. This is nearly always enough. */
function startOf(html: string): string {
  const headEnd = html.indexOf('</head>');
  return html.slice(0, headEnd < 0 ? 4000 : headEnd + 500);
}

/**
 * Has the helper scan pages that a host holds in memory, while the host works on. The result gives the facts of the
 * page at an index, as it is by then.
 */
export function scanMeanwhile(pages: readonly string[]): (index: number, html: string) => PageFacts {
  const starts = pages.length < WORTH_A_THREAD ? [] : pages.map(startOf);
  const unanswered: (() => PageFacts[] | undefined)[] = [];
  for (let first = 0; first < starts.length; first += BATCH_SIZE)
    unanswered.push(ask('scanPages', starts.slice(first, first + BATCH_SIZE)));

  const scanned: PageFacts[] = [];
  return (index, html) => {
    while (index >= scanned.length) {
      const answer = unanswered[0]?.();
      if (!answer) break;
      unanswered.shift();
      scanned.push(...answer);
    }
    const facts = scanned[index];
    if (facts) facts.readFrom = starts[index];
    return rereadFacts(facts, html);
  };
}
