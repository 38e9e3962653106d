import type { Page, SitemapsRecord, Verdict } from '../site-model.js';
import { queryOf, type Urls } from '../urls.js';
import { yes } from '../verdict.js';

/** Tells where the sitemaps, as they will be published, list a page. It may be in another spelling. */
export function listingsOf(
  { sitemaps }: { sitemaps: Pick<SitemapsRecord, 'ours' | 'own'> },
  find: (path: string) => Page | undefined,
  urls: Urls,
): (page: Page, query?: string) => Verdict['list'] | undefined {
  const listings = new Map<string, Verdict['list']>();
  const add = (path: string | undefined, loc: string, answer: Verdict['list']) => {
    const key = path && (find(path)?.path ?? path) + queryOf(loc);
    if (key && !listings.has(key)) listings.set(key, answer);
  };
  for (const { file, entries } of sitemaps.ours?.parts ?? []) {
    const inPart = yes('listed', { file });
    for (const { url } of entries) add(urls.pathOfLink(url), url, inPart);
  }
  for (const { file, isIndex, fate, items } of sitemaps.own) {
    if (isIndex || fate === 'removed') continue;
    for (const { path, loc, line, barredBy } of items)
      if (!barredBy || fate !== 'pruned')
        add(path, loc, { yes: true, reason: 'listed', file, line, detail: loc });
  }
  return ({ path }, query = '') => listings.get(path + query);
}
