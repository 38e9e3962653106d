import type { Loader, LoaderContext } from 'astro/loaders';
import { isMap } from '../../common/maps.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { fromRoot } from '../../files/paths.js';
import type { FlagReader } from '../../flags/read.js';
import type { ContentEntry } from '../../flags/source.js';
import { isMarkdown, readSourceText } from '../source-files.js';
import { type EntryFile, entryFileOf } from './entry-file.js';
import { EntryNotes } from './entry-notes.js';
import { reloadingMovedEntries } from './internals.js';

export interface LoadedEntry {
  collection: string;
  id: string;
  filePath?: string;
  data: Record<string, unknown>;
  raw?: RawFlags;
  /** Absent unless its file is known to be as it was when this was read. */
  inFile?: EntryFile;
}

/** The flags that the loader handed over, before the schema could drop them. */
type RawFlags = Pick<ContentEntry, 'flags' | 'listing' | 'problems'>;

interface Note extends RawFlags {
  /** With the digest that a loader would give the file's text. */
  inFile?: EntryFile & { digest: string };
}

/** Raise it when a `Note`, or the way in which it is read, changes. Astro then drops what an earlier version has cached. */
export const CACHE_FORMAT = 7;

type Collections = Record<string, { loader?: Loader | (() => unknown) } | undefined>;

/** Sees every entry that a loader yields, whether or not a page asks for it. */
export class LoadedCollections {
  readonly #entries = new Map<string, () => LoadedEntry[]>();
  readonly #watched = new WeakSet<object>();

  /** In dev, a loader goes on storing entries after its load. */
  onChange: (() => void) | undefined;

  constructor(
    private readonly root: string,
    private readonly reader: FlagReader,
  ) {}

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

  #noteOf(data: Record<string, unknown>, filePath: string, { generateDigest }: LoaderContext): Note {
    const { root, reader } = this;
    const problems: Diagnostic[] = [];
    const { flags, listing } = reader.read(data, '', problems);
    const text = isMarkdown(filePath) && readSourceText(root, filePath);
    const inFile = text
      ? { ...entryFileOf(fromRoot(root, filePath), text, reader), digest: generateDigest(text) }
      : undefined;
    return { flags, listing, problems: problems.length > 0 ? problems : undefined, inFile };
  }

  #watchLoader(loader: Loader): Loader {
    const load = async (context: LoaderContext) => {
      const { collection, store } = context;
      const notes = new EntryNotes<Note>(reloadingMovedEntries(context), () => this.onChange?.());
      // No page shows these, so their flags are reported.
      let unclaimed: LoadedEntry[] = [];
      this.#entries.set(collection, () =>
        store
          .values()
          .map(({ id, filePath, data, digest }): LoadedEntry => {
            const raw = notes.get(id);
            const isCurrent = raw?.inFile?.digest === digest && raw?.inFile?.entry.file === filePath;
            return { collection, id, filePath, data, raw, inFile: isCurrent ? raw?.inFile : undefined };
          })
          .concat(unclaimed),
      );
      const left = await notes.load(loader, ({ data, filePath = '' }) =>
        this.#noteOf(data, filePath, context),
      );
      unclaimed = left.map(({ id, note }) => ({ collection, id, data: {}, raw: note }));
    };
    return new Proxy(loader, { get: (target, key) => (key === 'load' ? load : Reflect.get(target, key)) });
  }
}
