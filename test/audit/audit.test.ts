import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.js';
import { explain } from '../../src/views/why.js';
import { page } from '../support/files.js';
import { generatedSite, seeded } from '../support/generated-sites.js';
import { listedPaths, SITE } from '../support/judges.js';
import { build, placed, published } from '../support/pipeline.js';

async function check(files, options = {}) {
  const { model, folder } = await published(files, options);
  return audit(model, folder);
}
const urlset = (...paths) =>
  `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths.map((path) => `\n<url><loc>${SITE}${path}</loc></url>`).join('')}</urlset>`;
const tag = (content) => `<meta name="robots" content="${content}">`;
const blocking = (rule) => `User-agent: *\nDisallow: ${rule}\n`;
const SOUND = { 'index.html': page(), 'sitemap.xml': urlset('/') };

describe('check', () => {
  test('takes a listed URL with no file for a mistake only if the build made one', async () => {
    const route = { pattern: '/live', regex: '^/live/?$', file: 'live.astro', isPage: true, sources: [] };
    const { out } = await build(
      { 'index.html': page(), 'a.html': page() },
      { sitemap: { extraUrls: ['/shop/'] } },
      { onDemand: [route] },
    );
    expect(listedPaths(out['sitemap.xml'])).toEqual(['/', '/a.html', '/live/', '/shop/']);
    expect(await check(out)).toEqual([]);
    const [lost, ...others] = await check({ ...out, 'a.html': undefined });
    expect([lost.message, others]).toEqual([
      expect.stringContaining('1 URL with no file in this folder: /a.html.'),
      [],
    ]);
  });

  test.each([
    [{}, []],
    [{ 'robot.txt': '' }, ['robots-misnamed robot.txt']],
    [{ 'Robots.txt': '' }, ['robots-misnamed Robots.txt']],
    [{ 'docs/robots.txt': '' }, ['robots-below-root docs/robots.txt']],
    [
      { 'robots.txt': blocking('/print'), 'print/a.html': page(), 'printers/index.html': page() },
      ['prefix-too-wide robots.txt:2'],
    ],
    [{ 'robots.txt': blocking('/print'), 'print/a.html': page(), 'print.html': page() }, []],
    [
      {
        'robots.txt': blocking('/js/'),
        'js/a.js': '',
        'a/b.html': page('', '<script src="../js/a.js"></script>'),
      },
      ['assets-blocked robots.txt:2'],
    ],
    [
      {
        'robots.txt': blocking('/js/'),
        'js/a.js': '',
        'js/index.html': page('<script src="a.js"></script>'),
      },
      [],
    ],
    [{ 'robots.txt': blocking('/a.html'), 'a.html': page(tag('noindex')) }, ['noindex-hidden robots.txt:2']],
    [{ 'a.html': page(`${tag('index')}\n${tag('noindex')}`) }, ['tag-contradictory a.html:5']],
    [{ 'a.html': page(`${tag('index')}<meta name="googlebot" content="noindex">`) }, []],
    [{ 'a.html': page(tag('noindx, max-snippet:5, some-new-rule')) }, ['tag-misspelt a.html:5']],
    [{ 'a.html': page('<meta name="robot" content="noindex">') }, ['tag-misspelt a.html:5']],
    [{ 'a.html': page(`<img src="a.png">${tag('nofollow')}`) }, ['tag-outside-head a.html:5']],
    [{ 'sitemap.xml': undefined }, ['sitemap-missing']],
    [
      { 'robots.txt': `Sitemap: ${SITE}/map.xml\nSitemap: ${SITE}/shop/sitemap.xml` },
      ['sitemap-missing robots.txt:1'],
    ],
    [{ 'robots.txt': 'Sitemap: https://exmaple.com/sitemap.xml' }, ['sitemap-url-host robots.txt:1']],
    [{ 'sitemap.xml': urlset() }, ['sitemap-invalid sitemap.xml:1']],
    [{ 'sitemap.xml': urlset('/', '/?a&b') }, ['sitemap-invalid sitemap.xml:3']],
    [{ 'sitemap.xml': urlset('/').replace('</url>', '') }, ['sitemap-invalid sitemap.xml:2']],
    [{ 'sitemap.xml': urlset('/').replace('</urlset>', '') }, ['sitemap-invalid sitemap.xml:2']],
    [{ 'sitemap.xml': urlset('/').replace(SITE, '') }, ['sitemap-invalid sitemap.xml:2']],
    [
      { 'sitemap.xml': urlset('/').replace('</loc>', '$&<lastmod>2024-02-31</lastmod>') },
      ['sitemap-invalid sitemap.xml:2'],
    ],
    [{ 'sitemap.xml': page() }, ['sitemap-invalid sitemap.xml']],
    [{ 'sitemap.xml': urlset('/', '/gone/') }, ['sitemap-lists-absent sitemap.xml:3']],
    [
      { 'sitemap.xml': urlset('/', '/a'), 'a.html': page(tag('none')) },
      ['sitemap-lists-excluded sitemap.xml:3'],
    ],
    [
      {
        'sitemap.xml': urlset('/', '/a/'),
        'a/index.html': page('<meta http-equiv="refresh" content="0;url=/">'),
      },
      ['sitemap-lists-excluded sitemap.xml:3'],
    ],
    [
      { 'sitemap.xml': urlset('/', '/a.pdf'), 'a.pdf': '', 'robots.txt': blocking('/*.pdf$') },
      ['sitemap-lists-excluded sitemap.xml:3'],
    ],
  ])('case %#', async (files, expected) => {
    expect((await check({ ...SOUND, ...files })).map(placed)).toEqual(expected);
  });

  test('finds nothing new in a folder that crawlmark wrote', () => {
    const property = fc.asyncProperty(generatedSite, async ({ files, options }) => {
      const { out } = await build(
        { ...files, 'open.html': page(), 'robots.txt': '' },
        { ...options, robotsTxt: { groups: { userAgent: 'Slurp', crawlDelay: 1 }, ai: { training: false } } },
      );
      // Some generated layouts have their own noindex, on the home page or in the body.
      const found = (await check(out, options)).filter(
        ({ code }) => !/^(tag-outside-head|content-out-of-search)$/.test(code),
      );
      expect(found).toEqual([]);
    });
    return fc.assert(property, seeded(200));
  });
});

