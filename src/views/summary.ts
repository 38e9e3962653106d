import { count, firstFew, printable } from '../diagnostics/wording.js';
import { mergeDirectives, saysNoindex } from '../flags/directives.js';
import type { ListName } from '../flags/table.js';
import type { Intent } from '../model/intent.js';
import { countByReason, inWords, LIST_WORDS } from '../model/reasons.js';
import type { PageRecord, SiteModel } from '../model/site-model.js';

const MOST_SOURCES = 12;

export const STAGING_NOTE = 'staging is on: every page is "noindex, nofollow", and there is no sitemap.';

/** A flagged source, and the pages that it reached and that came out the same. */
export interface Outcome {
  source: string;
  flags: string[];
  /** The rules that it put in the robots tag, or in the header. */
  robots: string;
  disallowed: boolean;
  listed: boolean;
  /** The other lists that it keeps them out of. */
  left: ListName[];
  paths: string[];
}

export function outcomesOf({ pages, routes }: SiteModel): Outcome[] {
  const outcomes = new Map<string, Outcome>();
  const add = (
    path: string,
    { origins }: Intent,
    { takesRules = true, isBlocked = false, listed = false, left = [] as ListName[] },
  ) => {
    for (const [source, own] of Map.groupBy(origins, ({ file }) => file)) {
      const outcome: Outcome = {
        source,
        flags: [...new Set(own.map(({ flag }) => flag))],
        robots: takesRules ? mergeDirectives(own.flatMap(({ robots }) => robots)).join(', ') : '',
        disallowed: isBlocked && own.some(({ disallows }) => disallows),
        listed,
        left: left.filter((list) => own.some(({ leaves }) => leaves.includes(list))),
        paths: [],
      };
      if (takesRules || outcome.disallowed)
        outcomes.getOrInsert(JSON.stringify(outcome), outcome).paths.push(path);
    }
  };
  for (const { kind, file, path, intent, verdict, isTagged, hasHeader, left } of pages.filter(
    ({ intent }) => intent.origins.length > 0,
  ))
    add(path, intent, {
      takesRules: kind === 'file' ? !!hasHeader : !!(file || isTagged) || intent.robots.length === 0,
      isBlocked: !verdict.crawl.yes,
      listed: verdict.list.yes,
      left,
    });
  for (const { pattern, intent, isBlocked } of routes) add(pattern, intent, { isBlocked });
  return [...outcomes.keys()].sort().flatMap((key) => outcomes.get(key) ?? []);
}

/** Every page, in one line. */
function accountOf({ pages, sitemaps }: SiteModel): string {
  const all = pages.filter(isAccounted).map(({ verdict }) => verdict.list);
  const out = all.filter(({ yes, reason }) => !yes && reason !== 'no-sitemap').map(({ reason }) => reason);
  const kept = `${all.length - out.length} ${sitemaps.maker === 'nobody' ? 'open' : 'listed'}`;
  return `${count(all.length, 'page')}: ${kept}${out.length > 0 ? `, ${out.length} out (${countByReason(out)})` : ''}.`;
}

const isAccounted = ({ kind, verdict }: PageRecord) => kind !== 'file' || verdict.list.yes;

/** For `--json`: every page with its reasons, and what was taken out of the site's own sitemaps and lists. */
export function detailsOf({ pages, sitemaps, lists }: SiteModel) {
  const pruned = sitemaps.own.filter(({ fate, isIndex }) => !isIndex && /^(pruned|removed)$/.test(fate));
  return {
    pages: pages
      .filter((page) => isAccounted(page) || page.intent.origins.length > 0)
      .map(({ path, file, source, left, verdict: { crawl, index, list } }) => ({
        path,
        file,
        source,
        crawl,
        index,
        sitemap: list,
        left,
      })),
    cut: lists.flatMap(({ file, cut }) => cut.map((path) => ({ file, path }))),
    takenOut: pruned.flatMap(({ file, items }) =>
      items.flatMap(({ loc, barredBy }) => (barredBy ? { sitemap: file, url: loc, reason: barredBy } : [])),
    ),
  };
}

/** `written` has a phrase for each file that the outputs wrote. */
export function summarize(
  model: SiteModel,
  outcomes: readonly Outcome[],
  written: readonly string[],
): string {
  const flagged = new Set(outcomes.flatMap(({ paths }) => paths)).size;
  const hasSitemap = model.sitemaps.maker !== 'nobody';
  const lines = [flagged > 0 ? `${count(flagged, 'URL')} flagged:` : 'No page is flagged.'];
  for (const { source, flags, paths, robots, disallowed, listed, left } of outcomes.slice(0, MOST_SOURCES)) {
    const outOf = [
      ...(hasSitemap && !listed ? ['the sitemap'] : []),
      ...left.map((list) => LIST_WORDS[list]),
    ];
    const done = [
      robots && `robots "${robots}"`,
      disallowed && 'Disallow',
      outOf.length > 0 && `out of ${inWords(outOf)}`,
    ];
    lines.push(
      `${source} (${flags.join(', ')}) → ${firstFew(paths, 3)}`,
      `  ${done.filter(Boolean).join(', ') || 'no change'}`,
    );
  }
  if (outcomes.length > MOST_SOURCES)
    lines.push(`… and ${count(outcomes.length - MOST_SOURCES, 'more source')}`);
  if (model.droppedTwins.length > 0)
    lines.push(`Left out the Markdown of hidden pages: ${firstFew(model.droppedTwins)}.`);
  lines.push(accountOf(model));
  if (model.staging) lines.push(STAGING_NOTE);
  else if (
    model.robotsTxt.additions &&
    outcomes.some(({ robots, disallowed }) => !disallowed && saysNoindex(robots.split(', ')))
  )
    lines.push('A noindex page is left crawlable, so that its tag is read. disallow: true blocks it.');
  if (written.length > 0) lines.push(`Wrote ${firstFew(written)}.`);
  return lines.map(printable).join('\n  ');
}
