import { vercelRouting } from '../../common/lazy.js';
import { isMap } from '../../common/maps.js';
import type { Place } from '../../diagnostics/diagnostic.js';
import { type ConfigFile, UnreadableConfig } from '../../formats/config-file.js';
import { isRobotsHeader } from '../../formats/headers.js';
import { beforeFiles, headerOf, isOurRoute } from '../../formats/vercel-routes.js';
import { endOfStatus, type Platform, type PlatformRule } from './platform.js';

const MOST_ROUTES = 2048;

type Route = ReturnType<ConfigFile['entries']>[number];

export const vercel: Platform = {
  // The last is a program: it shows the platform, and its rules stay unknown.
  configFiles: ['vercel.json', 'vercel.toml', 'vercel.ts'],

  read({ config, adapterConfig, origin, keepsOurRules }) {
    const output = adapterConfig('.vercel/output/config.json');
    const routes = output?.entries('routes').filter(({ entry }) => keepsOurRules || !isOurRoute(entry)) ?? [];
    const rulesOf = (some: Route[]) => some.flatMap((route) => ruleOf(route, origin) ?? []);
    const { passing = [], ending = [] } = Object.groupBy(beforeFiles(routes, entryOf), ({ entry }) =>
      entry.continue ? 'passing' : 'ending',
    );
    const ofConfig = rulesOf(beforeFiles(config ? routesOf(config) : [], entryOf));
    const mayBeClean = !config || !!config.data.cleanUrls || !!output?.data.overrides;
    return {
      readings: [
        [
          ...rulesOf(passing),
          ...ofConfig.map((rule) => ({ ...rule, outranksOurs: true })),
          ...rulesOf(ending),
        ],
      ],
      // What `cleanUrls` and `trailingSlash` send elsewhere is among the rules.
      spelling: { folder: ['slash', 'bare', 'file'], file: mayBeClean ? undefined : ['file'] },
      headers: output && {
        routesFile: output.fromOutput,
        limit: { most: MOST_ROUTES, taken: routes.length },
        replacesValues: true,
      },
    };
  },

  advise: (rules) =>
    adviceFor(
      '"headers"',
      rules.map(({ pattern, value }) => ({
        source: sourceFor(pattern),
        headers: [{ key: 'X-Robots-Tag', value }],
      })),
    ),
  adviseRedirects: (moves) =>
    adviceFor(
      '"redirects"',
      moves.map(([from, destination]) => ({ source: sourceFor(from), destination, permanent: true })),
    ),
};

const sourceFor = (pattern: string) => pattern.replace(/[():+?{}]/g, '\\$&').replace('*', '(.*)');

const adviceFor = (list: string, rules: object[]) => ({
  file: `the end of ${list} in vercel.json`,
  lines: rules.map((rule, index) => JSON.stringify(rule) + (index < rules.length - 1 ? ',' : '')),
});

const entryOf = ({ entry }: Route) => entry;

/** `vercel.json` in the terms of the build output. One rule at a time, so that each keeps its line. */
function routesOf(config: ConfigFile): Route[] {
  const convert = (settings: object, place: Place): Route[] => {
    try {
      const { routes, error } = vercelRouting().getTransformedRoutes(settings);
      if (error) throw error;
      return (routes ?? []).map((entry) => ({ entry, place }));
    } catch (error) {
      throw new UnreadableConfig(place, (error as Error).message.replace(/ at index 0|\.$/g, ''));
    }
  };
  const { cleanUrls, trailingSlash } = config.data;
  const ofSpelling = cleanUrls || trailingSlash !== undefined;
  return [
    ...(ofSpelling
      ? convert({ cleanUrls, trailingSlash }, config.placeOf('(?:cleanUrls|trailingSlash)'))
      : []),
    ...['routes', 'redirects', 'headers'].flatMap((list) =>
      config.entries(list).flatMap(({ entry, place }) => convert({ [list]: [entry] }, place)),
    ),
  ];
}

function ruleOf({ entry, place }: Route, origin?: string): PlatformRule | undefined {
  const { src, dest, status, methods = ['GET'], has = [], missing = [], caseSensitive } = entry;
  const host = origin && new URL(origin).hostname;
  const conditions = [
    [methods].flat().some((method) => /^get$/i.test(`${method}`)),
    ...[has].flat().map((condition) => meetsHost(condition, host)),
    ...[missing]
      .flat()
      .map((condition) => meetsHost(condition, host))
      .map((isMet) => (isMet === undefined ? isMet : !isMet)),
  ];
  if (conditions.includes(false) || typeof src !== 'string' || !isRegex(src)) return undefined;
  const regex = src.replace(/^\^?/, '^').replace(/\$?$/, '$');
  // Where some visitors get the page, no later rule holds for all.
  if (conditions.includes(undefined))
    return entry.continue || Number(status) >= 300 ? undefined : { ...place, regex, end: 'file' };
  const location = headerOf(entry, (name) => /^location$/i.test(name));
  const robots = headerOf(entry, isRobotsHeader);
  const end = status ? endOfStatus(Number(status)) : dest ? 'rewrite' : entry.continue ? undefined : 'file';
  return {
    ...place,
    regex,
    // Vercel's library writes no `caseSensitive`, though a `source` minds case.
    ignoresCase: caseSensitive === false,
    end: end === 'redirect' && !location ? 'file' : end,
    to: location ?? (dest as string | undefined),
    robots,
    resetsRobots: robots !== undefined,
    isOurs: isOurRoute(entry),
  };
}

/** Undefined for a condition that depends on the visitor. */
function meetsHost(condition: unknown, host: string | undefined): boolean | undefined {
  if (!isMap(condition) || condition.type !== 'host' || !host) return undefined;
  const { value } = condition;
  const tests = Object.entries(isMap(value) ? value : { re: `^(?:${value})$` }).map(([test, operand]) => {
    if (test === 're') return isRegex(`${operand}`) ? new RegExp(`${operand}`).test(host) : undefined;
    if (/^n?(eq|inc)$/.test(test)) return [operand].flat().includes(host) !== test.startsWith('n');
    return test === 'pre'
      ? host.startsWith(`${operand}`)
      : test === 'suf'
        ? host.endsWith(`${operand}`)
        : undefined;
  });
  return tests.includes(undefined) ? undefined : !tests.includes(false);
}

/** Vercel takes expressions that JavaScript doesn't. */
function isRegex(source: string): boolean {
  try {
    return !!new RegExp(source);
  } catch {
    return false;
  }
}
