import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { crawlmark } from '../support/command.js';
import { flagged, makeFolder, readFiles, writeFiles } from '../support/files.js';
import { SITE, sitemapItems, tagsOf } from '../support/judges.js';
import { placed } from '../support/pipeline.js';

const BASIL = 'Basil wants warmth, water in the morning, and a sunny sill from April until the first frost.';
const MINT = 'Mint spreads through any bed that it is given, so keep its roots in a pot of their own.';

const file = (yaml = '', text = BASIL) => `---\n${yaml}\n---\n\n${text}\n`;
const html = (text = BASIL, title = 'A garden', lang = 'en') =>
  `<!doctype html><html lang="${lang}"><head><title>${title}</title></head><body><p>${text}</p></body></html>`;
const HIDDEN = 'noindex: true';

/** `pages` are named by their paths. */
function siteOf(sources, pages) {
  const fileOf = (name) => `out${name.endsWith('/') ? `${name}index.html` : name}`;
  const dir = makeFolder({
    'out/index.html': html('Welcome.'),
    ...Object.fromEntries(Object.entries(sources).map(([name, text]) => [`content/${name}`, text])),
    ...Object.fromEntries(Object.entries(pages).map(([name, text]) => [fileOf(name), text])),
  });
  const read = () => readFiles(path.join(dir, 'out'));
  const apply = (...args) => {
    const given = args.length > 0 ? args : ['--source', 'content'];
    const { status, stdout } = crawlmark(['apply', 'out', '--site', SITE, '--json', ...given], { cwd: dir });
    const data = JSON.parse(stdout);
    const tagged = Object.keys(tagsOf(read())).map((name) => `/${name.replace(/index\.html$/, '')}`);
    return { ...data, status, tagged, said: data.diagnostics.map(placed) };
  };
  return { dir, read, apply };
}

test('a file that makes no page gives its flags to the file of its name, or stops the run', () => {
  const sources = { 'a.md': file(), 'notes.txt': file('disallow: true'), 'data.json': '{ "noindex": true }' };
  const { apply, read } = siteOf(sources, { '/a/': html(), '/notes.txt': BASIL, '/notes/': html() });
  expect([apply().said, read()['robots.txt'].match(/Disallow.*/g)]).toEqual([[], ['Disallow: /notes.txt']]);
  expect(siteOf(sources, { '/a/': html() }).apply().said).toEqual(['source-unmatched content/notes.txt:2']);
});

