// A site that was built for another address. That is one cause, however many files show it.
import { toText } from '../common/bytes.js';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { nearestWord } from '../diagnostics/suggest.js';
import { ourLineFinder } from '../formats/our-lines.js';
import { placeOfLine } from '../formats/robots-txt/lint.js';
import { parse, sitemapLines } from '../formats/robots-txt/parse.js';
import { steeringFiles } from '../model/sitemaps/names.js';
import { isLoopback, isSameSite } from '../model/urls.js';
import { canonicalOrigin } from './canonicals.js';
import { type Audited, pathsOf } from './check.js';

export function* otherOrigins(site: Audited): Generator<Diagnostic> {
  const [origin = '', pages] = canonicalOrigin(site) ?? [];
  const found = [
    ...inSitemaps(site),
    ...(pages
      ? [
          [
            origin,
            diagnose('canonical-other-origin', { file: pages[0]?.source }, pathsOf(pages), origin),
          ] as const,
        ]
      : []),
    ...inSitemapLine(site),
  ];
  for (const [[, first] = []] of Map.groupBy(found, ([named]) => named).values()) if (first) yield first;
}

type Finding = readonly [origin: string, Diagnostic];

function* inSitemaps({ kind, sitemaps, urls }: Audited): Generator<Finding> {
  // A run for a preview on localhost is meant so.
  const isPreview = kind !== 'published' && isLoopback(urls.origin);
  for (const { source, isIndex, isOurs, items, fate } of sitemaps.own) {
    if (isIndex || isPreview || (kind !== 'published' && fate === 'untouched')) continue;
    const local = items.find(({ loc }) => isLoopback(loc));
    const isElsewhere = ({ loc }: { loc: string }) =>
      URL.canParse(loc) && !isSameSite(new URL(loc).origin, urls.origin ?? '');
    const strays = urls.origin ? items.filter(({ path }) => !path) : [];
    // Ours may list the domains of the site's locales.
    const isLocale =
      isOurs && sitemaps.own.some((other) => !other.isIndex && other.items.some(({ path }) => path));
    const isAllStray = strays.length > 0 && strays.length === items.length && !isLocale;
    const first = isAllStray ? items[0] : (local ?? (isOurs ? undefined : strays.find(isElsewhere)));
    if (!first?.loc) continue;
    const origin = URL.parse(first.loc)?.origin ?? first.loc;
    yield [
      origin,
      isAllStray
        ? diagnose('sitemap-other-site', { file: source }, first.loc, urls.origin + urls.base)
        : diagnose('sitemap-foreign-url', { file: source, line: first.line }, origin),
    ];
  }
}

function* inSitemapLine(site: Audited): Generator<Finding> {
  const { robotsTxt, urls, sitemaps } = site;
  const isOurLine = ourLineFinder(robotsTxt.own);
  const all = sitemapLines(parse(robotsTxt.own));
  const own = all.filter(({ end }) => !isOurLine(end));
  const links = own.map(({ value }) => URL.parse(toText(value)));
  const [first] = links;
  const host = urls.origin && new URL(urls.origin).host.replace(/^www\./, '');
  if (!first || !host || links.some((url) => !url || isSameSite(url.origin, urls.origin ?? ''))) return;
  // A slip in the host has its own warning.
  if (first.host.startsWith(host) || nearestWord(first.host, [host])) return;
  // Beside a line of ours, it is wrong only if it means this very sitemap.
  const isAlone = all.length === own.length && sitemaps.named.length === 0;
  const isSameFile =
    steeringFiles(site, urls).includes(first.pathname) || /^\/sitemap.index\.xml$/.test(first.pathname);
  const isSibling = first.host.endsWith(`.${host}`) && !/^(stag|preview|dev|test|old|beta)/.test(first.host);
  if (isAlone || isLoopback(first.href) || (isSameFile && !isSibling))
    yield [
      first.origin,
      diagnose('sitemap-line-foreign', placeOfLine(robotsTxt.source, own[0]), first.origin),
    ];
}
