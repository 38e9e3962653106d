import type { Policy } from '../flags/policy.js';
import { isErrorPage, joinListings, type Page } from '../pages/page.js';
import type { PagesRules } from '../pages/rules.js';
import { encodePath, pageKey } from '../pages/urls.js';
import type { OnDemandRoute, Plan, Site } from './site.js';

/** Stands for any value of a parameter: only a glob's wildcard can match it. */
const ANY_VALUE = '\u{10FFFD}';

/** Decides what a build can know of on-demand routes: the fixed ones as pages, the others as patterns. */
export function decideOnDemand(
  { onDemand = [], urls, locales }: Site,
  built: readonly Page[],
  policy: Policy,
  rules: PagesRules,
): Pick<Plan, 'pages' | 'routes'> {
  const pages = new Map<string, Page>();
  const routes: Plan['routes'][number][] = [];
  if (onDemand.length === 0) return { pages: [], routes };
  const builtKeys = new Set(built.map(({ path }) => urls.keyOf(path)));
  const addPage = (key: string, route: OnDemandRoute, isListable: boolean) => {
    if (builtKeys.has(key) || pages.has(key)) return;
    const { sources, verdict } = rules.decide(key, route.sources);
    const path = route.isPage
      ? urls.publicPath(`${key}/index.html`.replace(/^\/+/, ''))
      : urls.fileAddress(key.slice(1));
    const unlisted = isErrorPage(key, locales)
      ? 'an error page'
      : isListable
        ? undefined
        : 'known only on demand';
    pages.set(key, {
      path,
      verdict,
      unlisted,
      listing: joinListings(sources),
      sourceFile: route.file,
    });
  };

  for (const route of onDemand.filter(({ pattern }) => !pattern.includes('*'))) {
    addPage(route.pattern, route, route.isPage && !route.isUncertain);
  }
  for (const route of onDemand.filter(({ pattern }) => pattern.includes('*'))) {
    const { verdict } = rules.decide(route.pattern.replaceAll('*', ANY_VALUE), route.sources);
    const pattern = urls.base + route.pattern.slice(1).split('*').map(encodePath).join('*');
    routes.push({ pattern, file: route.file, verdict });
    // A `pages` rule that names one page of the route makes that page known.
    for (const { path, glob } of policy.rules) {
      if (!glob && route.matches(pageKey(path))) addPage(pageKey(path), route, false);
    }
  }
  return { pages: [...pages.values()], routes };
}
