// Wraps what astro:content and Starlight hand to pages. It runs inside Astro's render, on any runtime.
import { type AstroEntry, LIVE, liveEntryOf, type Rendered } from './entry.js';
import { isAstroComponent, plainField, renderKey } from './internals.js';

/** What happens while one page renders. */
export interface Watch {
  /** The entries whose bodies it has output as components. */
  shown: Set<AstroEntry>;
  /** What it has given to `<StarlightPage>`. */
  frontmatters: unknown[];
  /** The entries and the lists that were fetched meanwhile. Nothing links a fetch to its page, so some may be another's. */
  fetched: (AstroEntry | AstroEntry[])[];
}

interface Shared {
  /** By `renderKey`. */
  watches: WeakMap<object, Watch>;
  /** Those whose pages may still be changed. */
  open: Set<Watch>;
  entryOfContent: WeakMap<object, AstroEntry>;
  /** By the route's file. */
  modules: Map<string, Record<string, unknown>>;
}

// The middleware and astro:content each have a copy of this module.
const globals = globalThis as Record<symbol, Shared | undefined>;
const SHARED = Symbol.for('crawlmark renders');
globals[SHARED] ??= {
  watches: new WeakMap(),
  open: new Set(),
  entryOfContent: new WeakMap(),
  modules: new Map(),
};
export const shared = globals[SHARED];

export function registerModule(file: string, module: Record<string, unknown>): void {
  shared.modules.set(file, module);
}

function watchComponent(
  component: (...args: unknown[]) => unknown,
  note: (watch: Watch, props: unknown) => void,
) {
  return new Proxy(component, {
    apply(target, self, args) {
      const watch = shared.watches.get(renderKey(args[0]));
      if (watch) note(watch, args[1]);
      return Reflect.apply(target, self, args);
    },
  });
}

/** Its `frontmatter` prop looks like a page's, but Starlight drops the keys that it doesn't know. */
export const watchStarlightPage = (component: (...args: unknown[]) => unknown) =>
  watchComponent(component, ({ frontmatters }, props) =>
    frontmatters.push((props as { frontmatter?: unknown }).frontmatter),
  );

/** Makes the `Content` that `render` hands out tell us where it is output. */
export function watchRender(render: (entry: AstroEntry) => Promise<Rendered>) {
  return async (entry: AstroEntry): Promise<Rendered> => {
    const rendered = await render(entry);
    if (!isAstroComponent(rendered.Content) || shared.entryOfContent.has(rendered.Content)) return rendered;
    const known = liveEntryOf(entry) ?? entry;
    const Content = watchComponent(rendered.Content, ({ shown }) => shown.add(known));
    shared.entryOfContent.set(Content, known);
    return { ...rendered, Content };
  };
}

function noteFetched(found: AstroEntry | AstroEntry[]): void {
  for (const { fetched } of shared.open) fetched.push(found);
}

const watchedRenders = new WeakSet<object>();

export function watchGetter(get: (...args: unknown[]) => Promise<AstroEntry | AstroEntry[] | undefined>) {
  return async (...args: unknown[]) => {
    const found = await get(...args);
    if (found) noteFetched(found);
    // Entries of legacy collections bring their own `render`.
    for (const entry of Array.isArray(found) ? found : [found]) {
      const render = plainField(entry, 'render');
      if (!entry || typeof render !== 'function' || watchedRenders.has(render)) continue;
      const watched = watchRender(render.bind(entry));
      entry.render = () => watched(entry);
      watchedRenders.add(entry.render);
    }
    return found;
  };
}

type LiveEntry = Pick<AstroEntry, 'id' | 'data' | 'rendered'>;
interface LiveLoader {
  loadEntry?(...args: unknown[]): Promise<LiveEntry | undefined>;
  loadCollection?(...args: unknown[]): Promise<{ entries?: LiveEntry[] } | undefined>;
}

/** Sees each live entry as its loader gives it, before the schema can drop its flags. */
export function watchLive(collections: Record<string, { loader?: LiveLoader }> | undefined) {
  const watched = Object.entries(collections ?? {}).map(([collection, config]) => {
    const note = (entry: LiveEntry) => {
      const { id, data, rendered } = entry;
      return { ...entry, [LIVE]: { collection, id: `${id}`, data, rendered, isLive: true } };
    };
    const loader: LiveLoader = {
      async loadEntry(...args) {
        const entry = await config.loader?.loadEntry?.(...args);
        if (!entry?.data) return entry;
        const noted = note(entry);
        noteFetched(noted[LIVE]);
        return noted;
      },
      async loadCollection(...args) {
        const loaded = await config.loader?.loadCollection?.(...args);
        if (!loaded?.entries) return loaded;
        const entries = loaded.entries.map(note);
        noteFetched(entries.map((entry) => entry[LIVE]));
        return { ...loaded, entries };
      },
    };
    return [collection, { ...config, loader }];
  });
  return Object.fromEntries(watched);
}