describe('a flag reaches its page, and no other', () => {
  const crowd = Array.from({ length: 40 }, (_, n) => n);
  const noteOf = (n) =>
    `Week ${n} began with ${n * 7919} seeds, and ${n * 104_729} of them came up by day ${n}.`;
  // The sources, the built pages, and the page to be tagged.
  test.each([
    [
      'by url, whatever the text',
      { 'a.md': file(`${HIDDEN}\nurl: /b/`) },
      { '/a/': html(), '/b/': html(MINT) },
      '/b/',
    ],
    [
      'by permalink',
      { 'a.md': file(`${HIDDEN}\npermalink: /caf%C3%A9`, '') },
      { '/café.html': html() },
      '/café.html',
    ],
    [
      "by a relative url, below the language's folder",
      { 'a.md': file('url: b/'), 'a.fr.md': file(`${HIDDEN}\nurl: b/`) },
      { '/b/': html(), '/fr/b/': html() },
      '/fr/b/',
    ],
    [
      'by slug',
      { 'a.md': file(`${HIDDEN}\nslug: b`) },
      { '/2026/b/': html(), '/a/': html(MINT) },
      '/2026/b/',
    ],
    [
      'by title',
      { 'a.md': file(`${HIDDEN}\ntitle: Crème, & Co`) },
      { '/x/creme-co/': html() },
      '/x/creme-co/',
    ],
    [
      'by a name with a date',
      { '_posts/2026-01-02-a.md': file(HIDDEN) },
      { '/2026/01/02/a.html': html() },
      '/2026/01/02/a.html',
    ],
    ['by the folder of a bundle', { 'a/index.md': file(HIDDEN) }, { '/a/': html(), '/': html() }, '/a/'],
    [
      'as the home page of a language',
      { '_index.md': file(), '_index.fr.md': file(HIDDEN) },
      { '/': html(), '/fr/': html() },
      '/fr/',
    ],
    [
      'as HTML with frontmatter',
      { 'a.html': file(HIDDEN, `<p>${BASIL}</p>`) },
      { '/a.html': html() },
      '/a.html',
    ],
    [
      'with a title and no body',
      { 'a/_index.md': file(`${HIDDEN}\ntitle: Herbs`, '') },
      { '/a/': html(MINT, 'Herbs | Site') },
      '/a/',
    ],
    [
      'by text, where the folders mislead',
      { 'x/a.md': file(HIDDEN), 'y/a.md': file('', MINT) },
      { '/x/a/': html(MINT), '/y/a/': html() },
      '/y/a/',
    ],
    [
      'by folder, among equal texts',
      { 'v1/a.md': file(HIDDEN), 'v2/a.md': file() },
      { '/v1/a/': html(), '/v2/a/': html() },
      '/v1/a/',
    ],
    [
      'by language, where each has a folder',
      { 'a.md': file(HIDDEN), 'a.pt-br.md': file() },
      { '/en/a/': html(), '/pt-br/a/': html() },
      '/en/a/',
    ],
    [
      'in a section that is named like a language',
      { 'cs/a.md': file(HIDDEN) },
      { '/cs/': html(), '/2026/a/': html() },
      '/2026/a/',
    ],
    [
      "beside its tag's list and a redirect",
      { 'posts/basil.md': file(`${HIDDEN}\ntags: [Basil]`) },
      {
        '/2026/basil/': html(),
        '/tags/basil/': html(),
        '/basil/': '<meta http-equiv="refresh" content="0; url=/2026/basil/">',
      },
      '/2026/basil/',
    ],
    [
      'through markup, shortcodes and entities',
      {
        'a.md': file(
          HIDDEN,
          `"It's *warm*" -- see [the sill](/very/long/address/of/it)... {{< figure src="a-long-name.png" >}}\n1. Water`,
        ),
      },
      { '/a/': html('&ldquo;It&rsquo;s <em>warm</em>&rdquo; &ndash; see <a>the sill</a>&hellip;<li>Water') },
      '/a/',
    ],
    [
      'in a script with no spaces',
      { 'x/香草.md': file(HIDDEN, '罗勒喜欢温暖，早上浇水，从四月到初霜都放在向阳的窗台上。') },
      {
        '/y/香草/': html('罗勒喜欢温暖，早上浇水，从四月到初霜都放在向阳的窗台上。'),
        '/x/香草/': html('薄荷会长满整个花坛。'),
      },
      '/y/香草/',
    ],
    [
      'among many of its name',
      Object.fromEntries(crowd.map((n) => [`f${n}/a.md`, file(n === 7 ? HIDDEN : '', noteOf(n))])),
      Object.fromEntries(crowd.map((n) => [`/g${n}/a/`, html(noteOf(n))])),
      '/g7/a/',
    ],
    [
      'among many copies',
      Object.fromEntries(crowd.map((n) => [`v${n}/a.md`, file(n === 7 ? HIDDEN : '')])),
      Object.fromEntries(crowd.map((n) => [`/v${n}/a/`, html()])),
      '/v7/a/',
    ],
    ['as a draft that is built', { 'a.md': file('draft: true') }, { '/x/a/': html() }, '/x/a/'],
  ])('%s', (_, sources, pages, expected) => {
    const { tagged, said } = siteOf(sources, pages).apply();
    expect([tagged, said]).toEqual([[expected], []]);
  });
});

