import type { Answer, PageRecord } from './site-model.js';

/**
 * Where a page stands in search, and whether anybody asked for that. A build and a published folder give the same.
 * `open`: it may be crawled and indexed as itself. `flag`: a flag or an option hides it.
 */
export type Standing =
  'open' | 'flag' | 'staging' | 'noindex' | 'blocked' | 'canonical' | 'redirect' | 'none';

/** With the answer that decides it. */
export function standingOf({ kind, verdict: { crawl, index } }: PageRecord): [Standing, Answer] {
  if (kind === 'page' && crawl.yes && index.reason === 'indexable') return ['open', index];
  if (index.reason === 'redirect') return ['redirect', index];
  if (/^(error|fragment|shell|absent)$/.test(kind) || index.reason === 'error-page') return ['none', index];
  const asker = index.reason === 'tag' ? index.detail : index.reason;
  if (asker === 'flag' || asker === 'staging') return [asker, index];
  const isOurRule =
    crawl.reason === 'flag' || crawl.reason === 'our-rule' || crawl.file === 'robotsTxt.groups';
  if (!crawl.yes && isOurRule) return ['flag', crawl];
  if (index.reason === 'tag' || index.reason === 'header')
    return [index.detail === 'our-rule' ? 'flag' : 'noindex', index];
  if (!crawl.yes) return ['blocked', crawl];
  return [index.reason === 'canonical-elsewhere' ? 'canonical' : 'open', index];
}
