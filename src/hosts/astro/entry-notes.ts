import { deflateSync, inflateSync } from 'node:zlib';
import type { Loader, LoaderContext } from 'astro/loaders';
import { isMap } from '../../common/maps.js';

const ALL = 'crawlmark';
const keyOf = (id: string) => `crawlmark ${id}`;

interface Taken<Note> {
  id: string;
  note: Note;
}

/**
 * A note on each entry of a collection, kept in Astro's content cache, since a loader skips entries that haven't
 * changed. Astro may save the cache at any moment, so a new note is stored with its entry, under a key of its own.
 * Astro also parses and bundles the whole cache in each build, so after a load they are all packed under one key.
 */
export class EntryNotes<Note> {
  readonly #notes: Map<string, Note>;
  readonly #loose = new Set<string>();

  constructor(
    private readonly context: LoaderContext,
    private readonly onStored: () => void,
  ) {
    const packed = context.meta.get(ALL);
    this.#notes = new Map(packed ? JSON.parse(`${inflateSync(Buffer.from(packed, 'base64'))}`) : []);
    for (const id of context.store.keys()) {
      const loose = context.meta.get(keyOf(id));
      if (loose) this.#keep(id, JSON.parse(loose));
    }
  }

  get(id: string): Note | undefined {
    // In dev, the watcher of an earlier load may be the one that stores an edit.
    const loose = this.context.meta.get(keyOf(id));
    return loose ? JSON.parse(loose) : this.#notes.get(id);
  }

  /**
   * Runs the loader, and takes a note of each entry's data before the schema has seen it. Gives the notes that may
   * be of an entry which it has stored under another id.
   */
  async load(
    loader: Loader,
    take: (entry: { data: Record<string, unknown>; filePath?: string }) => Note,
  ): Promise<Taken<Note>[]> {
    const { context } = this;
    const { store, meta } = context;
    const byId = new Map<string, Taken<Note>>();
    const byParsed = new WeakMap<object, Taken<Note>>();
    const unstored = new Set<Taken<Note>>();
    const unkept: Taken<Note>[] = [];
    let savesProgress = false;
    // A loader that compares parsed data sees no change in a key that the schema drops, and stores nothing.
    const keepUnstored = () => {
      for (const taken of unkept.splice(0)) if (unstored.has(taken)) this.#keep(taken.id, taken.note);
    };

    const parseData: LoaderContext['parseData'] = async (entry) => {
      // A loader may give a number, which Astro stores as text.
      const taken = { id: `${entry.id}`, note: take(entry) };
      byId.set(taken.id, taken);
      const parsed = await context.parseData(entry);
      if (isMap(parsed)) byParsed.set(parsed, taken);
      unstored.add(taken);
      unkept.push(taken);
      if (savesProgress) keepUnstored();
      return parsed;
    };
    const set: typeof store.set = (entry) => {
      const isChanged = store.set(entry);
      this.onStored();
      const id = `${entry.id}`;
      const taken = byParsed.get(entry.data) ?? byId.get(id);
      if (!taken) return isChanged;
      this.#keep(id, taken.note);
      byId.delete(taken.id);
      unstored.delete(taken);
      return isChanged;
    };
    // What it has recorded as done, it won't parse again after a load that was cut short.
    const setMeta: typeof meta.set = (key, value) => {
      savesProgress = true;
      keepUnstored();
      meta.set(key, value);
    };

    await loader.load({ ...context, parseData, store: { ...store, set }, meta: { ...meta, set: setMeta } });
    keepUnstored();
    this.#pack();
    const unclaimed = [...unstored].filter(({ id }) => !store.has(id));
    return unclaimed.length > 0 && store.keys().some((id) => !this.#notes.has(id)) ? unclaimed : [];
  }

  #keep(id: string, note: Note): void {
    this.#notes.set(id, note);
    this.#loose.add(id);
    this.context.meta.set(keyOf(id), JSON.stringify(note));
  }

  #pack(): void {
    if (this.#loose.size === 0) return;
    const { meta, store } = this.context;
    const notes = [...this.#notes].filter(([id]) => store.has(id));
    meta.set(ALL, deflateSync(JSON.stringify(notes)).toString('base64'));
    for (const id of this.#loose) meta.delete(keyOf(id));
    this.#loose.clear();
  }
}
