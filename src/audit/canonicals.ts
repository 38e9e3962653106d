// Canonical links that take a page out of search, and put no other in its place.

import { groupWhereKeyed } from '../common/maps.js';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { routeFinder } from '../model/find-page.js';
import { contentOf } from '../model/pages/content.js';
import type { PageRecord } from '../model/site-model.js';
import { standingOf } from '../model/standing.js';
import { MANY } from './accidents.js';
import { type Audited, pathsOf } from './check.js';
import { Roles } from './roles.js';

const placeOf = ([first]: readonly PageRecord[]) => ({ file: first?.source });
const otherwiseOpen = ({ pages }: Audited) =>
  pages.filter((page) => page.kind === 'page' && /^(open|canonical)$/.test(standingOf(page)[0]));

/** The origin that the site's own pages name, where `site` is not known. */
function ownOrigin(site: Audited): string | undefined {
  if (site.urls.origin) return site.urls.origin;
  const named = site.pages.find(
    ({ facts, leadsAway, path }) =>
      (!leadsAway || path === site.urls.base) && URL.canParse(facts?.canonical ?? ''),
  );
  return URL.parse(named?.facts?.canonical ?? '')?.origin;
}

/** The other origin that most pages name as their canonical. A few articles may well stand elsewhere first. */
export function canonicalOrigin(site: Audited): [origin: string, pages: PageRecord[]] | undefined {
  const { urls, sitemaps } = site;
  const pages = urls.origin ? otherwiseOpen(site) : [];
  const byOrigin = groupWhereKeyed(pages, ({ leadsTo, leadsAway }) => {
    const url = leadsTo && !(sitemaps.ours && leadsAway === 'canonical-other-host') && new URL(leadsTo);
    return url && url.origin !== urls.origin ? url.origin : undefined;
  });

  const isMirror = ({ path, leadsTo = '' }: PageRecord) =>
    leadsTo.replace(/\/$/, '').endsWith(path.replace(/\/$/, ''));
  return [...byOrigin].find(
    ([, alike]) =>
      alike.some(({ path }) => urls.isHome(path)) ||
      (alike.length > pages.length / 2 && (alike.every(isMirror) || alike.length >= pages.length * 0.8)),
  );
}

export function* canonicalLinks(site: Audited): Generator<Diagnostic> {
  const pages = otherwiseOpen(site);
  const doubled = pages.filter(({ hasTwoCanonicals }) => hasTwoCanonicals);
  if (doubled.length > 0) yield diagnose('canonical-conflict', placeOf(doubled), pathsOf(doubled));

  const pointing = pages.filter(({ leadsAway }) => leadsAway === 'canonical-elsewhere');
  if (pointing.length === 0) return;
  const roles = new Roles(site);
  const origins = [ownOrigin(site), site.urls.resolve('/')?.origin];
  const pathOf = ({ leadsTo = '' }: PageRecord) =>
    site.urls.origin || origins.includes(URL.parse(leadsTo)?.origin)
      ? site.urls.pathOfLink(leadsTo)
      : undefined;
  const routeAt = routeFinder(site.routes);
  const lacksBase = ({ path, leadsTo = '' }: PageRecord) =>
    roles.find(site.urls.base + leadsTo.replace(`${site.urls.origin}/`, ''))?.path === path;
  const faultOf = (page: PageRecord): string | undefined => {
    const seen = new Set<PageRecord>();
    for (let current = page; !seen.has(current) && seen.size < 10;) {
      seen.add(current);
      const path = pathOf(current);
      if (path === undefined) return lacksBase(current) ? 'lies outside the base' : undefined;
      const target = roles.find(path);
      if (!target) return routeAt(site.urls.keyOf(path)) ? undefined : 'is not built';
      if (target === current) return undefined;
      const [standing] = standingOf(target);
      // The further pages of a hidden list, and the copies of a hidden page, are rightly out with it.
      const isPartOfHidden =
        /^(flag|noindex|blocked)$/.test(standing) && `${roles.stemOf(page)}` === `${roles.stemOf(target)}`;
      if (standing !== 'canonical') return isPartOfHidden ? undefined : FAULTS[standing];
      current = target;
    }
    return 'points back';
  };
  const faults = new Map(pointing.map((page) => [page, faultOf(page)]));
  for (const [fault, alike] of groupWhereKeyed(pointing, (page) => faults.get(page)))
    yield diagnose(
      'canonical-target',
      placeOf(alike),
      pathsOf(alike),
      pathOf(alike[0] as PageRecord) ?? alike[0]?.leadsTo ?? '',
      fault,
    );

  const byTarget = groupWhereKeyed(pointing, (page) =>
    faults.get(page) ? undefined : roles.find(pathOf(page)),
  );
  for (const [target, alike] of byTarget) {
    const least = alike.some(({ path }) => site.urls.isHome(path)) ? 1 : MANY;
    const unrelated = alike.length < least ? [] : unrelatedTo(target, { pages: alike, least }, roles, site);
    if (unrelated.length > 0)
      yield diagnose('canonical-shared', placeOf(unrelated), pathsOf(unrelated), target.path);
  }
}

const FAULTS: Record<string, string | undefined> = {
  flag: 'is hidden by a flag',
  noindex: 'is noindex',
  blocked: 'is blocked',
  redirect: 'is a redirect',
  none: 'is no page',
};

/** Those that are neither copies of the target nor further pages of a list. */
function unrelatedTo(
  target: PageRecord,
  { pages, least }: { pages: PageRecord[]; least: number },
  roles: Roles,
  { folder }: Audited,
): PageRecord[] {
  const name = roles.stemOf(target).at(-1);
  const isNamedAlike = (page: PageRecord) => {
    const stem = roles.stemOf(page);
    return stem.at(-1)?.replace(/[-_](page)?\d+$/, '') === name || stem.at(-1) === name;
  };
  const others = pages.filter((page) => !isNamedAlike(page) && !roles.isAsideByName(page));
  if (others.length < least) return [];
  const original = contentOf(folder, target.file);
  // A layout may give every page the home page's title.
  const hasOwnTitle = !!original.title && original.title !== contentOf(folder, 'index.html').title;
  const isAlike = (page: PageRecord) => {
    const { title, text } = contentOf(folder, page.file);
    return (
      (!!text && text === original.text) || (hasOwnTitle && title === original.title) || roles.isList(page)
    );
  };
  return roles.countContent(others, isAlike) >= least ? others : [];
}