describe('a flagged file with no sure page stops the run', () => {
  test.each([
    ['a name alone', {}, { '/a/': html(MINT) }, 'source-unmatched'],
    ['text alone', {}, { '/b/': html() }, 'source-unmatched'],
    ['a name, and no text at all', { 'a.md': file(HIDDEN, '') }, { '/a/': html() }, 'source-unmatched'],
    ['a copy of its page', {}, { '/a/': html(), '/print/a/': html() }, 'source-ambiguous'],
    ['another file that fits as well', { 'A.markdown': file() }, { '/a/': html() }, 'source-ambiguous'],
    ['the page of a file that fits better', { 'x/a.md': file() }, { '/x/a/': html() }, 'source-unmatched'],
    [
      'the page of a file that includes it',
      { 'x/a.md': file('', '{{< include a >}}') },
      { '/x/a/': html() },
      'source-ambiguous',
    ],
    [
      'versions that have moved',
      { 'docs/a.md': file() },
      { '/docs/a/': html(), '/next/a/': html() },
      'source-ambiguous',
    ],
  ])('%s', (_, sources, pages, code) => {
    const site = siteOf({ 'a.md': file(HIDDEN), ...sources }, pages);
    const before = site.read();
    const { status, said } = site.apply();
    expect([status, said, site.read()]).toEqual([1, [`${code} content/a.md:2`], before]);
  });

  test('and doing what the error says settles it', () => {
    const site = siteOf(
      { '[a].md': file('robots: noindex, noarchive') },
      { '/a/': html(), '/print/a/': html() },
    );
    const [{ fix }] = site.apply().diagnostics;
    writeFiles(site.dir, { 'c.mjs': `export default { ${/pages: .*\}/.exec(fix)[0]} };` });
    const leftOut = /--source '(.*)'/.exec(fix)[1];
    const { tagged, said } = site.apply('--config', 'c.mjs', '--source', 'content', '--source', leftOut);
    expect([tagged, said]).toEqual([['/a/'], []]);
  });
});

test.each([
  'draft: true',
  'published: false',
  'date: 2999-01-01',
  'expiryDate: 2001-01-01',
  'build: { render: never }',
  'draft: true\nurl: /a/',
])("a file with %j needs no page, and takes no other's", (yaml) => {
  const unbuilt = file(`${HIDDEN}\n${yaml}`);
  const sources = { 'old/a.md': file(), 'a.md': unbuilt, 'old/a.fr.md': unbuilt, 'b.md': unbuilt };
  const { tagged, said } = siteOf(sources, { '/a/': html() }).apply();
  expect([tagged, said]).toEqual([[], []]);
});

test("an unbuilt translation doesn't take the fallback that stands in for it, and says so", () => {
  const sources = { 'a.md': file(), 'a.fr.md': file('draft: true') };
  const { tagged, said } = siteOf(sources, { '/a/': html(), '/fr/a/': html() }).apply();
  expect([tagged, said]).toEqual([[], ['source-maybe-built content/a.fr.md:2']]);
});

test('--source may be repeated, and a file that is left out keeps its page from others', () => {
  const sources = { 'en/a.md': file(HIDDEN), 'fr/a.md': file('noindex: perhaps'), 'fr/x/b.md': file(HIDDEN) };
  const site = siteOf(sources, { '/a/': html(), '/fr/a/': html() });
  const given = ['content/en', './content/fr/', 'content', '!content/fr/a.*', '!x'];
  const { tagged, said } = site.apply(...given.flatMap((one) => ['--source', one]));
  expect([tagged, said]).toEqual([['/a/'], []]);
});

test("a project's templates and its built folder are no sources", () => {
  const site = siteOf({ 'a.md': file(HIDDEN) }, { '/a/': html(), '/a.md': file(HIDDEN) });
  writeFiles(site.dir, { 'hugo.toml': '', 'themes/t/b.md': file(HIDDEN), '_layouts/c.html': file(HIDDEN) });
  expect(site.apply('--source', '.')).toMatchObject({ tagged: ['/a/'], status: 0, unmatched: [] });
});

