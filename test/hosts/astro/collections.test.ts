// What we have read of an entry must be as old, and as new, as the entry in Astro's content cache.
import { expect, test } from 'vitest';
import { configure } from '../../../src/flags/config.js';
import { LoadedCollections } from '../../../src/hosts/astro/collections.js';
import { makeFolder, markdown } from '../../support/files.js';

/** As `glob()` does: it skips what hasn't changed, and renders between parsing and storing. */
async function byDigest({ store, parseData }, id, data) {
  const digest = JSON.stringify(data);
  if (store.get(id)?.digest === digest) return;
  const parsed = await parseData({ id, data });
  if (data.isKilled) throw new Error('Killed');
  store.set({ id, digest, data: parsed });
}

/** One process's load over a cache, with a schema that drops every key. Gives the entries that are noindex. */
async function load({ entries, meta: saved }, posts, loadEntry = byDigest) {
  const meta = Object.fromEntries(['get', 'set', 'delete'].map((name) => [name, saved[name].bind(saved)]));
  const loader = {
    async load(context) {
      for (const [id, data] of Object.entries(posts)) await loadEntry(context, id, data);
    },
  };
  const store = {
    keys: () => [...entries.keys()],
    values: () => [...entries.values()],
    has: (id) => entries.has(id),
    get: (id) => entries.get(id),
    set: (entry) => entries.set(`${entry.id}`, { ...entry, id: `${entry.id}` }),
  };
  const parseData = async ({ data }) => (data.isRefused ? Promise.reject(new Error('Refused')) : {});
  const collections = { posts: { loader } };
  const loaded = new LoadedCollections('.', configure({}).reader);
  loaded.watch(collections);
  await collections.posts.loader.load({ collection: 'posts', store, meta, parseData });
  return loaded
    .entries()
    .flatMap(({ id, raw }) => (raw?.flags.noindex ? id : []))
    .join();
}

const emptyCache = () => ({ entries: new Map(), meta: new Map() });
const FLAGGED = { noindex: true };
const POSTS = { a: FLAGGED, b: {}, é: FLAGGED };

test('flags outlast a build, in one record for the collection', async () => {
  const cache = emptyCache();
  expect([await load(cache, POSTS), await load(cache, POSTS)]).toEqual(['a,é', 'a,é']);
  expect(await load(cache, { ...POSTS, a: {}, b: FLAGGED })).toBe('b,é');
  expect(cache.meta.size).toBe(1);
});

test('a load that is cut short keeps the flags of what it has stored', async () => {
  const cache = emptyCache();
  await load(cache, POSTS);
  const edited = { ...POSTS, b: FLAGGED };
  await expect(load(cache, { ...edited, é: { isKilled: true } })).rejects.toThrow('Killed');
  expect([await load(cache, edited), await load(cache, edited)]).toEqual(['a,b,é', 'a,b,é']);
  expect(cache.meta.size).toBe(1);
});

test.each([{ a: { isRefused: true } }, { a: { isKilled: true } }, { b: { ...FLAGGED, isKilled: true } }])(
  'the edit %j, which is never stored and is then undone, changes no flag',
  async (edit) => {
    const cache = emptyCache();
    await load(cache, POSTS);
    await expect(load(cache, { ...POSTS, ...edit })).rejects.toThrow(/Refused|Killed/);
    expect(await load(cache, POSTS)).toBe('a,é');
  },
);

test('a loader may number its entries, and store one that the schema refuses', async () => {
  const lenient = async ({ store, parseData }, id, data) =>
    store.set({ id: Number(id), data: await parseData({ id: Number(id), data }).catch(() => ({})) });
  expect(await load(emptyCache(), { 1: {}, 2: FLAGGED, 3: { ...FLAGGED, isRefused: true } }, lenient)).toBe(
    '2,3',
  );
});

test('a loader that stores an entry only if its parsed data is new still passes on a changed flag', async () => {
  const byParsed = async ({ store, parseData }, id, data) => {
    const parsed = await parseData({ id, data }).catch(() => undefined);
    if (!store.has(id)) store.set({ id, data: parsed });
  };
  const cache = emptyCache();
  await load(cache, POSTS, byParsed);
  expect(await load(cache, { a: {}, b: FLAGGED, é: { isRefused: true } }, byParsed)).toBe('b,é');
});

test.each(['before', 'after'])(
  'a loader that records its progress %s parsing passes on a changed flag, though its load is cut short',
  async (when) => {
    const byRevision = async ({ store, meta, parseData }, id, data) => {
      if (data.isKilled) throw new Error('Killed');
      const revision = JSON.stringify(data);
      if (meta.get(id) === revision) return;
      if (when === 'before') meta.set(id, revision);
      const parsed = await parseData({ id, data });
      if (!store.has(id)) store.set({ id, data: parsed });
      if (when === 'after') meta.set(id, revision);
    };
    const cache = emptyCache();
    await load(cache, { a: FLAGGED, b: {} }, byRevision);
    const edited = { a: {}, b: FLAGGED };
    await expect(load(cache, { ...edited, é: { isKilled: true } }, byRevision)).rejects.toThrow('Killed');
    expect(await load(cache, edited, byRevision)).toBe('b');
  },
);

test('a flag that a loader has parsed is not reported if it only leaves that entry out', async () => {
  const picky = async ({ store, parseData }, id, data) => {
    const parsed = await parseData({ id, data });
    if (id !== 'a') store.set({ id, data: parsed });
  };
  expect(await load(emptyCache(), POSTS, picky)).toBe('é');
});

test("what an entry's file says is kept only where its loader's digest is that of the file", async () => {
  const text = markdown('noindex: true');
  const root = makeFolder({ 'a.md': text, 'b.md': text });
  const generateDigest = (content) => `digest of ${content}`;
  const stored = [
    { id: 'a', filePath: 'a.md', digest: generateDigest(text), data: {} },
    { id: 'b', filePath: 'b.md', digest: 'of the body alone', data: {} },
  ];
  const loader = {
    async load({ parseData, store }) {
      for (const entry of stored) store.set({ ...entry, data: await parseData(entry) });
    },
  };
  const store = { keys: () => [], values: () => stored, has: () => true, set: () => true };
  const [collections, loaded] = [{ posts: { loader } }, new LoadedCollections(root, configure({}).reader)];
  loaded.watch(collections);
  await collections.posts.loader.load({
    store,
    meta: new Map(),
    parseData: async () => ({}),
    generateDigest,
  });
  expect(loaded.entries().map(({ inFile }) => inFile?.entry.lines)).toEqual([{ noindex: 3 }, undefined]);
});
