import { groupWhereKeyed } from '../../common/maps.js';
import { globFinder } from '../../model/glob-finder.js';
import type { PageRecord } from '../../model/site-model.js';
import { standingOf } from '../../model/standing.js';
import type { Urls } from '../../model/urls.js';
import { CAUSES, type Change } from './causes.js';
import { Fates, type NewRelease } from './fate.js';
import type { Release } from './release.js';

/** What a release changes for search, page by page. `allowed` are the globs of the losses that are accepted. */
export function compare(before: Release, after: NewRelease, allowed: readonly string[]): Change[] {
  const fates = new Fates(after);
  const { urls } = fates.rules;
  const { pages, sitemaps } = after.model;
  const hasSitemap =
    sitemaps.own.some(({ isIndex, items }) => !isIndex && items.length > 0) ||
    after.isServed('/sitemap.xml') ||
    after.isServed('/sitemap-index.xml');
  const known = new Set<PageRecord | undefined>();
  let changes = before.pages.flatMap(({ path, isOpen, isListed, file, wasRedirect }): Change | [] => {
    const { cause, page, ...rest } = fates.of(path);
    known.add(page);
    if (wasRedirect) return cause === 'gone' || cause === 'dead-redirect' ? { cause, path, ...rest } : [];
    // Some sitemaps list the error page.
    if (page?.kind === 'error' && /\/(404|500)\b/.test(path)) return [];
    if (!isOpen) return cause === 'open' ? { cause: 'exposed', path } : [];
    if (cause === 'open')
      return isListed && !page?.verdict.list.yes && sitemaps.own.length > 0
        ? { cause: 'unlisted', path }
        : [];
    if (cause === 'on-demand' && before.folder && !file) return [];
    // The earlier folder doesn't show what the project's config did to it then.
    const wasOutAlready = before.hasSitemap && !isListed && /^(netlify|vercel)\./.test(rest.file ?? '');
    return wasOutAlready ? [] : { cause, path, ...rest };
  });
  markShorterLists(changes, before, urls);

  const allowing = globFinder(
    allowed.map((glob) => [glob, glob]),
    urls,
  );
  if (before.hasSitemap && !hasSitemap && !changes.some(({ cause }) => cause === 'staging'))
    changes.push({ cause: 'no-sitemap', path: `${urls.base}sitemap.xml` });
  const isAllowed = ({ path }: Change) => allowing(path) !== undefined;
  const wide = wideLosses(
    changes.filter((change) => !isAllowed(change)),
    before,
    urls,
  );
  changes = changes.map((change) =>
    CAUSES[change.cause].weight !== 'fine' && isAllowed(change) ? { ...change, cause: 'allowed' } : change,
  );

  const isNew = (page: PageRecord) =>
    !known.has(page) &&
    (before.folder ? page.kind === 'page' && standingOf(page)[0] === 'open' : page.verdict.list.yes);
  const hasMoved = before.origin && urls.origin && before.origin !== urls.origin;
  const moved: Change[] = hasMoved
    ? [{ cause: 'origin', path: urls.base, detail: `${before.origin} is now ${urls.origin}` }]
    : [];
  return [
    ...wide,
    ...changes,
    ...moved,
    ...pages.filter(isNew).map(({ path }): Change => ({ cause: 'new', path })),
  ];
}

/** Losses that are too large to be taken on a flag's word. */
function wideLosses(changes: readonly Change[], before: Release, urls: Urls): Change[] {
  const isOut = ({ cause, endsHidden }: Change) =>
    cause === 'flag' || endsHidden || (CAUSES[cause].weight === 'loss' && cause !== 'no-sitemap');
  const byTarget = groupWhereKeyed(changes, ({ cause, detail, endsHidden }) =>
    cause === 'redirected' && !endsHidden ? detail : undefined,
  );
  const merged = byTarget
    .values()
    .reduce((most, { length }) => (length > 1 ? Math.max(most, length) : most), 0);
  const out = changes.filter(isOut);
  const open = before.pages.filter(({ isOpen }) => isOpen).length;
  const passing = out.filter(({ cause }) => CAUSES[cause].weight === 'fine');
  const home = passing.find(({ path }) => urls.isHome(path));
  // Losses that fail the run by themselves need no second word.
  const isMost = out.length + merged > open / 2 && merged + passing.length > 0;
  const detail = `${out.length + merged} of ${open} open pages are hidden, gone or sent to one page`;
  return [
    ...(home ? [{ ...home, cause: 'home' as const }] : []),
    ...(isMost ? [{ cause: 'most' as const, path: urls.base, detail }] : []),
  ];
}

/** `/blog/page/7/` is gone, all after it too, and `/blog/` stands. Numbered posts have a first, and lists don't. */
function markShorterLists(changes: readonly Change[], before: Release, urls: Urls): void {
  const gone = new Map(
    changes.filter(({ cause }) => cause === 'gone').map((change) => [urls.keyOf(change.path), change]),
  );
  if (gone.size === 0) return;
  const keys = new Set(before.pages.map(({ path }) => urls.keyOf(path)));
  const numbered = [...keys].flatMap((key) => {
    const [, list = '', word = '', number] =
      /^(.*?)(\/(?:page|p|seite|pagina)[/-]?|\/)(\d{1,4})$/.exec(key) ?? [];
    return number ? { key, list: list || '/', word, number: Number(number) } : [];
  });
  for (const series of Map.groupBy(numbered, ({ list, word }) => list + word).values()) {
    series.sort((a, b) => a.number - b.number);
    const { list = '', word, number: first = 0 } = series[0] ?? {};
    const isWhole = series.every(({ number }, index) => number === first + index);
    const stands = keys.has(list) ? !gone.has(list) : word !== '/' && !gone.has(series[0]?.key ?? '');
    if (!isWhole || !stands || !(first === 2 || (first === 1 && word !== '/'))) continue;
    const tail = series.slice(series.findLastIndex(({ key }) => !gone.has(key)) + 1);
    // Where bare numbers are most of the site, they are its content.
    if (word === '/' && tail.length > keys.size / 2) continue;
    for (const { key } of tail) Object.assign(gone.get(key) ?? {}, { cause: 'shorter-list' });
  }
}
