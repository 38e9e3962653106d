// Where a page can take our robots tag. That searches the whole page, so it is asked only of those that get one.
import type { Span } from '../../common/splices.js';
import type { PageMarkup, RobotsTag } from './facts.js';

export interface Placement {
  /** Where a new tag belongs. */
  insertAt: number;
  /** The page's own tags for all crawlers. */
  own: (RobotsTag & Span)[];
  /** The end of the head, in a page whose scripts will write its own robots tag back. */
  hydratedHeadEnd?: number;
}

export function placementIn({ html, facts, spans, charsetEnd, outline }: PageMarkup): Placement {
  const { headStart, headEnd } = outline;
  const own = (facts.robotsTags ?? []).flatMap((tag, index) =>
    tag.name === 'robots' ? { ...tag, ...(spans[index] as Span) } : [],
  );
  const last = own.at(-1);
  // React 18 draws the document anew, without our tag, if a node of its head is added or gone before the last.
  if (html.includes('window.__reactRouterContext', headEnd)) {
    const keepsAll = own.length > 1 || own.some(({ inHead }) => !inHead);
    return { insertAt: headEnd, own, hydratedHeadEnd: keepsAll ? headEnd : undefined };
  }
  // Frameworks mark the part of the head that they hydrate with comments, and expect no stranger in it.
  const insertAt = charsetEnd && !html.slice(headStart, charsetEnd).includes('<!--') ? charsetEnd : headStart;
  return { insertAt, own, hydratedHeadEnd: last && isHydrated(html, headStart, last) ? headEnd : undefined };
}

/** Vue's head manager takes over every meta tag. Svelte takes only those that follow its comments. */
const isHydrated = (html: string, headStart: number, tag: Span) =>
  / data-server-rendered=/.test(html) ||
  (html.includes('__nuxt"') && html.includes(' id="__nuxt"')) ||
  (html.slice(headStart, tag.start).includes('<!--') && html.includes('__sveltekit'));
