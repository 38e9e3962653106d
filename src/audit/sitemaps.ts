import { toText } from '../common/bytes.js';
import { groupWhereKeyed } from '../common/maps.js';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { placeOfLine } from '../formats/robots-txt/lint.js';
import { sitemapLines } from '../formats/robots-txt/parse.js';
import { routeFinder } from '../model/find-page.js';
import { countByReason, LIST_REASONS } from '../model/reasons.js';
import { steeringFiles } from '../model/sitemaps/names.js';
import { standingOf } from '../model/standing.js';
import { MANY } from './accidents.js';
import { type Audited, pathsOf } from './check.js';
import { Roles } from './roles.js';

/** What a run could not list. */
export function* ourSitemap({ sitemaps, pages, urls, staging }: Audited): Generator<Diagnostic> {
  const documents = pages.filter(
    ({ kind, verdict }) => kind !== 'file' && verdict.list.reason !== 'no-document',
  );
  const unasked = documents.filter(
    (page) => !/^(none|redirect)$/.test(standingOf(page)[0]) && page.verdict.list.reason !== 'flag',
  );
  const isPrivate = unasked.length === 0 && documents.some(({ verdict }) => verdict.list.reason === 'flag');
  for (const { source, fate } of sitemaps.own) {
    if (fate === 'spared' || (fate === 'removed' && !staging && !isPrivate))
      yield diagnose('sitemap-all-excluded', { file: source }, fate === 'spared');
  }
  if (!sitemaps.ours) return;
  const byReason = Map.groupBy(documents, ({ verdict }) => verdict.list.reason);
  const astray = byReason.get('canonical-other-host');
  if (astray) yield diagnose('canonical-other-host', {}, pathsOf(astray), urls.origin ?? '');
  for (const { source } of byReason.get('url-too-long') ?? [])
    yield diagnose('sitemap-url-too-long', { file: source });
  if (sitemaps.ours.parts.length > 0 || isPrivate) return;
  yield diagnose(
    'sitemap-empty',
    {},
    countByReason(documents.map(({ verdict }) => verdict.list.reason)) || 'the build has made none',
  );
}

/** Tells whether nothing will answer at a sitemap's address. One in a folder that this build lacks is another application's. */
function missingFinder(site: Audited): (link: string) => boolean {
  const { urls, folder, pages, routes } = site;
  const served = new Set([
    ...steeringFiles(site, urls),
    ...pages.filter(({ file }) => !file).map(({ path }) => path),
  ]);
  const routeAt = routeFinder(routes);
  const folders = new Set(folder.files.map((file) => file.slice(0, file.indexOf('/') + 1)));
  return (link) => {
    const file = urls.fileAt(link);
    if (!file || folder.has(file) || served.has(urls.fileAddress(file))) return false;
    return folders.has(file.slice(0, file.indexOf('/') + 1)) && !routeAt(`/${file}`);
  };
}

export function* sitemapContents(site: Audited): Generator<Diagnostic> {
  const { kind, sitemaps, urls } = site;
  const held = sitemaps.own.filter(({ fate }) => kind === 'published' || !/^(untouched|removed)$/.test(fate));
  const indexes = new Set(sitemaps.own.filter(({ isIndex }) => isIndex).map(({ file }) => file));
  const isMissing = indexes.size > 0 ? missingFinder(site) : () => false;
  for (const { source: file, problem, items, isIndex } of held) {
    if (problem)
      yield diagnose(
        problem.isOneValue ? 'sitemap-value-invalid' : 'sitemap-invalid',
        { file, line: problem.line },
        problem.text,
      );
    for (const { loc, line, path = '' } of isIndex ? items : []) {
      if (isMissing(loc)) yield diagnose('sitemap-missing', { file, line }, path);
      else if (indexes.has(urls.fileAt(loc) ?? ''))
        yield diagnose('sitemap-index-nested', { file, line }, path);
    }
    // A run takes these out, and can't tell what else a server may render.
    if (isIndex || kind !== 'published') continue;
    const isRefused = problem && !problem.isOneValue;
    for (const [why, wrong] of groupWhereKeyed(
      items,
      ({ barredBy, isAbsent, isServed }) =>
        barredBy ?? (isAbsent && !isServed && !isRefused ? 'absent' : undefined),
    )) {
      const [paths, first] = [wrong.map(({ path = '' }) => path), { file, line: wrong[0]?.line }];
      if (why === 'absent') yield diagnose('sitemap-lists-absent', first, paths);
      else yield diagnose('sitemap-lists-excluded', first, LIST_REASONS[why], paths);
    }
  }
}

export function* unlistedPages(site: Audited): Generator<Diagnostic> {
  const { kind, sitemaps, pages } = site;
  const [first] = sitemaps.own;
  if (
    !first ||
    sitemaps.own.some(({ isOurs }) => isOurs) ||
    (kind !== 'published' && first.fate === 'untouched')
  )
    return;
  const roles = new Roles(site);
  const missed = pages.filter(
    (page) =>
      page.kind === 'page' && page.verdict.list.reason === 'not-in-own-sitemap' && !roles.isAsideByName(page),
  );
  const listed = pages.filter(({ verdict }) => verdict.list.yes).length;
  const outnumber = (amount: number) => amount >= MANY && amount > listed;
  const isAside = (page: (typeof missed)[number]) => roles.isList(page) || roles.isCopyOfListed(page);
  if (outnumber(missed.length) && outnumber(roles.countContent(missed, isAside)))
    yield diagnose('sitemap-misses-pages', { file: first.source }, pathsOf(missed));
}

export function* missingSitemaps(site: Audited): Generator<Diagnostic> {
  const { kind, sitemaps, pages, rules, urls, folder, robotsTxt, staging } = site;
  // Where we write no sitemap, a later step may.
  if (kind !== 'published' && (sitemaps.maker === 'nobody' || staging || !robotsTxt.additions)) return;
  const named = sitemapLines(rules.robots);
  const isMissing = named.length > 0 ? missingFinder(site) : () => false;
  const isAllOut = !pages.some((page) => page.kind === 'page' && standingOf(page)[0] === 'open');
  for (const line of isAllOut ? [] : named) {
    const { file, text } = placeOfLine(robotsTxt.source, line);
    const number =
      kind === 'published' ? line.number : robotsTxt.own.split(/\r\n?|\n/).indexOf(line.text) + 1;
    if (isMissing(toText(line.value)))
      yield diagnose(
        'sitemap-missing',
        { file, line: number || undefined, text },
        `/${urls.fileAt(toText(line.value))}`,
      );
  }
  if (kind !== 'published') return;
  if (folder.has('sitemap.xml') && !sitemaps.own.some(({ file }) => file === 'sitemap.xml'))
    yield diagnose(
      'sitemap-invalid',
      { file: 'sitemap.xml' },
      'it holds neither a urlset nor a sitemapindex',
    );
  else if (named.length === 0 && pages.some(({ verdict }) => verdict.list.reason === 'no-sitemap'))
    yield diagnose('sitemap-missing', {}, `${urls.base}sitemap.xml`);
}
