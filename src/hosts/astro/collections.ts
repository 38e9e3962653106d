import type { Loader, LoaderContext } from 'astro/loaders';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { FlagReader } from '../../flags/read.js';
import type { Source } from '../../flags/source.js';
import { isMap } from '../../options/shapes.js';
import { isMarkdown } from '../source-files.js';

export interface LoadedEntry {
  collection: string;
  id: string;
  filePath?: string;
  data: Record<string, unknown>;
  /** The flags that the loader handed over, before the schema could drop them. */
  raw?: { source: Source; diagnostics: Diagnostic[] };
}

type Collections = Record<string, { loader?: Loader | (() => unknown) } | undefined>;

/** Sees every entry that a loader yields, whether or not a page asks for it. */
export class LoadedCollections {
  readonly #entries = new Map<string, () => LoadedEntry[]>();
  readonly #watched = new WeakSet<object>();

  constructor(private readonly reader: FlagReader) {}

  entries(): LoadedEntry[] {
    return [...this.#entries.keys()].sort().flatMap((name) => this.#entries.get(name)?.() ?? []);
  }

  watch(collections: unknown): void {
    for (const [name, collection] of Object.entries((collections ?? {}) as Collections)) {
      const loader = collection?.loader;
      if (!collection || !loader || this.#watched.has(loader)) continue;
      collection.loader =
        typeof loader === 'function' ? this.#watchInline(name, loader) : this.#watchLoader(loader);
      this.#watched.add(collection.loader);
    }
  }

  #watchInline(collection: string, load: () => unknown): () => Promise<unknown> {
    return async () => {
      const loaded = await load();
      const entries = Object.entries(loaded ?? {}).flatMap(([key, data]) =>
        isMap(data) ? { collection, id: Array.isArray(loaded) ? `${data.id}` : key, data: { ...data } } : [],
      );
      this.#entries.set(collection, () => entries);
      return loaded;
    };
  }

  #watchLoader(loader: Loader): Loader {
    const load = (context: LoaderContext) => {
      const { collection, store, meta } = context;
      // A loader skips entries that haven't changed, so what we read is kept beside them in Astro's cache.
      const parseData: LoaderContext['parseData'] = (entry) => {
        const diagnostics: Diagnostic[] = [];
        const source = isMarkdown(entry.filePath ?? '')
          ? undefined
          : this.reader.read(entry.data, '', diagnostics);
        const saysAnything = source && (source.lines || source.listing || diagnostics.length > 0);
        if (saysAnything) meta.set(`crawlmark ${entry.id}`, JSON.stringify({ source, diagnostics }));
        else if (meta.has(`crawlmark ${entry.id}`)) meta.delete(`crawlmark ${entry.id}`);
        return context.parseData(entry);
      };
      this.#entries.set(collection, () =>
        store.values().map(({ id, filePath, data }) => {
          return {
            collection,
            id,
            filePath,
            data,
            raw: JSON.parse(meta.get(`crawlmark ${id}`) ?? 'null') ?? undefined,
          };
        }),
      );
      return loader.load({ ...context, parseData });
    };
    return new Proxy(loader, { get: (target, key) => (key === 'load' ? load : Reflect.get(target, key)) });
  }
}
