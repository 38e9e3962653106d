// The routes of Vercel's build output, in `config.json`.
import { toByteString, toText } from '../common/bytes.js';
import { jsonc } from '../common/lazy.js';
import { isMap } from '../common/maps.js';
import { type HeaderRule, isRobotsHeader } from './headers.js';

/** Matches nothing, and tells our routes from the site's: a route may have no key that Vercel doesn't know. */
const OUR_MARK = '(?:crawlmark){0}';

type Route = Record<string, unknown>;

export const isOurRoute = ({ src }: Route): boolean => `${src}`.includes(OUR_MARK);

export const headerOf = ({ headers }: Route, isName: (name: string) => boolean): string | undefined =>
  Object.entries(isMap(headers) ? headers : {}).findLast(([name]) => isName(name))?.[1] as string | undefined;

/** The routes past a handle run only where no file has matched. */
export function beforeFiles<Item>(items: readonly Item[], routeOf: (item: Item) => Route): Item[] {
  const handle = items.findIndex((item) => routeOf(item).handle);
  return items.slice(0, handle < 0 ? undefined : handle);
}

/** The file with these rules in place of those of an earlier run. */
export function withHeaderRoutes(json: string, rules: readonly HeaderRule[]): string {
  const config = jsonc().parse(toText(json.slice(json.indexOf('{'))));
  const found: Route[] = config.routes ?? [];
  if (rules.length === 0 && !found.some(isOurRoute)) return json;
  const own = found.filter((route) => !isOurRoute(route));
  const ours = rules.map(({ pattern, value }) => ({
    src: `^${OUR_MARK}${pattern.replace(/[$()+.?[\\\]^{|}]/g, '\\$&').replace('*', '.*')}$`,
    headers: { 'X-Robots-Tag': value },
    continue: true,
    caseSensitive: true,
  }));
  // As early as can be, since a route may end the list; but after any whose header would replace ours.
  const at = beforeFiles(own, (route) => route).findLastIndex((route) => headerOf(route, isRobotsHeader));
  config.routes = own.toSpliced(at + 1, 0, ...ours);
  return (
    toByteString(JSON.stringify(config, undefined, /\n([ \t]+)/.exec(json)?.[1])) +
    (/\s*$/.exec(json.slice(-2))?.[0] ?? '')
  );
}
