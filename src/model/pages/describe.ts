import { isSamePath } from '../../common/paths.js';
import { asDates } from '../../flags/dates.js';
import { joinListings } from '../../flags/source.js';
import type { PageFacts } from '../../formats/html/facts.js';
import { placementIn } from '../../formats/html/placement.js';
import { findSearchRoot } from '../../formats/html/search-attribute.js';
import type { Context } from '../context.js';
import { intentOf, leaves } from '../intent.js';
import { isLikelyLocale, type Locale, splitLocale } from '../locales.js';
import type { Page } from '../site-model.js';
import { isIndexFile, isSameSite, pageKey, twinOf } from '../urls.js';
import { showsError } from './content.js';
import type { Attributed } from './moves.js';
import type { Scan } from './scan.js';

const VERIFICATION_FILE =
  /^(google[\da-f]{12,}|yandex_[\da-f]{12,}|naver[\da-f]{12,}|baidu_verify_[\w-]+|pinterest-[\da-f]{5}|zohoverify\/verifyforzoho)\.html$/;

/** A built HTML file as a page, from its scan and what its host says of it. */
export function describePage(file: string, scan: Scan, told: Attributed | undefined, context: Context): Page {
  const { facts, frontmatter, cleanup, utf16, keepsOtherKeys } = scan;
  // A copy's source is its own block.
  const own = [...(told?.sources ?? []), ...(frontmatter && !told?.isCopy ? [frontmatter] : [])];
  // A disk that ignores case may have respelled the name by which the site knows the page.
  const names = told && told.file !== file && isSamePath(told.file, file) ? [told.file, file] : [file];
  const sources = [...own, ...names.flatMap((name) => context.pagesOption.sourcesFor(name))];
  const intent = intentOf(sources, context.policy);

  const isDocument =
    (facts.isDocument || !!frontmatter || told?.kind === 'page') && !VERIFICATION_FILE.test(file);
  const key = pageKey(file);
  const isNamedError =
    isErrorPage(key, context.locales) || (key.endsWith('/404') && showsError(context.folder, file));
  const isError = told?.kind === 'error' || (isDocument && isNamedError);

  const dates =
    (facts.modified ?? facts.published)
      ? { modified: asDates(facts.modified), published: asDates(facts.published) }
      : undefined;
  // A fragment would carry the tag into another page, and a verification file must keep its bytes. So no glob tags them.
  const mayChange = isDocument || intent.origins.some(({ isGlob }) => !isGlob);
  const page: Page = {
    kind:
      told?.kind === 'shell' || told?.kind === 'on-demand'
        ? told.kind
        : isError
          ? 'error'
          : isDocument
            ? 'page'
            : 'fragment',
    file,
    path: '',
    source: own[0]?.file ?? context.sourceOf(file),
    intent,
    facts,
  };
  // Most pages have few of the other fields, and a site may have 200,000 records.
  const isTagged = intent.robots.length > 0 && mayChange;
  addDefined(page, readLinks(file, facts, context));
  addDefined(page, {
    isTagged: isTagged || undefined,
    placement: isTagged ? placementIn(scan.markup()) : undefined,
    searchRoot:
      mayChange && leaves(intent, 'search') ? findSearchRoot(scan.markup().html) : markedRoot(scan, context),
    utf16,
    cleanup,
    listing: joinListings([...sources.map(({ listing }) => listing), dates]),
    keepsOtherKeys,
    isFallback: told?.isFallback,
    isStale: told?.isStale,
  });
  // Of a page's own address, a check asks only where the site's origin isn't known.
  if (facts.canonical && !page.leadsAway && context.urls.origin) facts.canonical = undefined;
  return page;
}

function addDefined<Target extends object>(target: Target, fields: Partial<Target>): void {
  for (const key in fields) if (fields[key] !== undefined) target[key] = fields[key];
}

/** In a published folder, our tag and Pagefind's attribute together show that a flag takes the page out of site search. */
function markedRoot({ facts, markup }: Scan, { built }: Context): Page['searchRoot'] {
  const isFlagged = built.kind === 'published' && facts.robotsTags?.some(({ mark }) => mark === 'flag');
  const root = isFlagged ? findSearchRoot(markup().html) : undefined;
  return root?.isIgnored ? root : undefined;
}

export function isErrorPage(key: string, locales: readonly Locale[]): boolean {
  return /\/(404|500)$/.test(key) && /^\/\d+$/.test(splitLocale(key, isLikelyLocale(locales))[1]);
}

/** What a page's canonical link, refresh and alternates say of its address. */
function readLinks(
  file: string,
  facts: PageFacts,
  { urls, folder }: Context,
): Pick<Page, 'path' | 'leadsAway' | 'leadsTo' | 'hasTwoCanonicals' | 'alternates'> {
  const usual = urls.publicPath(file);
  const from = (facts.base && urls.resolve(facts.base, usual)?.href) || usual;
  /** The link's path, if it is a spelling of this page. */
  const spelling = (link: string) => {
    const path = urls.pathOfLink(link, from);
    if (path === usual) return usual;
    if (path && isIndexFile(file) && `${path}.html` === urls.fileAddress(file)) return usual;
    if (path === undefined || urls.keyOf(path) !== pageKey(file)) return undefined;
    return urls.addresses(file).includes(path) || !folder.has(twinOf(file)) ? path : undefined;
  };
  const { refresh, otherCanonicals } = facts;
  const meaningOf = (link = '') =>
    spelling(link) && !link.includes('?') ? usual : urls.resolve(link, from)?.href;
  // Google obeys none of a page's canonical links if they differ.
  const hasTwoCanonicals =
    otherCanonicals?.some((link) => meaningOf(link) !== meaningOf(facts.canonical)) || undefined;
  const canonical = (!hasTwoCanonicals && facts.canonical) || '';
  const hasQuery = canonical.includes('?') && !!urls.resolve(canonical, from)?.search;
  const path = !canonical ? usual : hasQuery ? undefined : spelling(canonical);

  let leadsAway: Page['leadsAway'];
  if (refresh && !spelling(refresh)) leadsAway = 'redirect';
  else if (!path) {
    const url = urls.resolve(canonical, from);
    const isNear =
      url &&
      !hasQuery &&
      isSameSite(url.origin, urls.origin ?? '') &&
      spelling(`${urls.origin}${url.pathname}`);
    leadsAway = isNear ? 'canonical-other-host' : 'canonical-elsewhere';
  }
  const alternates = facts.alternates?.flatMap(({ hreflang, href }) => {
    const target = urls.pathOfLink(href, from);
    return target === undefined ? [] : { hreflang, path: target };
  });
  const leadsTo = leadsAway && urls.resolve((leadsAway === 'redirect' && refresh) || canonical, from)?.href;
  return { path: path ?? usual, leadsAway, leadsTo, hasTwoCanonicals, alternates };
}
