import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { crawlmark } from '../../support/command.js';
import { flagged, makeFolder, page, readFiles, writeFiles } from '../../support/files.js';
import { ignoredAt, SITE } from '../../support/judges.js';
import { applyTo, build, placed } from '../../support/pipeline.js';
import { SEARCH_PAGES } from '../../support/search-pages.js';

const HIDE = { pages: { '/secret': { unlisted: true } } };
const PAGES = { 'index.html': page(), 'open/index.html': page(), 'secret/index.html': page() };

describe("Pagefind's attribute", () => {
  test.each(Object.entries(SEARCH_PAGES))('%s', async (_name, [html, element]) => {
    const files = { 'index.html': page(), 'secret.html': html };
    const built = (await build(files, HIDE)).out['secret.html'];
    expect([ignoredAt(built), built.match(/data-pagefind-ignore/gi)?.length]).toEqual([
      element,
      element && 1,
    ]);

    const dir = makeFolder(files);
    await applyTo(dir, HIDE);
    const applied = readFiles(dir);
    expect(ignoredAt(applied['secret.html'])).toBe(element);
    await applyTo(dir, HIDE);
    expect(readFiles(dir)).toEqual(applied);
    await applyTo(dir);
    expect(readFiles(dir)['secret.html']).toBe(html);
  });

  test('follows the search key alone: not noindex, a tag or staging', async () => {
    const at = async (html, options = {}) =>
      ignoredAt((await build({ ...PAGES, 'a.html': html }, options)).out['a.html']);
    expect(await at(flagged('noindex: true'), { staging: true })).toBeUndefined();
    expect(await at(flagged('draft: true'), { flags: { draft: { search: true } } })).toBeUndefined();
    expect(await at(flagged('quiet: true'), { flags: { quiet: { search: false } } })).toBe('body');
  });
});

describe('a finished index', () => {
  const fragment = (json) => gzipSync(`pagefind_dcd${JSON.stringify(json)}`);
  const HOLDING = {
    'pagefind/fragment/en_1.pf_fragment': (url) => fragment({ url, content: 'Text' }),
    'find/fragment/en_group_1.pf_fragment': (url) => fragment({ a: { url: '/' }, b: { url } }),
    'search/search_index.json': (url) =>
      JSON.stringify({ docs: [{ location: `${url.slice(1)}#a`, text: 'Text' }] }),
    'index.json': (url) => JSON.stringify([{ permalink: SITE + url, content: 'Text' }]),
    'assets/search-data.json': (url) => JSON.stringify({ 0: { title: 'A', relUrl: url, url } }),
    'search.json': (url) => `[{ "title": "A", "url": "${url}" },]`,
    'lunr/lunr-store.js': (url) => `var store = [{ "title": "A", "url": "${SITE}${url}" }]`,
    'static/contentIndex.json': (url) => JSON.stringify({ [url.slice(1, -1)]: { content: 'Text' } }),
    'search_index.en.js': (url) =>
      `window.searchIndex = ${JSON.stringify({ docs: { a: { id: SITE + url, body: 'Text' } } })};`,
    'assets/@localSearchIndexroot.a1.js': (url) =>
      `const t='{"documentIds":{"0":"${url}#a"}}';export{t as default};`,
  };
  test.each(Object.entries(HOLDING))('%s is told, and left as it is', async (file, holding) => {
    const { diagnostics, bytes, summary } = await build({ ...PAGES, [file]: holding('/secret/') }, HIDE);
    expect(diagnostics.map(placed)).toEqual([`search-holds-hidden ${file.replace(/\/fragment.*/, '')}`]);
    expect([bytes(file), summary.includes('site search')]).toEqual([Buffer.from(holding('/secret/')), false]);
    expect((await build({ ...PAGES, [file]: holding('/open/') }, HIDE)).codes).toEqual([]);
  });

  test.each(
    [
      [{ path: '/secret/', file: 'assets/secret.js', title: 'The plan' }],
      [{ slug: 'secret', url: '/open/', next: '/secret/', text: 'Text' }],
      { name: 'An app', url: '/secret/', description: 'Text' },
    ].map((json) => JSON.stringify(json)),
  )('%s is none', async (json) => {
    expect((await build({ ...PAGES, 'data.json': json }, HIDE)).codes).toEqual([]);
  });

  test('why tells the lists that a page has left, and check finds an index that is made later', () => {
    const feed = `<rss><channel><item><link>${SITE}/secret/</link></item></channel></rss>`;
    const site = {
      ...PAGES,
      'secret/index.html': flagged('unlisted: true'),
      'rss.xml': feed,
      'llms.txt': '# A',
    };
    const cwd = makeFolder(site);
    const run = (...args) => crawlmark(args, { cwd }).stdout;
    const { cut } = JSON.parse(run('apply', '.', '--site', SITE, '--json'));
    expect(cut).toEqual([{ file: 'rss.xml', path: '/secret/' }]);
    expect(run('why', '/secret/')).toContain('It is kept out of feeds, site search and llms files.');
    expect([run('why', '/open/').includes('kept out'), run('check', '.').trim()]).toEqual([
      false,
      'No mistakes found.',
    ]);

    writeFiles(cwd, { 'index.json': HOLDING['index.json']('/secret/') });
    expect(JSON.parse(run('why', '/secret/', '--json')).left).toEqual(['feeds', 'llms']);
    expect(JSON.parse(run('check', '.', '--json')).diagnostics.map(placed)).toEqual([
      'search-holds-hidden index.json',
    ]);
  });
});
