import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { flagged, page } from '../../support/files.js';
import { crawler, SITE, sitemapItems } from '../../support/judges.js';
import { build } from '../../support/pipeline.js';

const PAGES = { 'index.html': page(), 'fr/index.html': page(), 'hid/index.html': flagged('noindex: true') };
const NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"';
const items = (name, paths) => paths.map((one) => `\n  <${name}><loc>${SITE}${one}</loc></${name}>`).join('');
const urlset = (...paths) => `<urlset ${NAMESPACE}>${items('url', paths)}\n</urlset>\n`;
const index = (...paths) => `<sitemapindex ${NAMESPACE}>${items('sitemap', paths)}\n</sitemapindex>\n`;
const text = (...paths) => `\uFEFF${paths.map((one) => `${SITE}${one}\r\n`).join('')}`;
const naming = (file) => ({ 'robots.txt': `Sitemap: ${SITE}/${file}\n` });
const namedIn = (out) => crawler(out['robots.txt']).sitemaps.map((url) => url.slice(SITE.length + 1));

test.each([
  ['maps/posts.xml', urlset, { 'sitemap.xml': index('/maps/posts.xml') }, 'sitemap.xml'],
  ['posts.xml.gz', urlset, { 'sitemap.xml': index('/posts.xml.gz') }, 'sitemap.xml'],
  ['maps/a.txt', text, { ...naming('maps/all.xml'), 'maps/all.xml': index('/maps/a.txt') }, 'maps/all.xml'],
  ['sitemap.xml.gz', urlset, naming('sitemap.xml.gz'), 'sitemap.xml.gz'],
  ['sitemap.txt', text, naming('sitemap.txt'), 'sitemap.txt'],
  ['urls.txt.gz', text, naming('urls.txt.gz'), 'urls.txt.gz'],
])('%s is pruned, keeps its format, and is the only sitemap', async (file, render, others, named) => {
  const [pack, unpack] = file.endsWith('.gz') ? [gzipSync, gunzipSync] : [String, String];
  const files = { ...PAGES, ...others, [file]: pack(render('/hid/', '/', '/hid')) };
  const { out, bytes, codes } = await build(files);
  expect([`${unpack(bytes(file))}`, namedIn(out), codes]).toEqual([render('/'), [named], []]);
  expect(Object.keys(out)).toEqual(Object.keys({ ...files, 'robots.txt': '' }).sort());
});

test.each([
  [{ 'sitemap.xml': urlset('/'), 'fr/sitemap.xml': urlset('/fr/') }, ['sitemap.xml', 'fr/sitemap.xml']],
  [{ 'sitemap-en.xml': urlset('/'), 'sitemap-fr.xml': urlset('/fr/') }, ['sitemap-en.xml', 'sitemap-fr.xml']],
  [{ 'fr/sitemap.xml': urlset('/fr/') }, ['sitemap.xml', 'fr/sitemap.xml']],
  [{ 'docs/sitemap.xml': urlset('/').replace(SITE, 'https://other.example') }, ['sitemap.xml']],
  [
    { 'sitemap.xml': urlset('/'), 'sitemap.xml.gz': gzipSync(urlset('/')), ...naming('sitemap.xml.gz') },
    ['sitemap.xml.gz'],
  ],
  [{ 'fr/sitemap.txt': text('/fr/') }, ['sitemap.xml', 'fr/sitemap.txt']],
  [
    {
      'a.html': page(),
      'b.html': page(),
      'it/sitemap.xml': urlset('/it/'),
      'hr/sitemap.xml': urlset('/hr/'),
    },
    ['sitemap.xml', 'hr/sitemap.xml', 'it/sitemap.xml'],
  ],
  [naming('sitemap-index.xml'), ['sitemap-index.xml']],
])('robots.txt names each sitemap once (%#)', async (files, named) => {
  const { out } = await build({ ...PAGES, ...files });
  expect([namedIn(out), named.filter((file) => !(file in out))]).toEqual([named, []]);
});

test('a damaged archive is reported and left alone', async () => {
  const damaged = gzipSync(urlset('/hid/')).subarray(0, 30);
  const { bytes, codes } = await build({ ...PAGES, 'sitemap.xml.gz': damaged });
  expect([bytes('sitemap.xml.gz'), codes]).toEqual([damaged, ['sitemap-invalid']]);
});

test("a page's own values reach it in the schema's order, and a second run changes nothing", async () => {
  const add = (xml, path, fields) => xml.replace(`${SITE}${path}</loc>`, `$&${fields}`);
  const dated = '<lastmod>2020-01-01</lastmod>';
  const own = add(
    add(urlset('/a/', '/b/', '/c/', '/d/'), '/a/', '<changefreq>daily</changefreq>'),
    '/b/',
    dated,
  );
  const files = {
    'a/index.html': flagged('lastmod: 2026-03-04\nsitemap: { priority: 0.9, images: a.png }'),
    'b/index.html': flagged('updatedDate: 2021-01-01'),
    'c/index.html': flagged('date: 2022-01-01'),
    'd/index.html': flagged('date: 2022-01-01\nlastmod: 2999-01-01'),
  };
  const { out } = await build({ ...files, 'sitemap.xml': add(own, '/d/', dated) });
  expect(sitemapItems(out['sitemap.xml'])).toEqual([
    {
      loc: `${SITE}/a/`,
      lastmod: '2026-03-04',
      changefreq: 'daily',
      priority: '0.9',
      images: [`${SITE}/a/a.png`],
    },
    { loc: `${SITE}/b/`, lastmod: '2021-01-01' },
    { loc: `${SITE}/c/`, lastmod: '2022-01-01' },
    { loc: `${SITE}/d/`, lastmod: '2020-01-01' },
  ]);
  expect((await build({ ...out, ...files })).out).toEqual(out);
});

test('a text sitemap is pruned whatever its lines start and end with', async () => {
  const files = { ...PAGES, ...naming('sitemap.txt'), 'voilà.html': flagged('noindex: true') };
  const joined = `${text('/', '/voilà')}${text('/hid/')}\u00A0${SITE}/hid\n`;
  const { out, codes } = await build({ ...files, 'sitemap.txt': joined });
  expect([out['sitemap.txt'], codes]).toEqual([text('/'), []]);
});
