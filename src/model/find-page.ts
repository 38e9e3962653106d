import { decodePath } from '../common/decode-path.js';
import type { Policy } from '../flags/policy.js';
import { type Intent, intentOf } from './intent.js';
import type { PagesOption } from './pages-option.js';
import type { Page, RouteRecord } from './site-model.js';
import { isIndexFile, pageKey, type Urls } from './urls.js';

const inLowerCase = (key: string) => key.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

const finders = new WeakMap<readonly Page[], (path: string) => Page | undefined>();

/** Finds the page that answers at a path, in any spelling. All who ask about one list share its index, so its paths must be final. */
export function pageFinder<Found extends Page>(
  pages: readonly Found[],
  urls: Urls,
): (path: string) => Found | undefined {
  if (!finders.has(pages)) finders.set(pages, newFinder(pages, urls));
  return finders.get(pages) as (path: string) => Found | undefined;
}

function newFinder<Found extends Page>(
  pages: readonly Found[],
  urls: Urls,
): (path: string) => Found | undefined {
  let byPath: Map<string, Found> | undefined;
  let byKey: Map<string, Found[]> | undefined;
  return (path) => {
    byPath ??= new Map(pages.values().map((page) => [page.path, page]));
    if (byPath.has(path)) return byPath.get(path);
    byKey ??= Map.groupBy(pages, (page) => urls.keyOf(page.path));
    // Where both `a.html` and `a/index.html` exist, a static host chooses by the path's end.
    const key = urls.keyOf(path);
    // A platform may have put the page's own address in lower case.
    const alike =
      byKey.get(key) ?? byKey.get(inLowerCase(key))?.filter(({ file = '' }) => pageKey(file) === key) ?? [];
    const named = decodePath(path.slice(urls.base.length));
    const wantsIndex = path.endsWith('/') || isIndexFile(named);
    return alike.find(({ file = '' }) => isIndexFile(file) === wantsIndex) ?? alike[0];
  };
}

/** Finds the first on-demand route that answers for a page's key. */
export function routeFinder<Route extends { regex: string }>(
  routes: readonly Route[],
): (key: string) => Route | undefined {
  const matchers = routes.map((route) => ({ route, regex: new RegExp(route.regex) }));
  return (key) => matchers.find(({ regex }) => regex.test(key) || regex.test(`${key}/`))?.route;
}

/** What is known of a path that has no record: the flags of its on-demand route, its entry and the `pages` rules. */
export function standInMaker(
  routes: readonly RouteRecord[],
  urls: Urls,
  { policy, pagesOption }: { policy: Policy; pagesOption: PagesOption },
): (path: string) => Page {
  const routeAt = routeFinder(routes);
  return (path) => {
    const key = urls.keyOf(path);
    const route = routeAt(key);
    const ofRules = intentOf(pagesOption.sourcesFor(key), policy);
    // What a rule says of the whole route, a later rule may have taken back for this page.
    const ofRoute = route?.intent.origins.filter(({ isGlob }) => !isGlob) ?? [];
    const intent: Intent = route?.entryPages?.[key] ?? {
      ...ofRules,
      origins: [...ofRoute, ...ofRules.origins],
    };
    return { kind: route ? 'on-demand' : 'absent', path, intent };
  };
}
