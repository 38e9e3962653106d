import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { mergeDirectives, splitDirectives } from '../../flags/directives.js';
import { blockFinder, type HeaderRule, headerRulesFor, parseHeaders } from '../../formats/headers.js';
import type { Context } from '../context.js';
import { intentOf, STAGING_RULES } from '../intent.js';
import { meantFiles } from '../pages/meant-files.js';
import { ANY_VALUE, type Route } from '../pages/on-demand.js';
import { PLATFORMS } from '../platforms/read.js';
import type { Serving } from '../platforms/serving.js';
import type { Page, PlatformRecord } from '../site-model.js';
import { possibleSitemapNames } from '../sitemaps/names.js';
import { belowBase } from '../sitemaps/uris.js';
import { type CoveringRule, foldRules, type HeaderSite } from './fold.js';

/** More lines than this are too many to copy from a terminal. */
const MOST_ADVISED = 10;

/** The X-Robots-Tag rules that we write. Each page learns whether a header carries its flags. */
export function decideHeaders(
  { options, urls, built, pagesOption, policy }: Context,
  { pages, routes, platform }: { pages: readonly Page[]; routes: readonly Route[]; platform: PlatformRecord },
  serving: Serving,
  problems: Diagnostic[],
): HeaderRule[] | undefined {
  const { headers: isForAll, staging } = options;
  const target = platform.headers;
  const flagged = pages.filter(({ file, intent }) => file && intent.robots.length > 0);
  const states = new Map(
    flagged.map((page) => [page, stateOf(page, serving, !target || !!target.replacesValues)]),
  );
  for (const [page, { isSent }] of states) if (isSent) page.hasHeader = true;
  if (built.kind === 'published' || !(isForAll ?? platform.name)) return undefined;

  const steering = ['robots.txt', ...possibleSitemapNames(options.sitemap, pages.length)];
  const site: HeaderSite = {
    pages,
    routes: routes.map(({ pattern }) => pattern),
    steering: [
      ...steering.map((file) => urls.fileAddress(file)),
      ...(options.sitemap ? options.sitemap.extraUrls : []).flatMap(
        (url) => urls.pathOfLink(belowBase(url, urls)) ?? [],
      ),
    ],
    // An app may have routes beside its PDFs. So unless headers were asked for, only a folder that is flagged whole folds.
    mayFold: (page, folder) =>
      !states.get(page)?.isDetached &&
      (!folder ||
        !!isForAll ||
        intentOf(pagesOption.sourcesFor(`${urls.keyOf(folder)}/${ANY_VALUE}`), policy).origins.length > 0),
    urls,
    headerOf: (page) => states.get(page)?.value ?? '',
  };
  // Staging has one rule for all; a page needs its own only for more than that.
  const general =
    staging && target
      ? [
          {
            pattern: `${urls.base}*`,
            value: STAGING_RULES.join(', '),
            pages: flagged.filter((page) => !states.get(page)?.isOutranked),
          },
        ]
      : [];
  const needy = flagged.filter(
    ({ kind, intent, hasHeader }) =>
      !hasHeader &&
      (isForAll || kind === 'file') &&
      intent.origins.length > 0 &&
      !(general.length > 0 && intent.robots.length === STAGING_RULES.length),
  );
  const meant = new Set(isForAll ? needy : meantFiles(flagged));
  const { writable = [], outranked = [] } = Object.groupBy(needy, (page) =>
    target && !states.get(page)?.isOutranked ? 'writable' : 'outranked',
  );

  const unsent = outranked.filter((page) => meant.has(page));
  if (unsent.length > 0) problems.push(linesToAdd(unsent, site, platform));

  const files = writable.filter((page) => page.kind === 'file' && meant.has(page));
  const rules = withinLimit({ general, writable, files }, site, { platform, isForAll }, problems);
  for (const page of rules.flatMap((rule) => rule.pages)) page.hasHeader = true;
  return rules.map(({ pattern, value }) => ({ pattern, value }));
}

function linesToAdd(pages: readonly Page[], site: HeaderSite, { name }: PlatformRecord): Diagnostic {
  const plain = foldRules(pages, site, false);
  const { advise } = PLATFORMS[name === 'vercel' ? 'vercel' : 'netlify'];
  const { file = '', lines = [] } =
    advise?.(plain.length > MOST_ADVISED ? foldRules(pages, site, true) : plain) ?? {};
  const paths = pages.map(({ path }) => path);
  return diagnose('headers-to-add', {}, paths, file, lines.join('\n'));
}

/** The plainest rules that the platform has room for. Failing all else, only `files`, which have no tag, get one. */
function withinLimit(
  { general, writable, files }: { general: CoveringRule[]; writable: Page[]; files: Page[] },
  site: HeaderSite,
  { platform, isForAll }: { platform: PlatformRecord; isForAll?: boolean },
  problems: Diagnostic[],
): CoveringRule[] {
  const { limit, replacesBlocks, routesFile } = platform.headers ?? {};
  const { most = Infinity, taken = 0 } = limit ?? {};
  const blockFor = blockFinder(replacesBlocks ? parseHeaders(platform.headersFile.own) : []);
  const sizeOf = (rules: CoveringRule[]) => rules.filter((rule) => !blockFor(rule)).length;
  const room = Math.max(most - taken, 0);
  let rules: CoveringRule[] = [];
  for (const some of [writable, files])
    for (const byExtension of [false, true]) {
      rules = [...general, ...foldRules(some, site, byExtension)];
      if (sizeOf(rules) > room) continue;
      if (some === files && isForAll) problems.push(diagnose('headers-partial', {}, most));
      return rules;
    }
  const place = { file: routesFile ? undefined : '_headers' };
  const found = diagnose('headers-limit', place, taken + sizeOf(rules), most, !platform.name);
  problems.push(isForAll ? found : { ...found, severity: 'warning' });
  return rules.slice(0, room);
}

/** What the site's own rules send for a flagged page, and what ours must send so that neither is lost. */
function stateOf(page: Page, serving: Serving, replacesValues: boolean) {
  const served = serving.serve(page);
  const sent = served.map(({ robots }) => robots.flatMap((rule) => headerRulesFor(rule.robots ?? '', [])));
  const own = served[0]?.robots.flatMap((rule) => splitDirectives(rule.robots ?? '')) ?? [];
  const asked = page.intent.robots;
  const covers = (rules: string[]) => {
    const merged = mergeDirectives(rules);
    return mergeDirectives([...asked, ...merged]).every((rule) => merged.includes(rule));
  };
  return {
    value: (replacesValues ? mergeDirectives([...asked, ...own]) : asked).join(', '),
    isSent: sent.length > 0 && sent.every(covers),
    // A wider rule of ours might come before the one that takes the header back.
    isDetached: served.some(({ isDetached }) => isDetached),
    isOutranked: !!serving.platform.name && served.some(({ robots }) => robots.at(-1)?.outranksOurs),
  };
}
