// React Router's routes: the files of each, and the pages that it made.
import { createRequire } from 'node:module';
import path from 'node:path';
import { decodePath } from '../../../common/decode-path.js';
import { isMap } from '../../../common/maps.js';
import { fromRoot } from '../../../files/paths.js';
import { encodePath, pageKey } from '../../../model/urls.js';
import { isMarkdown } from '../../source-files.js';
import type { FixedRoute, MarkdownPage } from '../markdown.js';
import { exportsComponent } from '../route-scripts.js';
import { isFixed, type LiveRoute, patternOf, type Segment } from '../routed-site.js';
import type { Settings } from './settings.js';

interface Route extends Pick<LiveRoute, 'segments' | 'file' | 'code'> {
  id: string;
  /** With those of its parents. */
  path: string;
  index?: boolean;
  caseSensitive?: boolean;
}

type MatchRoutes = (
  routes: Route[],
  url: string,
) => { route: Route; params: Record<string, string | undefined> }[] | null;

export class RouterRoutes {
  /** One for each path. */
  readonly #routes: Route[];
  readonly sharedCode: string[];

  constructor(
    private readonly root: string,
    { routes, appDirectory }: Settings,
  ) {
    const named = (file: string) => fromRoot(root, path.resolve(appDirectory, file));
    const chainOf = (id = ''): Settings['routes'][string][] =>
      routes[id] ? [...chainOf(routes[id].parentId), routes[id]] : [];
    const all = Object.values(routes)
      .filter(({ path, index }) => path || index)
      .map(({ id, index, caseSensitive, file }): Route => {
        const chain = chainOf(id);
        // A child may repeat its parents' path, from the root.
        const whole = chain.reduce(
          (above, { path: own = '' }) => path.posix.join(own.startsWith('/') ? '/' : above, own),
          '/',
        );
        const code = chain.slice(1).map((route) => named(route.file));
        return {
          id,
          index,
          caseSensitive,
          path: whole,
          segments: segmentsOf(whole),
          file: named(file),
          code,
        };
      });
    // An index route is the page at its parent's path.
    this.#routes = [...Map.groupBy(all, (route) => route.path.replace(/\/$/, '')).values()].flatMap(
      (alike) => alike.find(({ index }) => index) ?? alike.slice(0, 1),
    );
    this.sharedCode = routes.root ? [named(routes.root.file)] : [];
  }

  has(whole: string): boolean {
    return this.#routes.some((route) => route.path === whole);
  }

  /** Of a `prerender` that is a function, only a build knows the paths. */
  fixedPages({ prerender }: Settings): FixedRoute[] {
    const paths = isMap(prerender) ? prerender.paths : prerender;
    const isLive = (key: string) => (Array.isArray(paths) ? !paths.map(pageKey).includes(key) : !paths);
    return this.#routes
      .filter(({ segments, file }) => isFixed(segments) && exportsComponent(this.root, file))
      .map(({ segments, file }) => ({
        file: indexFileOf(segments),
        source: file,
        isLive: isLive(patternOf(segments)),
      }));
  }

  /** The routes that the built files don't answer for. */
  live(has: (file: string) => boolean): LiveRoute[] {
    const isBuilt = (segments: Segment[]) => has(indexFileOf(segments)) || has(patternOf(segments).slice(1));
    return this.#routes
      .filter(({ segments }) => !isFixed(segments) || !isBuilt(segments))
      .map(({ segments, file, code }) => ({
        segments,
        file,
        code,
        isPage: exportsComponent(this.root, file),
        isBare: true,
      }));
  }

  /** `shownOn` gives the Markdown that the page with a key outputs. */
  pages(files: readonly string[], shownOn: (key: string) => string[]): MarkdownPage[] {
    const { fixed = [], dynamic = [] } = Object.groupBy(this.#routes, ({ segments }) =>
      isFixed(segments) ? 'fixed' : 'dynamic',
    );
    const exact = new Map(fixed.map((route) => [patternOf(route.segments), route]));
    const anyCase = new Map(
      exact
        .entries()
        .flatMap(([key, route]) => (route.caseSensitive ? [] : [[key.toLowerCase(), route] as const])),
    );
    // The site's own router ranks its routes.
    const { matchRoutes } = createRequire(path.join(this.root, 'package.json'))('react-router') as {
      matchRoutes: MatchRoutes;
    };

    return files.map((file) => {
      const key = pageKey(decodePath(file));
      const shown = shownOn(key);
      const known = exact.get(key) ?? anyCase.get(key.toLowerCase());
      const { route = known, params = {} } =
        (known ? undefined : matchRoutes(dynamic, encodePath(key))?.at(-1)) ?? {};
      return {
        file,
        key,
        route: route?.file ?? key,
        params: Object.values(params).map((value) => value ?? ''),
        // A catch-all also fits the pages that another tool has put here.
        own:
          route && isMarkdown(route.file) && (known || shown.includes(route.file)) ? route.file : undefined,
        shown,
      };
    });
  }
}

const indexFileOf = (segments: readonly Segment[]) =>
  path.posix.join(patternOf(segments), 'index.html').slice(1);

const segmentsOf = (whole: string): Segment[] =>
  whole
    .split('/')
    .filter(Boolean)
    .map((name) => ({
      text: name.replace(/\?$/, '').replace(/^:[\w-]+/, '*'),
      isOptional: name === '*' || name.endsWith('?'),
      isRest: name === '*',
    }));
