import { matchablePath } from '../formats/robots-txt/match.js';
import { pageFinder, routeFinder } from './find-page.js';
import type { Page, PageRecord, SiteModel, Verdict } from './site-model.js';
import { siteRulesOf } from './site-rules.js';
import { listingsOf } from './sitemaps/listings.js';
import { queryOf, Urls } from './urls.js';
import { no, verdictOf } from './verdict.js';

/** As much of a model as it takes to answer for any URL. A report carries that much to the browser. */
export interface Answerable extends Pick<SiteModel, 'kind' | 'urls' | 'robotsTxt' | 'platform' | 'routes'> {
  pages: readonly (Page & Pick<PageRecord, 'left'> & { verdict: Pick<Verdict, 'list'> })[];
  sitemaps: Pick<SiteModel['sitemaps'], 'maker' | 'ours' | 'own'>;
  lists: readonly Pick<SiteModel['lists'][number], 'kind' | 'held'>[];
}

export interface LookedUp {
  /** The path and query, spelled as rules are. */
  address: string;
  page: Page & Pick<PageRecord, 'left'>;
  /** The group of robots.txt that the crawler obeys. */
  group?: string;
  verdict: Verdict;
}

/** The verdict for any URL and any crawler. A model's records hold it only for each page's own URL, and for search. */
export function lookUp(model: Answerable, link: string, agent: string): LookedUp {
  const urls = new Urls(model.urls);
  const address = matchablePath(urls.resolve(link)?.href ?? link);
  const [path, query] = [urls.pathOnSite(link) ?? address.replace(/\?.*/, ''), queryOf(address)];
  const find = pageFinder(model.pages, urls);
  const record = find(path);
  const flaggedRoutes = model.routes.filter((route) => route.intent.origins.length > 0);
  const { intent, source } = routeFinder(flaggedRoutes)(urls.keyOf(path)) ?? {};
  const page: Page =
    record ??
    (intent
      ? { kind: 'on-demand', path, source, intent, isTagged: true }
      : { kind: 'absent', path, intent: { origins: [], robots: [] } });
  const rules = siteRulesOf(model, agent);

  // The sitemap is the same for every crawler.
  const unlisted = no(model.sitemaps.maker === 'nobody' ? 'no-sitemap' : 'absent');
  const list = (!query && record?.verdict.list) || listingsOf(model, find, urls)(page, query) || unlisted;
  return {
    address,
    page,
    group: rules.crawler.group,
    verdict: { ...verdictOf({ ...page, path: rules.serving.answering(page, path) }, rules, address), list },
  };
}
