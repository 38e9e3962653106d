import { diagnose } from '../diagnostics/diagnostic.js';
import { addressesOf, type Page } from '../pages/page.js';
import { chooseRouteRules, chooseRules, type PageRule } from '../robots-txt/choose.js';
import { literalPrefix, RuleSet } from '../robots-txt/match.js';
import { OpenAddresses } from '../robots-txt/open-addresses.js';
import type { RobotsFile } from '../robots-txt/parse.js';
import type { Plan } from './site.js';

/** The rules that block the plan's disallowed pages and routes, and nothing else. */
export function pageRules(
  plan: Plan,
  blocked: readonly Page[],
  robots: RobotsFile,
  sitemapFiles: readonly string[],
): PageRule[] {
  const { site, options, routes, diagnostics } = plan;
  const { urls } = site;
  const blockedRoutes = routes.filter(({ verdict }) => verdict.disallowedBy);
  if (blocked.length === 0 && blockedRoutes.length === 0) return [];

  // With robots.txt among the open files, no rule can be the bare root of the site.
  // The sitemap's name stays open even if we wrote none, since a later step may.
  const steering = [
    'robots.txt',
    options.sitemap ? options.sitemap.filename : 'sitemap.xml',
    ...sitemapFiles,
  ];
  const addresses = ['/robots.txt', ...steering.map((file) => urls.fileAddress(file))];
  for (const page of plan.pages) {
    if (page.verdict.disallowedBy) continue;
    // A prefix of `/a/` is a prefix of `/a/index.html` too. Only a route's exceptions need every spelling.
    const address = page.file === undefined || blockedRoutes.length > 0 ? '' : urls.fileAddress(page.file);
    if (address.startsWith(page.path)) addresses.push(address);
    else addresses.push(...addressesOf(page, urls));
  }
  const openRoutes = routes
    .filter(({ verdict }) => !verdict.disallowedBy)
    .map(({ pattern }) => literalPrefix(pattern));
  const open = new OpenAddresses(addresses, openRoutes);

  const allows = new RuleSet(robots.groups.flatMap(({ rules }) => rules.filter(({ allow }) => allow)));
  const targets = blocked.map((page) => ({
    flag: page.verdict.disallowedBy ?? '',
    addresses: addressesOf(page, urls),
  }));
  const chosen = chooseRules(targets, open, (address) => allows.match(address)?.pattern.length ?? 0);
  const unnamed: string[] = [];
  for (const route of blockedRoutes) {
    const hasPrefix = literalPrefix(route.pattern) !== urls.base;
    const rules = hasPrefix
      ? chooseRouteRules(route.pattern, route.verdict.disallowedBy ?? '', open)
      : undefined;
    chosen.push(...(rules ?? []));
    if (rules) continue;
    unnamed.push(route.file);
    route.verdict = { ...route.verdict, disallowedBy: undefined };
  }

  if (unnamed.length > 0) diagnostics.push(diagnose('on-demand-unnamed', {}, unnamed));
  for (const { path, sourceFile } of blocked) {
    if (path.includes('%2A')) diagnostics.push(diagnose('star-in-path', { file: sourceFile ?? path }));
  }
  return chosen;
}
