import { decodePath } from '../common/decode-path.js';
import { CrawlmarkError, diagnose } from '../diagnostics/diagnostic.js';
import { removeOurBlocks } from '../formats/our-lines.js';
import { chooseRouteRules, chooseRules, type PageRule } from '../formats/robots-txt/choose.js';
import { joinRobotsTxt } from '../formats/robots-txt/join.js';
import { isUtf16 } from '../formats/robots-txt/lint.js';
import { literalPrefix, RuleSet } from '../formats/robots-txt/match.js';
import { OpenAddresses } from '../formats/robots-txt/open-addresses.js';
import { optionGroups } from '../formats/robots-txt/option-groups.js';
import { parse } from '../formats/robots-txt/parse.js';
import type { Context } from './context.js';
import { routeFinder } from './find-page.js';
import { disallowOrigin } from './intent.js';
import type { Route } from './pages/on-demand.js';
import type { Page, PlatformRecord, RobotsTxtRecord, RouteRecord } from './site-model.js';
import { possibleSitemapNames } from './sitemaps/names.js';
import { encodePath, isIndexFile, pageKey, twinOf, type Urls } from './urls.js';

interface Site {
  pages: readonly Page[];
  routes: readonly Route[];
  platform: PlatformRecord;
}

/** The site's own robots.txt, and the rules that block its disallowed pages and routes, and nothing else. */
export function decideRobotsTxt(
  context: Context,
  site: Site,
): { robotsTxt: RobotsTxtRecord; routes: RouteRecord[] } {
  const { routes } = site;
  const { options, built } = context;
  const record = readRobotsTxt(context);
  if (!options.robotsTxt || built.kind === 'published')
    return { robotsTxt: record, routes: routes.map((route) => ({ ...route, isBlocked: false })) };
  if (isUtf16(record.own)) throw new CrawlmarkError([diagnose('robots-is-utf16', { file: record.source })]);

  const groups = optionGroups(options.robotsTxt);
  const siteRules = [...parse(record.own).groups, ...groups].flatMap(({ rules }) => rules);
  const pages = site.pages.filter((page) => !isOnlyVisited(page));
  const chosen = chooseAll(context, { ...site, pages }, new RuleSet(siteRules.filter(({ allow }) => allow)));
  const additions = { pageRules: chosen.rules, groups, sitemaps: [] };
  return {
    robotsTxt: { ...record, additions, text: joinRobotsTxt(record.own, additions) },
    routes: routes.map((route) => ({ ...route, isBlocked: chosen.blockedRoutes.has(route) })),
  };
}

function readRobotsTxt({ built, folder, urls, sourceOf }: Context): RobotsTxtRecord {
  const { originRoot, onDemand = [], kind } = built;
  const [file, source] = [`${originRoot ?? ''}robots.txt`, sourceOf('robots.txt')];
  const ownLines = (name: string) => {
    const text = folder.read(name) ?? '';
    return kind === 'published' ? text : removeOurBlocks(text, source);
  };
  // Where the host nests the site in its base, it has copied the site's file in there too.
  const own = ownLines(file) || ownLines('robots.txt');
  const isOnDemand = onDemand.some(({ pattern }) => pattern === '/robots.txt');
  return {
    file,
    source,
    own,
    text: own,
    isOnDemand,
    isAtRoot: urls.base === '/' || originRoot !== undefined,
  };
}

/** A page that only a dev server has met is one that no build can name. */
const isOnlyVisited = ({ kind, file }: Page) => kind === 'on-demand' && !!file;

const flagOf = (page: Page | Route) =>
  'sharesAddress' in page ? undefined : disallowOrigin(page.intent)?.flag;

/** One robots.txt serves every domain, so a page gets no rule if another domain may have an open one at its path. */
function markSharedAddresses({ pages, routes }: Site, { urls, urlStyle }: Context): void {
  const folders = Object.keys(urlStyle.domains ?? {});
  if (folders.length === 0) return;
  const byKey = new Map(pages.map((page) => [urls.keyOf(page.path), page]));
  const routeAt = routeFinder(routes);
  const shared = pages.filter(flagOf).filter(({ path }) => {
    const key = urls.keyOf(urls.addressOf(path));
    return [key, ...folders.map((folder) => pageKey(folder + key))].some((other) => {
      const rival = byKey.get(other) ?? routeAt(other);
      return rival && !flagOf(rival);
    });
  });
  for (const page of shared) page.sharesAddress = true;
}

function chooseAll(context: Context, site: Site, allows: RuleSet) {
  const { pages, routes, platform } = site;
  const { urls, options, urlStyle, folder } = context;
  markSharedAddresses(site, context);
  const blockedRoutes = new Set<Route>();
  if (!pages.some(flagOf) && !routes.some(flagOf)) return { rules: [], blockedRoutes };

  // With robots.txt among the open files, no rule can be the bare root of the site.
  const steering = ['robots.txt', ...possibleSitemapNames(options.sitemap, pages.length)];
  const open = new OpenAddresses(
    ['/robots.txt', ...steering.map((file) => urls.fileAddress(file))].concat(
      pages.flatMap((page) => (flagOf(page) ? [] : addressesOf(page, urls))),
    ),
    routes.filter((route) => !flagOf(route)).map(({ pattern }) => literalPrefix(urls.addressOf(pattern))),
  );
  const answersBare = urlStyle.answersWithoutSlash || platform.spelling.folder?.includes('bare');
  /** A folder's address with no slash, if it answers there too and no other file does. */
  const withoutSlash = ({ file = '', path }: Page) =>
    answersBare && isIndexFile(file) && /.\/$/.test(path) && !folder.has(twinOf(file))
      ? [path.slice(0, -1)]
      : [];
  const targets = pages.flatMap((page) => {
    const flag = flagOf(page);
    return flag ? { flag, addresses: [...withoutSlash(page), ...addressesOf(page, urls)] } : [];
  });
  const ofPages = chooseRules(targets, open, (address) => allows.match(address)?.pattern.length ?? 0);
  const rules: PageRule[] = [];
  for (const route of routes) {
    const flag = flagOf(route);
    const pattern = urls.addressOf(route.pattern);
    const ofRoute = flag && literalPrefix(pattern) !== urls.base && chooseRouteRules(pattern, flag, open);
    if (!ofRoute) continue;
    rules.push(...ofRoute);
    blockedRoutes.add(route);
  }
  const isCovered = ({ pattern }: PageRule) =>
    rules.some(
      (rule) => pattern === rule.pattern || (pattern.startsWith(rule.pattern) && !allows.match(pattern)),
    );
  return { rules: ofPages.filter((rule) => !isCovered(rule)).concat(rules), blockedRoutes };
}

/** Every address at which the page answers, with its file's address last. */
function addressesOf({ file, path }: Page, urls: Urls): string[] {
  if (file === undefined) {
    const address = urls.addressOf(path);
    return address === '/' ? [address] : [address.replace(/\/$/, ''), address.replace(/\/?$/, '/')];
  }
  const addresses = urls.addresses(file);
  // A platform that escapes more than we do may answer at both encodings.
  const others = new Set([path, path.includes('%') ? encodePath(decodePath(path)) : path]);
  return [...others.difference(new Set(addresses)), ...addresses];
}
