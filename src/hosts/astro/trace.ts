// Runs inside Astro's render, on any runtime: no node: modules here.

import type { APIContext } from 'astro';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { decodePath } from '../../flags/decode-path.js';
import type { FlagReader } from '../../flags/read.js';
import { isMap } from '../../options/shapes.js';
import { isSubject } from '../../pages/ownership.js';
import { pageKey } from '../../pages/urls.js';
import type { EntrySighting, Manifest, Trace } from './bridge.js';
import { hostChanged, isAstroComponent, plainField, propsOf, renderKey } from './internals.js';

interface Entry {
  collection: string;
  id: string;
  filePath?: string;
  data?: object;
  render?: () => Promise<Rendering>;
}

interface Rendering {
  Content?: unknown;
}

interface Shared {
  /** The entries whose bodies each render has output. */
  shown: WeakMap<object, Set<Entry>>;
  entryOfContent: WeakMap<object, Entry>;
  modules: Map<string, Record<string, unknown>>;
}

// The middleware and astro:content each have a copy of this module.
const globals = globalThis as Record<symbol, Shared | undefined>;
const SHARED = Symbol.for('crawlmark renders');
globals[SHARED] ??= { shown: new WeakMap(), entryOfContent: new WeakMap(), modules: new Map() };
const shared = globals[SHARED];

export function registerModule(file: string, module: Record<string, unknown>): void {
  shared.modules.set(file, module);
}

/** Makes the `Content` that `render` hands out tell us where it is output. */
export function watchRender(render: (entry: Entry) => Promise<Rendering>) {
  return async (entry: Entry): Promise<Rendering> => {
    const rendering = await render(entry);
    if (!isAstroComponent(rendering.Content) || shared.entryOfContent.has(rendering.Content))
      return rendering;
    const Content = new Proxy(rendering.Content, {
      apply(component, self, args) {
        shared.shown.get(renderKey(args[0]))?.add(entry);
        return Reflect.apply(component, self, args);
      },
    });
    shared.entryOfContent.set(Content, entry);
    return { ...rendering, Content };
  };
}

const watchedRenders = new WeakSet<object>();

/** Entries of legacy collections bring their own `render`. */
export function watchGetter(
  create: (setup: unknown) => (...args: unknown[]) => Promise<Entry | Entry[] | undefined>,
) {
  return (setup: unknown) => {
    const get = create(setup);
    return async (...args: unknown[]) => {
      const found = await get(...args);
      for (const entry of Array.isArray(found) ? found : [found]) {
        const render = plainField(entry, 'render');
        if (!entry || typeof render !== 'function' || watchedRenders.has(render)) continue;
        const watched = watchRender(render.bind(entry));
        entry.render = () => watched(entry);
        watchedRenders.add(entry.render);
      }
      return found;
    };
  };
}

/** A request's path as a page key. */
export function keyOfPath(pathname: string, base: string): string {
  const path = decodePath(pathname);
  return pageKey(`${path}/`.startsWith(base) ? path.slice(base.length) : path);
}

/** Starts to watch a render. The result tells what has been seen so far. */
export function startTrace(context: APIContext, manifest: Manifest, reader: FlagReader): () => Trace {
  const shown = new Set<Entry>();
  shared.shown.set(renderKey(context), shown);
  return () => {
    const route = manifest.routes[context.routePattern];
    const diagnostics: Diagnostic[] = [];
    const sources = [];
    const given: unknown = (context.locals as Record<string, unknown>).crawlmark;
    const file = route?.file ?? context.routePattern;
    if (isMap(given)) sources.push(reader.read(given, file, diagnostics));
    else if (given)
      diagnostics.push(
        diagnose(
          'option-invalid',
          { file },
          'Astro.locals.crawlmark',
          given,
          'flags, such as { noindex: true }',
        ),
      );
    if (route && route.computed.length > 0) {
      const module = shared.modules.get(route.module ?? '');
      // On demand, a middleware may answer before the page's module is loaded.
      if (!module && context.isPrerendered && !manifest.isDev)
        diagnostics.push(...hostChanged(`the exports of ${file} are out of sight`).diagnostics);
      const exported = Object.fromEntries(route.computed.map((name) => [name, module?.[name]]));
      sources.push(reader.read(exported, route.file, diagnostics, (name) => route.source.lines?.[name]));
    }
    return {
      key: keyOfPath(context.url.pathname, manifest.base),
      route: context.routePattern,
      params: Object.values(context.params).map((value) => decodePath(`${value ?? ''}`)),
      sightings: sightingsOf(propsOf(context), shown, manifest),
      sources,
      diagnostics,
    };
  };
}

function sightingsOf(props: unknown, shown: Set<Entry>, { root, contentDir }: Manifest): EntrySighting[] {
  const sightings = new Map<string, EntrySighting>();
  const sight = (entry: Entry): EntrySighting => {
    const { collection, id, data, filePath } = entry;
    const sighting = sightings.get(keyOf(entry)) ?? {
      entry: keyOf(entry),
      file: filePath?.replace(root, '') ?? `${contentDir}${collection}/${id}`,
      collection,
      names: [id, plainField(entry, 'slug'), plainField(data, 'slug')].filter(
        (name) => typeof name === 'string',
      ),
    };
    sightings.set(sighting.entry, sighting);
    return sighting;
  };
  const lists: unknown[][] = [];
  // Props may be the entry, hold it, or hold a theme's object that holds it.
  const search = (value: unknown, depth: number): void => {
    const entry = asEntry(value);
    if (entry) sight(entry).inProps = true;
    if (Array.isArray(value)) lists.push(value);
    else if (isMap(value) && depth < 2 && (!entry || depth === 0)) {
      for (const inner of Object.values(value)) search(inner, depth + 1);
    }
  };
  search(props, 0);
  for (const entry of shown) sight(entry).shown = true;
  for (const sighting of sightings.values()) {
    if (lists.length > 0 && !isSubject(sighting))
      sighting.inList = lists.some((list) => entriesIn(list).has(sighting.entry));
  }
  return [...sightings.values()];
}

/** A route often hands the same list of all posts to each of its pages. */
const listed = new WeakMap<unknown[], Set<string>>();

function entriesIn(list: unknown[]): Set<string> {
  const keys = listed.get(list) ?? new Set(list.map((item) => keyOf(asEntry(item))));
  listed.set(list, keys);
  return keys;
}

const keyOf = (entry: Entry | undefined) => `${entry?.collection}:${entry?.id}`;

function asEntry(value: unknown): Entry | undefined {
  if (typeof value === 'function') return shared.entryOfContent.get(value);
  if (!isMap(value)) return undefined;
  // Themes that spread an entry into their own object may change its id, so its Content counts first.
  const byContent = typeof value.Content === 'function' && shared.entryOfContent.get(value.Content);
  if (byContent) return byContent;
  if (typeof value.collection === 'string' && typeof value.id === 'string' && 'data' in value)
    return value as unknown as Entry;
  // A Markdown module, from `import.meta.glob`.
  if (typeof value.file !== 'string' || !isMap(value.frontmatter)) return undefined;
  const [, collection = '', id = ''] = /^(.*?)\/([^/]*(?:\/index\.\w+)?)$/.exec(value.file) ?? [];
  return { collection, id, filePath: value.file, data: value.frontmatter };
}
