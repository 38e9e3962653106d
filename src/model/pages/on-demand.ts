import { joinListings } from '../../flags/source.js';
import type { OnDemandRoute } from '../built.js';
import type { Context } from '../context.js';
import { routeFinder } from '../find-page.js';
import { intentOf } from '../intent.js';
import type { Page, RouteRecord } from '../site-model.js';
import { encodePath, pageKey } from '../urls.js';
import { isErrorPage } from './describe.js';

/** Stands for any value of a parameter: only a glob's wildcard can match it. */
export const ANY_VALUE = '\u{10FFFD}';

export type Route = Omit<RouteRecord, 'isBlocked'>;

/** What a build can know of on-demand routes: the fixed ones as pages, the others as patterns. */
export function onDemandPages(context: Context, built: readonly Page[]): { pages: Page[]; routes: Route[] } {
  const { urls, locales, policy, pagesOption } = context;
  const { fixed = [], dynamic = [] } = Object.groupBy(context.built.onDemand ?? [], ({ pattern }) =>
    pattern.includes('*') ? 'dynamic' : 'fixed',
  );
  const builtKeys = new Set(
    fixed.length + dynamic.length > 0 ? built.map(({ path }) => urls.keyOf(path)) : [],
  );
  const pages = new Map<string, Page>();
  const addPage = (key: string, route: OnDemandRoute, isCertain: boolean) => {
    if (builtKeys.has(key) || pages.has(key)) return;
    const sources = [...route.sources, ...pagesOption.sourcesFor(key)];
    const intent = intentOf(sources, policy);
    pages.set(key, {
      kind: isErrorPage(key, locales) ? 'error' : isCertain ? 'page' : 'on-demand',
      path:
        route.isPage && !route.isBare
          ? urls.publicPath(`${key}/index.html`.replace(/^\/+/, ''))
          : urls.fileAddress(key.slice(1)),
      source: route.file,
      intent,
      isTagged: intent.robots.length > 0 && !context.built.cannotTagOnDemand,
      listing: joinListings(sources.map(({ listing }) => listing)),
    });
  };

  for (const route of fixed) addPage(route.pattern, route, route.isPage && !route.isUncertain);
  const routes = dynamic.map((route): Route => {
    // A `pages` rule that names one page of the route makes that page known.
    const answers = routeFinder([route]);
    for (const key of policy.rules.filter(({ glob }) => !glob).map(({ path }) => pageKey(path))) {
      if (answers(key)) addPage(key, route, false);
    }
    const ofRules = pagesOption.sourcesFor(route.pattern.replaceAll('*', ANY_VALUE));
    // With one parameter, an entry's name gives its page's path.
    const entries = route.pattern.split('*').length === 2 ? (route.entries ?? []) : [];
    const entryPages = entries.flatMap((entry) =>
      entry.names.map((name) => {
        const key = route.pattern.replace('*', () => name);
        return [key, intentOf([entry, ...route.sources, ...pagesOption.sourcesFor(key)], policy)];
      }),
    );
    return {
      regex: route.regex,
      entryPages: Object.fromEntries(entryPages),
      pattern: urls.base + route.pattern.slice(1).split('*').map(encodePath).join('*'),
      source: route.file,
      intent: intentOf([...route.sources, ...ofRules], policy),
    };
  });
  return { pages: [...pages.values()], routes };
}
