import { CrawlmarkError, diagnose } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import { saysNoindex } from '../flags/directives.js';
import type { Page } from '../pages/page.js';
import { toText } from '../robots-txt/bytes.js';
import { type Additions, joinRobotsTxt } from '../robots-txt/join.js';
import { isUtf16 } from '../robots-txt/lint.js';
import { Matcher } from '../robots-txt/match.js';
import { optionGroups } from '../robots-txt/option-groups.js';
import { removeOurBlocks } from '../robots-txt/our-lines.js';
import { MAX_BYTES, parse, type RobotsFile } from '../robots-txt/parse.js';
import { pageRules } from './page-rules.js';
import { reportOptionGroups, reportOutrankedRules, reportSiteRules } from './robots-conflicts.js';
import type { Plan } from './site.js';
import type { Sitemaps } from './sitemap.js';

/** The robots.txt that the site would have with no page flagged. */
export interface SiteRules {
  /** Where it is written. */
  file: string;
  /** What is there now, our earlier lines included. */
  current: string | undefined;
  /** The site's own lines. */
  own: RobotsFile;
  /** Those, and the groups from the options. */
  withOptions: RobotsFile;
  matcher: Matcher;
}

export function readSiteRules({ site, options }: Plan): SiteRules {
  const file = `${site.originRoot ?? ''}robots.txt`;
  const current = site.folder.read(file);
  const ownLines = (bytes = '') => removeOurBlocks(bytes, site.sourceOf('robots.txt'));
  // Where the host nests the site in its base, it has copied the site's file in there too.
  const own = parse(ownLines(current) || (site.originRoot ? ownLines(site.folder.read('robots.txt')) : ''));
  const groups = options.robotsTxt ? optionGroups(options.robotsTxt) : [];
  const withOptions =
    groups.length > 0 ? parse(joinRobotsTxt(own.bytes, { groups, pageRules: [], sitemaps: [] })) : own;
  return { file, current, own, withOptions, matcher: new Matcher(withOptions) };
}

export function writeRobotsTxt(plan: Plan, rules: SiteRules, sitemaps: Sitemaps): void {
  const { site, options } = plan;
  const { urls } = site;
  const blocked = plan.pages.filter(({ verdict }) => verdict.disallowedBy);
  if (!options.robotsTxt) {
    withdraw(plan, rules, blocked);
    return;
  }
  if (isUtf16(rules.own.bytes))
    throw new CrawlmarkError([diagnose('robots-is-utf16', { file: site.sourceOf('robots.txt') })]);

  const main = sitemaps.main && urls.origin ? [urls.origin + urls.fileAddress(sitemaps.main)] : [];
  const additions: Additions = {
    pageRules: pageRules(plan, blocked, rules.withOptions, sitemaps.files),
    groups: optionGroups(options.robotsTxt),
    sitemaps: [...main, ...options.robotsTxt.sitemaps.map((url) => new URL(url).href)],
  };
  const joined = joinRobotsTxt(rules.own.bytes, additions);
  if (joined.length > MAX_BYTES)
    throw new CrawlmarkError([diagnose('robots-too-large', { file: 'robots.txt' }, joined.length)]);
  if (site.joinOnDemand) site.joinOnDemand(additions);
  else if (joined !== rules.current) site.folder.write(rules.file, joined);
  plan.written.push(`robots.txt (${count(additions.pageRules.length, 'rule')} for flagged pages)`);

  reportSiteRules(plan, rules);
  reportOptionGroups(plan, rules, additions.groups);
  reportOutrankedRules(plan, rules, blocked, joined);
  if (urls.base !== '/' && site.originRoot === undefined) reportLinesForRoot(plan, additions);
}

/** With `robotsTxt: false`, only the lines of an earlier run go. */
function withdraw(
  { site, diagnostics }: Plan,
  { file, current, own }: SiteRules,
  blocked: readonly Page[],
): void {
  const lost = blocked.filter(({ verdict }) => !saysNoindex(verdict.robots)).map(({ path }) => path);
  if (lost.length > 0) diagnostics.push(diagnose('disallow-off', {}, lost));
  if (current && !own.bytes) site.folder.remove(file);
  else if (current && current !== own.bytes) site.folder.write(file, own.bytes);
}

const MOST_LINES_SHOWN = 30;

function reportLinesForRoot({ site, diagnostics }: Plan, additions: Additions): void {
  const lines = toText(joinRobotsTxt('', additions)).match(/^[^#\n].*/gm) ?? [];
  if (lines.join() === 'User-agent: *,Disallow:') return;
  if (lines.length > MOST_LINES_SHOWN)
    lines.splice(MOST_LINES_SHOWN, Infinity, '… the rest is in the built robots.txt');
  diagnostics.push(diagnose('robots-not-at-root', {}, site.urls.base, lines.join('\n')));
}
