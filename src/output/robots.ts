import { CrawlmarkError, diagnose } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import { saysNoindex } from '../flags/directives.js';
import { addressesOf, type Page } from '../pages/page.js';
import { toText } from '../robots-txt/bytes.js';
import { chooseRouteRules, chooseRules, type PageRule } from '../robots-txt/choose.js';
import { type Additions, joinRobotsTxt } from '../robots-txt/join.js';
import { isUtf16 } from '../robots-txt/lint.js';
import { literalPrefix, Matcher, RuleSet } from '../robots-txt/match.js';
import { OpenAddresses } from '../robots-txt/open-addresses.js';
import { optionGroups } from '../robots-txt/option-groups.js';
import { removeOurBlocks } from '../robots-txt/our-lines.js';
import { MAX_BYTES, parse, type RobotsFile } from '../robots-txt/parse.js';
import { reportDefeatedOptions, reportOutrankedRules, reportSiteRules } from './robots-conflicts.js';
import type { Plan } from './site.js';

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
  const atRoot = removeOurBlocks(current ?? '');
  // Where the host nests the site in its base, it has copied the site's file in there too.
  const own = parse(atRoot || (site.originRoot ? removeOurBlocks(site.folder.read('robots.txt') ?? '') : ''));
  const groups = options.robotsTxt ? optionGroups(options.robotsTxt) : [];
  const withOptions =
    groups.length > 0 ? parse(joinRobotsTxt(own.bytes, { groups, pageRules: [], sitemaps: [] })) : own;
  return { file, current, own, withOptions, matcher: new Matcher(withOptions) };
}

export function writeRobotsTxt(
  plan: Plan,
  rules: SiteRules,
  sitemapFiles: readonly string[],
  sitemapUrl?: string,
): void {
  const { site, options, diagnostics } = plan;
  const { file, current, own } = rules;
  const blocked = plan.pages.filter(({ verdict }) => verdict.disallowedBy);
  if (!options.robotsTxt) {
    const lost = blocked.filter(({ verdict }) => !saysNoindex(verdict.robots));
    if (lost.length > 0)
      diagnostics.push(
        diagnose(
          'disallow-off',
          {},
          lost.map(({ path }) => path),
        ),
      );
    if (current && !own.bytes) site.folder.remove(file);
    else if (current && current !== own.bytes) site.folder.write(file, own.bytes);
    return;
  }
  if (isUtf16(own.bytes))
    throw new CrawlmarkError([diagnose('robots-is-utf16', { file: site.sourceOf('robots.txt') })]);

  const additions: Additions = {
    pageRules: pageRules(plan, blocked, rules, sitemapFiles),
    groups: optionGroups(options.robotsTxt),
    sitemaps: [sitemapUrl ?? [], options.robotsTxt.sitemaps.map((url) => new URL(url).href)].flat(),
  };
  const joined = joinRobotsTxt(own.bytes, additions);
  if (joined.length > MAX_BYTES)
    throw new CrawlmarkError([diagnose('robots-too-large', { file: 'robots.txt' }, joined.length)]);
  if (site.joinOnDemand) site.joinOnDemand(additions);
  else if (joined !== current) site.folder.write(file, joined);
  plan.written.push(`robots.txt (${count(additions.pageRules.length, 'rule')} for flagged pages)`);

  reportSiteRules(plan, rules);
  reportDefeatedOptions(plan, rules, additions.groups);
  reportOutrankedRules(plan, rules, blocked, joined);
  if (
    site.urls.base !== '/' &&
    site.originRoot === undefined &&
    (additions.pageRules.length > 0 || sitemapUrl)
  ) {
    const lines = toText(joinRobotsTxt('', additions))
      .split('\n')
      .filter((line) => /^(User-agent|Allow|Disallow|Sitemap)/.test(line));
    const shown =
      lines.length > 30 ? [...lines.slice(0, 30), '… the rest is in the built robots.txt'] : lines;
    diagnostics.push(diagnose('robots-not-at-root', {}, site.urls.base, shown.join('\n')));
  }
}

function pageRules(
  plan: Plan,
  blocked: Page[],
  { withOptions }: SiteRules,
  sitemapFiles: readonly string[],
): PageRule[] {
  const { urls } = plan.site;
  const blockedRoutes = plan.routes.filter(({ verdict }) => verdict.disallowedBy);
  const unnamed = new Set(blockedRoutes.map(({ file }) => file));
  if (blocked.length === 0 && blockedRoutes.length === 0) return [];

  // With robots.txt among the open files, no rule can be the bare root of the site.
  const addresses = ['/robots.txt', ...['robots.txt', ...sitemapFiles].map((file) => urls.fileAddress(file))];
  for (const page of plan.pages) if (!page.verdict.disallowedBy) addresses.push(...addressesOf(page, urls));
  const openRoutes = plan.routes.filter(({ verdict }) => !verdict.disallowedBy);
  const open = new OpenAddresses(
    addresses,
    openRoutes.map(({ pattern }) => literalPrefix(pattern)),
  );

  const allows = new RuleSet(withOptions.groups.flatMap(({ rules }) => rules.filter(({ allow }) => allow)));
  const targets = blocked.map((page) => ({
    flag: page.verdict.disallowedBy ?? '',
    addresses: addressesOf(page, urls),
  }));
  const chosen = chooseRules(targets, open, (address) => allows.match(address)?.pattern.length ?? 0);
  for (const { pattern, file, verdict } of blockedRoutes) {
    const rules =
      literalPrefix(pattern) !== urls.base && chooseRouteRules(pattern, verdict.disallowedBy ?? '', open);
    if (!rules) continue;
    chosen.push(...rules);
    unnamed.delete(file);
  }

  if (unnamed.size > 0) plan.diagnostics.push(diagnose('on-demand-unnamed', {}, [...unnamed]));
  for (const { path, sourceFile } of blocked) {
    if (path.includes('%2A')) plan.diagnostics.push(diagnose('star-in-path', { file: sourceFile ?? path }));
  }
  return chosen;
}