test.each([['nowhere'], ['out'], ['!a.md'], ['empty']])('--source %s is bad usage', (source) => {
  const dir = makeFolder({ 'out/index.html': html(), 'empty/a.txt': '' });
  const { status, stderr } = crawlmark(['apply', 'out', '--source', source], { cwd: dir });
  expect([status, stderr]).toEqual([2, expect.stringContaining('--source takes the folder')]);
});

test('frontmatter counts however it is saved, with its dates', () => {
  const forms = {
    yaml: '---\ndate: 2026-03-01\nparams:\n\tnofollow: yes\n---\n',
    toml: '+++\ndate = 2026-03-01\n[extra]\nnofollow = true\n+++\n',
    json: '{\n\t"title": "A } brace",\n\t"date": "2026-03-01",\n\t"params": { "nofollow": true }\n}\n',
    line: '{"date":"2026-03-01","nofollow":true}\n',
    map: '---\ndate:\n  created: 2026-03-01\nnofollow: true\n---\n',
  };
  const sources = Object.entries(forms).flatMap(([name, text]) => [
    [name, text + BASIL],
    [`${name}-windows`, `\uFEFF${text}${BASIL}`.replaceAll('\n', '\r\n')],
  ]);
  sources.push(['2026-03-01-named', file('nofollow: true')]);
  const site = siteOf(
    Object.fromEntries(sources.map(([name, text]) => [`${name}.md`, text])),
    Object.fromEntries(sources.map(([name]) => [`/${name}/`, html()])),
  );
  const { tagged, said } = site.apply();
  const dates = sitemapItems(site.read()['sitemap.xml']).flatMap(({ lastmod }) => lastmod ?? []);
  expect([tagged.length, dates, said]).toEqual([sources.length, sources.map(() => '2026-03-01'), []]);
});

test('broken JSON that holds a flag is an error, and a shortcode is no JSON', () => {
  const sources = {
    'a.md': `{\n"title": "A"\n"noindex": true\n}\n${BASIL}`,
    'b.md': `{{< note >}}\n${MINT}`,
  };
  expect(siteOf(sources, { '/a/': html() }).apply().said).toEqual(['frontmatter-syntax content/a.md:3']);
});

test("Hugo's sitemap.disable counts, and a flag in cascade is reported", () => {
  const sources = {
    'a.md': file('sitemap:\n  disable: true'),
    'b.md': file('sitemap: { disable: false }\ncascade:\n  - params: { noindex: true }\n  - banner: x.png'),
    'c.md': `+++\n[cascade]\ndraftDesign = true\n+++\n${BASIL}`,
  };
  const site = siteOf(sources, { '/a/': html(), '/b/': html(), '/c/': html() });
  const { tagged, said } = site.apply();
  expect([tagged, said]).toEqual([[], ['flag-inherited content/b.md:3', 'flag-inherited content/c.md:3']]);
  expect(sitemapItems(site.read()['sitemap.xml']).map(({ loc }) => loc.slice(SITE.length))).toEqual([
    '/',
    '/b/',
    '/c/',
  ]);
});

test("a second run changes nothing, a page's own block still counts, and a lifted flag restores its page", () => {
  const pages = { '/a/': html(), '/b/': flagged('nofollow: true', html(MINT)) };
  const site = siteOf({ 'a.md': file('draftDesign: true'), 'b.md': file(HIDDEN, MINT) }, pages);
  site.apply();
  const first = site.read();
  expect(tagsOf(first)).toEqual({ 'a/index.html': 'noindex, nofollow', 'b/index.html': 'noindex, nofollow' });
  site.apply();
  expect(site.read()).toEqual(first);

  writeFiles(site.dir, { 'content/a.md': file() });
  expect([site.apply().said, site.read()['a/index.html']]).toEqual([['tags-lifted'], html()]);
});
