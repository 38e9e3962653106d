// What we have read of an entry must be as old, and as new, as the entry in Astro's content cache.
import { expect, test } from 'vitest';
import { LoadedCollections } from '../../../src/hosts/astro/collections.js';
import { configure } from '../../../src/pipeline.js';

/** One process's load over a cache. Its schema drops every key, and its loader skips what hasn't changed. */
async function load(cache, posts) {
  const loader = {
    async load({ parseData }) {
      for (const [id, data] of Object.entries(posts)) {
        if (data === 'killed') throw new Error('Killed');
        const digest = JSON.stringify(data);
        if (cache.entries.get(id)?.digest !== digest)
          cache.entries.set(id, { id, digest, data: await parseData({ id, data }) });
      }
    },
  };
  const { entries, meta } = cache;
  const store = {
    keys: () => [...entries.keys()],
    values: () => [...entries.values()],
    has: (id) => entries.has(id),
  };
  const parseData = async ({ data }) => (data.isRefused ? Promise.reject(new Error('Refused')) : {});
  const collections = { posts: { loader } };
  const loaded = new LoadedCollections(configure({}).reader);
  loaded.watch(collections);
  await collections.posts.loader.load({ collection: 'posts', store, meta, parseData });
  return loaded.entries().flatMap(({ id, raw }) => (raw.asks.noindex ? id : []));
}

const emptyCache = () => ({ entries: new Map(), meta: new Map() });
const POSTS = { a: { noindex: true }, b: {}, é: { noindex: true } };

test('flags outlast a build, in one record for the collection', async () => {
  const cache = emptyCache();
  expect([await load(cache, POSTS), await load(cache, POSTS)]).toEqual([
    ['a', 'é'],
    ['a', 'é'],
  ]);
  expect(await load(cache, { ...POSTS, a: {}, b: { noindex: true } })).toEqual(['b', 'é']);
  expect(cache.meta.size).toBe(1);
});

test('a load that is cut short loses no flag', async () => {
  const cache = emptyCache();
  await load(cache, POSTS);
  const edited = { ...POSTS, b: { noindex: true } };
  await expect(load(cache, { ...edited, é: 'killed' })).rejects.toThrow('Killed');
  expect([await load(cache, edited), await load(cache, edited)]).toEqual([
    ['a', 'b', 'é'],
    ['a', 'b', 'é'],
  ]);
  expect(cache.meta.size).toBe(1);
});

test('an edit that the schema refuses, and that is then undone, loses no flag', async () => {
  const cache = emptyCache();
  await load(cache, POSTS);
  await expect(load(cache, { ...POSTS, a: { isRefused: true } })).rejects.toThrow('Refused');
  expect(await load(cache, POSTS)).toEqual(['a', 'é']);
});
