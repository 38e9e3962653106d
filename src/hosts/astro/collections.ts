import type { Loader, LoaderContext } from 'astro/loaders';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { FlagReader } from '../../flags/read.js';
import type { Entry } from '../../flags/source.js';
import { isMap } from '../../maps.js';
import { EntryNotes } from './entry-notes.js';
import { forgettingMoved } from './internals.js';

export interface LoadedEntry {
  collection: string;
  id: string;
  filePath?: string;
  data: Record<string, unknown>;
  body?: string;
  raw?: RawFlags;
}

/** The flags that the loader handed over, before the schema could drop them. */
interface RawFlags extends Pick<Entry, 'asks' | 'listing' | 'strays' | 'problems'> {
  /** They hold no mistake, and no date that must be read as it was typed, so the file need not be read again. */
  isPlain: boolean;
}

/** Raise it when `RawFlags` changes, so that Astro drops what an earlier version has cached. */
export const CACHE_FORMAT = 4;

type Collections = Record<string, { loader?: Loader | (() => unknown) } | undefined>;

/** Sees every entry that a loader yields, whether or not a page asks for it. */
export class LoadedCollections {
  readonly #entries = new Map<string, () => LoadedEntry[]>();
  readonly #watched = new WeakSet<object>();

  constructor(private readonly reader: FlagReader) {}

  entries(): LoadedEntry[] {
    const ofEach = [...this.#entries.keys()].sort().map((name) => this.#entries.get(name)?.() ?? []);
    return ([] as LoadedEntry[]).concat(...ofEach);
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

  #readRaw(data: Record<string, unknown>): RawFlags {
    const problems: Diagnostic[] = [];
    const { asks, listing, strays } = this.reader.read(data, '', problems);
    const keys = Object.keys(data);
    const isOnlyDays = !`${listing?.lastmod}${listing?.published}`.includes('T');
    const isClear = (key: string) => typeof data[key] === 'boolean' || !this.reader.isFlagKey(key);
    // With no keys at all, Astro may have missed a block that we would find.
    const isPlain =
      keys.length > 0 && keys.every(isClear) && isOnlyDays && problems.length === 0 && !strays?.length;
    return { asks, listing, strays, problems: problems.length > 0 ? problems : undefined, isPlain };
  }

  #watchLoader(loader: Loader): Loader {
    const load = async (context: LoaderContext) => {
      const { collection, store } = context;
      const notes = new EntryNotes<RawFlags>(forgettingMoved(context));
      // No page shows these, so their flags are reported.
      let unclaimed: LoadedEntry[] = [];
      this.#entries.set(collection, () =>
        store
          .values()
          .map(
            ({ id, filePath, data, body }): LoadedEntry => ({
              collection,
              id,
              filePath,
              data,
              body,
              raw: notes.get(id),
            }),
          )
          .concat(unclaimed),
      );
      const left = await notes.load(loader, (data) => this.#readRaw(data));
      unclaimed = left.map(({ id, note }) => ({ collection, id, data: {}, raw: note }));
    };
    return new Proxy(loader, { get: (target, key) => (key === 'load' ? load : Reflect.get(target, key)) });
  }
}
