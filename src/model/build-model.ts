import { deepFreeze } from '../common/maps.js';
import { type Diagnostic, diagnose, throwErrors } from '../diagnostics/diagnostic.js';
import { type Context, isElsewhere } from './context.js';
import { decideHeaders } from './headers/decide.js';
import { decideLists } from './lists/decide.js';
import { ListedSite } from './lists/listed-site.js';
import { closeTwins, flagTwins } from './lists/twins.js';
import { attributeFiles } from './pages/attribute.js';
import { builtPages } from './pages/built-pages.js';
import { onDemandPages } from './pages/on-demand.js';
import { respell } from './pages/respell.js';
import { reportUntagged } from './pages/untagged.js';
import { readPlatform } from './platforms/read.js';
import { Serving } from './platforms/serving.js';
import { decideRobotsTxt } from './robots-txt.js';
import type { SiteModel } from './site-model.js';
import { siteRulesOf } from './site-rules.js';
import { decideSitemaps } from './sitemaps/decide.js';
import { verdictOf } from './verdict.js';

/** Reads the site, and decides all that there is to decide. Errors in flags are thrown, all together. */
export async function buildModel(context: Context): Promise<SiteModel> {
  const { built, urlStyle, urls, options, pagesOption } = context;
  const problems: Diagnostic[] = [...(built.diagnostics ?? [])];
  const files = await builtPages(context, attributeFiles(context, problems), problems);
  throwErrors(problems);

  const onDemand = onDemandPages(context, files);
  const all = files.concat(onDemand.pages);
  const platform = readPlatform(context, problems);
  const serving = new Serving(platform, urls);
  respell(all, serving, context);
  flagTwins(all, context);
  const headers = decideHeaders(
    context,
    { pages: all, routes: onDemand.routes, platform },
    serving,
    problems,
  );
  const dropped = closeTwins(all, context);
  const described = all.filter((page) => !dropped.has(page));
  const { robotsTxt, routes } = decideRobotsTxt(context, {
    pages: described,
    routes: onDemand.routes,
    platform,
  });

  if (built.cannotTagOnDemand) problems.push(...reportUntagged(built, onDemand.pages, routes));

  const site = { kind: built.kind, urls: urlStyle, robotsTxt, platform, headers };
  const rules = siteRulesOf(site);
  const pages = described.map((page) => Object.assign(page, { verdict: verdictOf(page, rules) }));
  const sitemaps = await decideSitemaps(context, { pages, routes }, rules, problems);

  const lists = decideLists(new ListedSite(context, pages, routes, serving), pages);
  const droppedTwins = [...dropped].flatMap(({ file }) => file ?? []);

  for (const { written, glob } of pagesOption.unmatched()) {
    if (isElsewhere(built, written)) continue;
    // A glob may be meant for some pages of an on-demand route, which no build can list.
    if (!glob || routes.length === 0 || built.cannotTagOnDemand)
      problems.push(diagnose('glob-matches-nothing', {}, written));
  }
  return deepFreeze({
    ...site,
    staging: options.staging,
    pages,
    routes,
    sitemaps,
    lists,
    droppedTwins,
    problems,
  });
}
