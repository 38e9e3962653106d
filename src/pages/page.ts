import type { Listing, Source } from '../flags/source.js';
import { hasNoindexTag, type PageFacts } from '../html/facts.js';
import { isLikelyLocale, type Locale, splitLocale } from './locales.js';
import { isSameSite, pageKey, twinOf, type Urls } from './urls.js';
import type { Verdict } from './verdict.js';

/** Why a page's own HTML, or its name, keeps it out of a sitemap. */
export type Unlisted =
  | 'noindex'
  | 'a redirect'
  | 'canonical elsewhere'
  | 'canonical on the other host'
  | 'an error page'
  | 'no document';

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
  /** The flags of a block that stood in the built file. */
  frontmatter?: Source;
  /** The page's own hreflang links, as paths. */
  alternates?: { hreflang: string; path: string }[];
  lang?: string;
}

interface SitePlace {
  urls: Urls;
  locales: readonly Locale[];
  folder: { has(file: string): boolean };
}

const VERIFICATION_FILE =
  /^(google[\da-f]{12,}|yandex_[\da-f]{12,}|naver[\da-f]{12,}|baidu_verify_[\w-]+|pinterest-[\da-f]{5}|zohoverify\/verifyforzoho)\.html$/;

export const isVerificationFile = (file: string): boolean => VERIFICATION_FILE.test(file);

/** Whether a sitemap that someone else wrote must drop the page. It may use the other host's spelling. */
export const barsEverySitemap = (unlisted: Page['unlisted']): boolean =>
  !!unlisted && unlisted !== 'canonical on the other host';

export function isErrorPage(key: string, locales: readonly Locale[]): boolean {
  if (!key.endsWith('/404') && !key.endsWith('/500')) return false;
  return /^\/\d+$/.test(splitLocale(key, isLikelyLocale(locales))[1]);
}

/** What a built page is to a crawler, flags aside. */
export function describePage(
  file: string,
  facts: PageFacts,
  place: SitePlace,
): Pick<Page, 'path' | 'unlisted' | 'alternates' | 'lang'> {
  const { urls, locales } = place;
  const path = urls.publicPath(file);
  const from = (facts.base && urls.resolve(facts.base, path)?.href) || path;
  const isUsualCanonical = !facts.canonical || facts.canonical === `${urls.origin}${path}`;
  const canonical = isUsualCanonical ? undefined : urls.resolve(facts.canonical ?? '', from);
  const spelling = isUsualCanonical
    ? path
    : canonical?.search
      ? undefined
      : spellingOf(file, canonical, place);

  let unlisted: Unlisted | undefined;
  if (!facts.isDocument || isVerificationFile(file)) unlisted = 'no document';
  else if (/[45]0[04]/.test(file) && isErrorPage(pageKey(file), locales)) unlisted = 'an error page';
  else if (facts.refresh && !spellingOf(file, urls.resolve(facts.refresh, from), place))
    unlisted = 'a redirect';
  else if (hasNoindexTag(facts)) unlisted = 'noindex';
  else if (!spelling) {
    const isNear = canonical && !canonical.search && isSameSite(canonical.origin, urls.origin ?? '');
    unlisted =
      isNear && spellingOf(file, urls.resolve(canonical.pathname), place)
        ? 'canonical on the other host'
        : 'canonical elsewhere';
  }

  const alternates = facts.alternates?.flatMap(({ hreflang, href }) => {
    const target = urls.pathOfLink(href, from);
    return target === undefined ? [] : { hreflang, path: target };
  });
  return { path: spelling ?? path, unlisted, alternates, lang: alternates && facts.lang };
}

/** The URL's path, if it is a spelling of this file's page. */
function spellingOf(file: string, url: URL | undefined, { urls, folder }: SitePlace): string | undefined {
  const path = urls.pathOf(url);
  if (path === undefined || urls.keyOf(path) !== pageKey(file)) return undefined;
  return urls.addresses(file).includes(path) || !folder.has(twinOf(file)) ? path : undefined;
}

/** Every address at which the page answers, with its file's address last. */
export function addressesOf({ file, path }: Page, urls: Urls): string[] {
  if (file === undefined) return path === '/' ? [path] : [path.replace(/\/$/, ''), path.replace(/\/?$/, '/')];
  const addresses = urls.addresses(file);
  return addresses.includes(path) ? addresses : [path, ...addresses];
}

/** The values for a sitemap entry. Sources come most specific first, and the first value of each kind counts. */
export function joinListings(sources: readonly Source[], fromPage?: Listing): Listing | undefined {
  let joined = fromPage;
  for (let at = sources.length - 1; at >= 0; at--) {
    const listing = sources[at]?.listing;
    joined = listing && joined ? { ...joined, ...withoutUnset(listing) } : (listing ?? joined);
  }
  return joined;
}

const withoutUnset = (listing: Listing): Listing =>
  Object.fromEntries(Object.entries(listing).filter(([, value]) => value !== undefined));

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
