// What the site knows of a URL that someone else has listed. It also runs for each request of an on-demand sitemap.

import { pageFinder, standInMaker } from '../find-page.js';
import type { Page, RouteRecord, SitemapItem, Verdict } from '../site-model.js';
import type { SiteRules } from '../site-rules.js';
import { queryOf } from '../urls.js';
import { barsEverySitemap, verdictOf } from '../verdict.js';

export interface Judged extends Pick<SitemapItem, 'path' | 'barredBy'> {
  /** Absent if no record is there. */
  page?: Page;
  /** The URL to list in its place, if the platform redirects this one. */
  respelled?: string;
}

/** A URL that we know nothing against stays. */
export type UrlJudge = (url: string) => Judged;

export function urlJudge(
  { pages, routes }: { pages: readonly (Page & { verdict?: Verdict })[]; routes: readonly RouteRecord[] },
  rules: SiteRules,
  options: Parameters<typeof standInMaker>[2],
): UrlJudge {
  const { urls, serving } = rules;
  const find = pageFinder(pages, urls);
  const standInAt = standInMaker(routes, urls, options);
  return (url) => {
    const path = urls.pathOnSite(url);
    if (path === undefined) return {};
    const found = find(path);
    const page = found ?? standInAt(path);
    const query = queryOf(url);
    const answering = serving.answering(page, path);
    const known = answering + query === found?.path ? found.verdict : undefined;
    const { reason } = (known ?? verdictOf({ ...page, path: answering }, rules, answering + query)).list;
    const link = serving.platform.name ? urls.resolve(url) : undefined;
    const listed = link?.pathname ?? '';
    const spelled = link && urls.addressOf(path) === path ? serving.answering(page, listed) : listed;
    return {
      path,
      page: found,
      barredBy: barsEverySitemap(reason) ? reason : undefined,
      respelled: spelled === listed ? undefined : link?.origin + spelled + query,
    };
  };
}
