import { deflateSync, inflateSync } from 'node:zlib';
import type { LoaderContext } from 'astro/loaders';

const ALL = 'crawlmark';
const keyOf = (id: string) => `crawlmark ${id}`;

/**
 * A note on each entry of a collection, kept in Astro's content cache, since a loader skips entries that haven't
 * changed. Astro may save the cache at any moment, so a new note is stored at once, under a key of its own. Astro
 * also parses and bundles the whole cache in each build, so `fold` then packs them all under one key.
 */
export class EntryNotes<Note> {
  readonly #notes: Map<string, Note>;
  readonly #loose = new Set<string>();

  constructor(private readonly cache: Pick<LoaderContext, 'meta' | 'store'>) {
    const folded = cache.meta.get(ALL);
    this.#notes = new Map(folded ? JSON.parse(`${inflateSync(Buffer.from(folded, 'base64'))}`) : []);
    for (const id of cache.store.keys()) {
      const loose = cache.meta.get(keyOf(id));
      if (loose) this.set(id, JSON.parse(loose));
    }
  }

  get(id: string): Note | undefined {
    return this.#notes.get(id);
  }

  set(id: string, note: Note): void {
    this.#notes.set(id, note);
    this.#loose.add(id);
    this.cache.meta.set(keyOf(id), JSON.stringify(note));
  }

  fold(): void {
    if (this.#loose.size === 0) return;
    const { meta, store } = this.cache;
    const notes = [...this.#notes].filter(([id]) => store.has(id));
    meta.set(ALL, deflateSync(JSON.stringify(notes)).toString('base64'));
    for (const id of this.#loose) meta.delete(keyOf(id));
    this.#loose.clear();
  }
}
