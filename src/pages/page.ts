import type { Listing, Source } from '../flags/source.js';
import { hasNoindexTag, type PageFacts } from '../html/facts.js';
import { isLikelyLocale, type Locale, splitLocale } from './locales.js';
import type { Urls } from './urls.js';
import type { Verdict } from './verdict.js';

/** Why a page's own HTML, or its name, keeps it out of a sitemap. */
export type Unlisted = 'noindex' | 'a redirect' | 'canonical elsewhere' | 'an error page' | 'no document';

/** Something with an address that flags can reach: a built file, or a fixed route that is served on demand. */
export interface Page {
  /** In the output folder. An on-demand page has none. */
  file?: string;
  /** The public address. */
  path: string;
  verdict: Verdict;
  /** Absent on a page that a sitemap may list. Files other than HTML are "no document". */
  unlisted?: Unlisted | 'known only on demand';
  listing?: Listing;
  /** The file that the page was made from. */
  sourceFile?: string;
  /** The page's own hreflang links, as paths. */
  alternates?: { hreflang: string; path: string }[];
  lang?: string;
}

const VERIFICATION_FILE =
  /^(google[\da-f]{12,}|yandex_[\da-f]{12,}|naver[\da-f]{12,}|baidu_verify_[\w-]+|pinterest-[\da-f]{5}|zohoverify\/verifyforzoho)\.html$/;

export const isVerificationFile = (file: string): boolean => VERIFICATION_FILE.test(file);

export function isErrorPage(key: string, locales: readonly Locale[]): boolean {
  if (!key.endsWith('/404') && !key.endsWith('/500')) return false;
  return /^\/\d+$/.test(splitLocale(key, isLikelyLocale(locales))[1]);
}

/** What a built page is to a crawler, flags aside. */
export function describePage(
  file: string,
  facts: PageFacts,
  { urls, locales }: { urls: Urls; locales: readonly Locale[] },
  exists: (file: string) => boolean,
): Pick<Page, 'path' | 'unlisted' | 'alternates' | 'lang'> {
  let path = urls.publicPath(file);
  const key = urls.keyOf(path);
  const from = (facts.base && urls.resolve(facts.base, path)?.href) || path;
  /** The link's path, if it is a spelling of this page. */
  const asSelf = (link: string) => {
    if (link === `${urls.origin}${path}`) return path;
    const url = urls.resolve(link, from);
    const target = url?.search ? undefined : urls.pathOf(url);
    if (target === undefined || urls.keyOf(target) !== key) return undefined;
    // Where both a.html and a/index.html exist, they are two pages.
    const twin = key.slice(1) + (file === `${key.slice(1)}.html` ? '/index.html' : '.html');
    return urls.addresses(file).includes(target) || !exists(twin) ? target : undefined;
  };

  let unlisted: Unlisted | undefined;
  const canonical = facts.canonical && asSelf(facts.canonical);
  if (!facts.isDocument || isVerificationFile(file)) unlisted = 'no document';
  else if (isErrorPage(key, locales)) unlisted = 'an error page';
  else if (facts.refresh && !asSelf(facts.refresh.replace(/\?.*/s, ''))) unlisted = 'a redirect';
  else if (hasNoindexTag(facts)) unlisted = 'noindex';
  else if (facts.canonical && !canonical) unlisted = 'canonical elsewhere';
  if (canonical) path = canonical;

  const alternates = facts.alternates?.flatMap(({ hreflang, href }) => {
    const target = urls.pathOf(urls.resolve(href, from));
    return target === undefined ? [] : { hreflang, path: target };
  });
  return { path, unlisted, alternates, lang: alternates && facts.lang };
}

/** Every address at which the page answers, with its file's address last. */
export function addressesOf({ file, path }: Page, urls: Urls): string[] {
  if (file === undefined) return path === '/' ? [path] : [path.replace(/\/$/, ''), path.replace(/\/?$/, '/')];
  const addresses = urls.addresses(file);
  return addresses.includes(path) ? addresses : [path, ...addresses];
}

/** The values for a sitemap entry. Sources come most specific first, and the first value of each kind counts. */
export function joinListings(sources: readonly Source[], fromPage: Listing = {}): Listing | undefined {
  const listings = [...sources.map(({ listing }) => listing), fromPage];
  let joined: Listing | undefined;
  for (const listing of listings) {
    for (const [key, value] of Object.entries(listing ?? {})) {
      if (value !== undefined) joined = { [key]: value, ...joined };
    }
  }
  return joined;
}

/** Finds a page by any spelling of its path. */
export function pageFinder<Found extends Pick<Page, 'path' | 'file'>>(
  pages: readonly Found[],
  urls: Urls,
): (path: string) => Found | undefined {
  const byPath = new Map(pages.map((page) => [page.path, page]));
  let byKey: Map<string, Found> | undefined;
  return (path) => {
    const exact = byPath.get(path);
    if (exact) return exact;
    byKey ??= new Map(pages.map((page) => [urls.keyOf(page.path), page]));
    return byKey.get(urls.keyOf(path));
  };
}
