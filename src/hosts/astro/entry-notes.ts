import { deflateSync, inflateSync } from 'node:zlib';
import type { Loader, LoaderContext } from 'astro/loaders';

const ALL = 'crawlmark';
const keyOf = (id: string) => `crawlmark ${id}`;

/**
 * A note on each entry of a collection, kept in Astro's content cache, since a loader skips entries that haven't
 * changed. Astro may save the cache at any moment, so a new note is stored with its entry, under a key of its own.
 * Astro also parses and bundles the whole cache in each build, so after a load they are all packed under one key.
 */
export class EntryNotes<Note> {
  readonly #notes: Map<string, Note>;
  readonly #loose = new Set<string>();

  constructor(private readonly context: LoaderContext) {
    const packed = context.meta.get(ALL);
    this.#notes = new Map(packed ? JSON.parse(`${inflateSync(Buffer.from(packed, 'base64'))}`) : []);
    for (const id of context.store.keys()) {
      const loose = context.meta.get(keyOf(id));
      if (loose) this.#keep(id, JSON.parse(loose));
    }
  }

  get(id: string): Note | undefined {
    return this.#notes.get(id);
  }

  /** Runs the loader, and takes a note of each entry's data before the schema has seen it. */
  async load(loader: Loader, take: (data: Record<string, unknown>) => Note): Promise<void> {
    const { context } = this;
    const unstored = new Map<string, { note: Note; isParsed: boolean }>();
    const parseData: LoaderContext['parseData'] = async (entry) => {
      const taken = { note: take(entry.data), isParsed: false };
      // A loader may give a number, which Astro stores as text.
      unstored.set(`${entry.id}`, taken);
      const parsed = await context.parseData(entry);
      taken.isParsed = true;
      return parsed;
    };
    const set: LoaderContext['store']['set'] = (entry) => {
      const isChanged = context.store.set(entry);
      const id = `${entry.id}`;
      const taken = unstored.get(id);
      if (taken) this.#keep(id, taken.note);
      unstored.delete(id);
      return isChanged;
    };
    await loader.load({ ...context, parseData, store: { ...context.store, set } });
    // A loader that compares parsed data sees no change in a key that the schema drops.
    for (const [id, { note, isParsed }] of unstored) if (isParsed) this.#keep(id, note);
    this.#pack();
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
