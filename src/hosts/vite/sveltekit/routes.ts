// SvelteKit's routes: the files of each, and the pages that it made.
import path from 'node:path';
import { fromRoot } from '../../../files/paths.js';
import { walk } from '../../../files/walk.js';
import { pageKey } from '../../../model/urls.js';
import { isMarkdown } from '../../source-files.js';
import type { FixedRoute, MarkdownPage } from '../markdown.js';
import { exportOf } from '../route-scripts.js';
import { isFixed, type LiveRoute, patternOf, type Segment } from '../routed-site.js';
import type { Builder, Kit } from './settings.js';

const SCRIPT = /\.[jt]s$/;

export class KitRoutes {
  /** The `+` files of each folder, by its route's id. They are named from the root. */
  readonly #files: Map<string, string[]>;
  readonly #exports = new Map<string, unknown>();

  constructor(
    private readonly root: string,
    private readonly kit: Kit,
  ) {
    const files = walk(kit.routesDir).files.filter((file) => path.posix.basename(file).startsWith('+'));
    const byId = Map.groupBy(files, (file) => path.posix.dirname(`/${file}`));
    const named = (file: string) => fromRoot(root, path.join(kit.routesDir, file));
    this.#files = new Map(byId.entries().map(([id, some]) => [id, some.map(named)]));
  }

  #filesOf(id: string, kind: 'page' | 'layout' | 'server'): string[] {
    return this.#files.get(id)?.filter((file) => path.posix.basename(file).startsWith(`+${kind}`)) ?? [];
  }

  /** The route's page, in Svelte or in Markdown. */
  #componentOf(id: string): string | undefined {
    return this.#filesOf(id, 'page').find((file) => !SCRIPT.test(file));
  }

  /** The files of the layouts around a route, the nearest first. The root's are left out. */
  #layoutsOf(id: string): string[] {
    return id === '/' ? [] : [...this.#filesOf(id, 'layout'), ...this.#layoutsOf(path.posix.dirname(id))];
  }

  /** A page option, as the nearest file that has it as a literal sets it. */
  #optionOf(id: string, name: string): unknown {
    const files = [...this.#filesOf(id, 'page'), ...this.#layoutsOf(id), ...this.#filesOf('/', 'layout')];
    const settings = files
      .filter((file) => SCRIPT.test(file))
      .map((file) =>
        this.#exports.getOrInsertComputed(`${name} ${file}`, () => exportOf(this.root, file, name)),
      );
    return settings.find((value) => value !== undefined);
  }

  get sharedCode(): string[] {
    const hooks = ['js', 'ts'].map((ending) => fromRoot(this.root, `${this.kit.serverHooks}.${ending}`));
    return [...hooks, ...this.#filesOf('/', 'layout')];
  }

  fixedPages(): FixedRoute[] {
    return [...this.#files.keys()].flatMap((id) => {
      const [source, segments] = [this.#componentOf(id), segmentsOf(id)];
      if (!source || !isFixed(segments)) return [];
      const name = patternOf(segments).slice(1);
      return {
        file: !name
          ? 'index.html'
          : this.#optionOf(id, 'trailingSlash') === 'always'
            ? `${name}/index.html`
            : `${name}.html`,
        source,
        isLive: !this.#optionOf(id, 'prerender') && this.kit.adapter?.name !== '@sveltejs/adapter-static',
      };
    });
  }

  live({ routes, prerendered }: Builder): LiveRoute[] {
    const built = new Set(prerendered.paths.map((address) => pageKey(address.slice(this.kit.base.length))));
    return routes.flatMap(({ id, prerender }): LiveRoute | [] => {
      const [component, segments] = [this.#componentOf(id), segmentsOf(id)];
      if (prerender === true || (isFixed(segments) && built.has(patternOf(segments)))) return [];
      const own = [...this.#filesOf(id, 'page'), ...this.#filesOf(id, 'server')];
      const code = [...own, ...this.#layoutsOf(id)];
      return {
        segments,
        file: component ?? own[0] ?? id,
        code,
        isPage: !!component,
        isBare: this.#optionOf(id, 'trailingSlash') !== 'always',
      };
    });
  }

  /** `shownOn` gives the Markdown that a built file outputs. */
  pages({ routes: all, prerendered }: Builder, shownOn: (file: string) => string[]): MarkdownPage[] {
    const routes = all.map(({ id, pattern }) => {
      const component = this.#componentOf(id);
      return {
        id,
        component,
        pattern,
        segments: segmentsOf(id),
        own: component && isMarkdown(component) ? component : undefined,
      };
    });
    const { fixed = [], dynamic = [] } = Object.groupBy(routes, ({ segments }) =>
      isFixed(segments) ? 'fixed' : 'dynamic',
    );
    const byKey = new Map(fixed.map((route) => [pageKey(patternOf(route.segments)), route]));

    /** A pattern doesn't know what a matcher (`[id=number]`) says, but what the page has rendered tells. */
    const dynamicRouteFor = (url: string, shown: string[]) => {
      const fitting = dynamic.filter(({ pattern }) => pattern.test(url));
      return (
        fitting.find(({ own }) => own && shown.includes(own)) ??
        fitting.find(({ id, own }) => !own || !id.includes('='))
      );
    };

    const byOwn = new Map(routes.map((route) => [route.own, route]));
    /** A `reroute` hook may serve a Markdown route at any path, such as a locale's. The page then shows it. */
    const reroutedTo = (key: string, shown: string[], fitting: (typeof routes)[number] | undefined) => {
      const [route, rival] = [...new Set(shown)].flatMap((file) => byOwn.get(file) ?? []);
      const isSure =
        route && !rival && (!fitting || (!fitting.own && key.endsWith(patternOf(route.segments))));
      return isSure ? route : fitting;
    };

    const pages = [...prerendered.pages].map(([address, { file }]): MarkdownPage => {
      const url = address.slice(this.kit.base.length) || '/';
      const [key, shown] = [pageKey(url), shownOn(file)];
      const route = byKey.get(key) ?? reroutedTo(key, shown, dynamicRouteFor(url, shown));
      const params = (route?.pattern.exec(url)?.slice(1) ?? []).map((value) => value ?? '');
      return { file, key, route: route?.component ?? key, params, own: route?.own, shown };
    });
    return pages.sort((a, b) => (a.file < b.file ? -1 : 1));
  }
}

function segmentsOf(id: string): Segment[] {
  const decoded = (codes: string) =>
    String.fromCodePoint(...codes.split('-').map((code) => Number.parseInt(code, 16)));
  return id
    .split('/')
    .filter((name) => name && !/^\(.*\)$/.test(name))
    .map((name) => ({
      text: name
        .replace(/\[[ux]\+([^\]]+)\]|\[+[^\]]+\]+/g, (_, codes) => (codes ? decoded(codes) : '*'))
        .normalize(),
      isOptional: /^(\[\[[^\]]+\]\]|\[\.\.\.[^\]]+\])$/.test(name),
      isRest: name.includes('[...'),
    }));
}