describe('why', () => {
  const site = published({
    ...SOUND,
    'thanks/index.html': page(`\n${tag('noindex')}`),
    'a.pdf': '',
    'é.html': page(),
    'bing.html': page('<meta name="bingbot" content="noindex">'),
    _headers: `/*.pdf\n  X-Robots-Tag: noindex\n${SITE}/\n  X-Robots-Tag: msnbot: noindex`,
    'robots.txt': `${blocking('/')}User-agent: Googlebot\nDisallow: /é\nUser-agent: msnbot\nUser-agent: AI2Bot\nAllow: /`,
  });
  const answers = async (url, agent) => {
    const { crawl, index, sitemap } = explain((await site).model, url, agent);
    return [crawl, index, sitemap].map(
      ({ yes, file, line }) => `${yes ? 'yes' : 'no'}${line ? ` ${file}:${line}` : ''}`,
    );
  };

  test.each([
    [`${SITE}/`, 'Googlebot', ['yes', 'yes', 'yes sitemap.xml:2']],
    ['/index.html', 'Other', ['no robots.txt:2', 'yes', 'yes sitemap.xml:2']],
    ['/thanks', 'Googlebot', ['yes', 'no thanks/index.html:6', 'no']],
    ['/a.pdf', 'Googlebot/2.1', ['yes', 'no _headers:2', 'no']],
    ['/é.html?a', 'Googlebot-Image', ['no robots.txt:4', 'yes', 'no']],
    ['/é.html', 'bingbot', ['yes robots.txt:7', 'yes', 'no']],
    ['/é.html', 'AI2Bot', ['yes robots.txt:7', 'yes', 'no']],
    ['/é.html', 'AdsBot-Google', ['yes', 'yes', 'no']],
    ['/bing.html', 'bingbot', ['yes robots.txt:7', 'no bing.html:5', 'no']],
    ['/', 'bingbot', ['yes robots.txt:7', 'no _headers:4', 'yes sitemap.xml:2']],
    ['/absent', 'Googlebot', ['yes', 'no', 'no']],
  ])('%s for %s', async (url, agent, expected) => expect(await answers(url, agent)).toEqual(expected));
});
