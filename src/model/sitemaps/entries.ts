import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { firstPast } from '../../flags/dates.js';
import { MOST_IMAGES } from '../../flags/sitemap-details.js';
import type { ListedEntry } from '../../formats/sitemap/render.js';
import type { SitemapEntry } from '../../options/page-types.js';
import type { SitemapOptions } from '../../options/schema.js';
import type { Context } from '../context.js';
import { crawlerNamed } from '../crawlers.js';
import { pageFinder } from '../find-page.js';
import { contentOf } from '../pages/content.js';
import type { Page } from '../site-model.js';
import type { SiteRules } from '../site-rules.js';
import { readCommitDates } from './git-dates.js';
import type { UrlJudge } from './judge.js';
import { findTranslations } from './translations.js';
import { belowBase, withFullUrls } from './uris.js';
import { checkEntries } from './user-entries.js';

/** The entries of our sitemap: the listed pages, and what the site's options and hooks make of them. */
export async function collectEntries(
  context: Context,
  listed: readonly Page[],
  { extraUrls, transform, gitDates, discoverImages }: SitemapOptions,
  { judge, rules }: { judge: UrlJudge; rules: SiteRules },
  problems: Diagnostic[],
): Promise<ListedEntry[]> {
  const { urls, built, transformEntries } = context;
  // Dates that only the host has asked for are worth no warning.
  const sources = listed.flatMap(({ source }) => source ?? []);
  const dates =
    (gitDates ?? built.showsGitDates)
      ? readCommitDates(built.root, sources, gitDates ? problems : [])
      : undefined;
  const translations = findTranslations(listed, urls, context.locales);
  const imageCrawler = crawlerNamed('Googlebot-Image', rules.matcher);
  const isOpenImage = (url: string) => {
    const { barredBy, page } = judge(url);
    const path = url.startsWith(`${urls.origin}/`) && url.slice(urls.origin?.length);
    return !!path && !barredBy && !page?.facts && (imageCrawler.ruleFor(path)?.allow ?? true);
  };
  const entries = listed.map((page): SitemapEntry => {
    const { modified, published, ...values } = page.listing ?? {};
    const url = urls.urlOf(page.path);
    const lastmod = firstPast(modified) ?? firstPast([dates?.get(page.source ?? '')]) ?? firstPast(published);
    const entry = withFullUrls({ url, lastmod, ...values, alternates: translations.get(page) }, url);
    return discoverImages && page.facts ? withDiscoveredImages(entry, page, context, isOpenImage) : entry;
  });
  const served = new Set(listed.filter(({ file }) => !file).map(({ path }) => urls.urlOf(path)));
  const marked = (entry: SitemapEntry) => (served.has(entry.url) ? { ...entry, isServed: true } : entry);
  if (extraUrls.length === 0 && !transform && !transformEntries) return entries.map(marked);

  // What users add or rename is held to the same truth as what we found.
  const isTrue = ({ url }: SitemapEntry) => !judge(url).barredBy;
  const findListed = pageFinder(listed, urls);
  const isNew = ({ url }: SitemapEntry) => url.includes('?') || !findListed(urls.pathOfLink(url) ?? '');
  const extras = extraUrls
    .map((url) => belowBase(url, urls))
    .map((url) => ({ url: judge(url).respelled ?? url }));
  const added = checkEntries(extras, urls, problems).filter((entry) => isNew(entry) && isTrue(entry));
  for (const { url } of added) if (!judge(url).page?.file) served.add(url);
  let all = entries.concat(added);
  if (transformEntries)
    all = checkEntries(await transformEntries(all, urls.origin + urls.base), urls, problems);

  const transformed: unknown[] = [];
  for (const entry of all) {
    const result = transform ? await transform(structuredClone(entry)) : entry;
    if (result !== undefined) transformed.push(result);
  }
  return checkEntries(transformed, urls, problems, isTrue).map(marked);
}

/** Adds the images of the page's main content that are the site's own, and that may be indexed. */
function withDiscoveredImages(
  entry: SitemapEntry,
  { file = '', facts }: Page,
  { folder, urls }: Context,
  isOpenImage: (url: string) => boolean,
): SitemapEntry {
  const base = urls.resolve(facts?.base ?? '', entry.url)?.href ?? entry.url;
  const { images: found = [] } = withFullUrls({ images: contentOf(folder, file).images }, base);

  const images = [...new Set([...(entry.images ?? []), ...found.filter(isOpenImage)])].slice(0, MOST_IMAGES);
  return images.length > 0 ? { ...entry, images } : entry;
}
