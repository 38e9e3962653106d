import { diagnose } from '../diagnostics/diagnostic.js';
import type { SitemapEntry } from '../options/page-types.js';
import type { SitemapOptions } from '../options/schema.js';
import { barsEverySitemap, type Page, pageFinder } from '../pages/page.js';
import { isHtmlFile, queryOf } from '../pages/urls.js';
import type { Matcher } from '../robots-txt/match.js';
import { checkEntries, MAX_URL_LENGTH, toEntries } from '../sitemap/entries.js';
import { pathOnSite } from './find-sitemaps.js';
import type { Plan } from './site.js';

export function whyUnlisted({ unlisted, verdict, path }: Page, matcher: Matcher): string | undefined {
  if (unlisted) return unlisted;
  if (!verdict.listed) return 'flagged';
  return matcher.searchBlocker(path) && 'blocked by robots.txt';
}

/** Tells whether a URL that someone else has listed must go. One that we know nothing against stays. */
export function urlJudge(plan: Plan, matcher: Matcher): (url: string) => boolean {
  const { urls } = plan.site;
  const find = pageFinder(plan.pages, urls);
  return (url) => {
    const path = pathOnSite(url, urls);
    if (path === undefined) return false;
    const page = find(path);
    // We list no PDF, and no page that only a request can judge, but their owner may.
    if (page && barsEverySitemap(page.unlisted) && isHtmlFile(page.file ?? '')) return true;
    const verdict = page?.verdict ?? plan.verdictFor(urls.keyOf(path));
    return !verdict.listed || !!matcher.searchBlocker(path + queryOf(url));
  };
}

/** In the order of their paths. */
function listedPages({ pages, site, diagnostics }: Plan, matcher: Matcher): Page[] {
  const room = MAX_URL_LENGTH - (site.urls.origin?.length ?? 0);
  const sorted = pages.toSorted((a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : 0));
  return sorted.filter((page, index) => {
    // Two files can answer at one address. It is listed once, and only if both are fit to be.
    const twin = sorted[index + 1];
    if (sorted[index - 1]?.path === page.path || whyUnlisted(page, matcher)) return false;
    if (twin?.path === page.path && whyUnlisted(twin, matcher)) return false;
    if (page.path.length > room)
      diagnostics.push(diagnose('sitemap-url-too-long', { file: page.sourceFile }));
    return page.path.length <= room;
  });
}

export async function collectEntries(
  plan: Plan,
  options: SitemapOptions,
  matcher: Matcher,
): Promise<SitemapEntry[]> {
  const { site, diagnostics } = plan;
  const { urls } = site;
  const listed = listedPages(plan, matcher);

  const sourceFiles = options.gitDates && listed.flatMap(({ sourceFile }) => sourceFile ?? []);
  const dates =
    sourceFiles &&
    (await import('../sitemap/git-dates.js')).readCommitDates(site.root, sourceFiles, diagnostics);
  const entries = toEntries(listed, site, dates || undefined);
  if (options.extraUrls.length === 0 && !options.transform && !site.transformEntries) return entries;

  // What users add or rename is held to the same truth as what we found.
  const findListed = pageFinder(listed, urls);
  const isRuledOut = urlJudge(plan, matcher);
  const isTrue = ({ url }: SitemapEntry) => !isRuledOut(url);
  const extras = checkEntries(
    options.extraUrls.map((url) => ({ url: belowBase(url, plan) })),
    urls,
    diagnostics,
  );
  const isNew = ({ url }: SitemapEntry) => url.includes('?') || !findListed(urls.pathOfLink(url) ?? '');
  const all = [...entries, ...extras.filter((entry) => isNew(entry) && isTrue(entry))];

  const transformed: unknown[] = [];
  for (const entry of site.transformEntries
    ? checkEntries(await site.transformEntries(all), urls, diagnostics)
    : all) {
    const result = options.transform ? await options.transform(structuredClone(entry)) : entry;
    if (result !== undefined) transformed.push(result);
  }
  return checkEntries(transformed, urls, diagnostics, isTrue);
}

/** An extra URL that is a path stands below the base, unless it starts with the base already. */
function belowBase(url: string, { site: { urls } }: Plan): string {
  return /^(https?:)?\/\//i.test(url) || url.startsWith(urls.base) ? url : urls.base + url.replace(/^\//, '');
}
