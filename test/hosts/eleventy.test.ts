import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { pagefindResults } from '../support/browser.js';
import { docExample } from '../support/docs.js';
import { flagged, markdown, page } from '../support/files.js';
import {
  crawler,
  disallowLines,
  feedTitles,
  listedPaths,
  SITE,
  sitemapItems,
  tagOf,
  tagsOf,
} from '../support/judges.js';
import { eventually, Project } from '../support/project.js';
import { toolchains } from '../support/toolchains.js';

const config = (lines = '', options = '') => `import crawlmark from 'crawlmark/eleventy';
import { isListed } from 'crawlmark/lists';
export default async (config) => {
  config.addPlugin(crawlmark, { site: '${SITE}', ${options} });
  ${lines}
};`;
const BASE = {
  '_includes/page.njk': page('', '{{ content | safe }}'),
  '_data/layout.json': '"page.njk"',
  'index.md': markdown(),
};
const COPY = "config.addPassthroughCopy({ public: '/' }); config.ignores.add('public');";

describe.each(toolchains('eleventy'))('$name', (toolchain) => {
  const site = (files) => {
    const project = new Project(toolchain, { ...BASE, 'eleventy.config.js': config(), ...files });
    // A cache of its own.
    fs.mkdirSync(path.join(project.dir, 'node_modules'));
    return project;
  };
  const build = (project, ...args) => project.build(['eleventy', ...args], '_site');

  test("the docs' examples build", async () => {
    const { out, codes } = await build(
      site({
        'eleventy.config.js': docExample('docs/eleventy.md', 'eleventy.config.js'),
        'products.njk': `---\n${docExample('docs/eleventy.md', 'products.njk')}---\n`,
        '_data/products.json':
          '[{ "id": "a" }, { "id": "b", "soldOut": true }, { "id": "c", "soldOut": false }]',
        'index.md': '{% for post in collections.listed %}[{{ post.url }}]{% endfor %}',
        'open.md': markdown('tags: posts'),
        'hidden.md': markdown('tags: posts\nunlisted: true'),
      }),
    );
    expect([tagsOf(out), codes]).toEqual([
      { 'hidden/index.html': 'noindex', 'shop/b/index.html': 'noindex' },
      [],
    ]);
    expect(out['index.html'].match(/\[.*\]/)[0]).toBe('[/open/]');
  });

  test('flags come from the whole data cascade', async () => {
    const { out, codes, log } = await build(
      site({
        'old/old.json': '{ "Old-Design": true }',
        'old/a.md': markdown(),
        'old/b.md': markdown('Old-Design: false'),
        'old/style.njk': '---\npermalink: old/style.css\nlayout: false\n---\na {}',
        'old/part.md': markdown('permalink: false'),
        '_includes/print.njk': '---\nlayout: page.njk\nprinterFriendly: true\n---\n{{ content | safe }}',
        'print.md': markdown('layout: print.njk\neleventyExcludeFromCollections: true'),
        'script.md': '---js\nconst nofollow = 1 < 2;\n---\nText',
        'class.11ty.js': 'export const data = {\n  noindex: true\n};\nexport const render = () => "Text";',
        'late.md': markdown(),
        'late.11tydata.js':
          'export default { eleventyComputed: { seo: (data) => ({ noindex: data.collections.all?.length > 1 }) } };',
        'dotted.md': markdown('seo.noindex: true'),
        'comment.html': flagged('noindex: true', 'Text'),
        'notes.njk': '---\npermalink: notes.txt\nlayout: false\ndisallow: true\n---\nText',
      }),
    );
    expect(tagsOf(out)).toEqual({
      'class/index.html': 'noindex',
      'comment/index.html': 'noindex',
      'dotted/index.html': 'noindex',
      'late/index.html': 'noindex',
      'old/a/index.html': 'noindex',
      'print/index.html': 'noindex',
      'script/index.html': 'nofollow',
    });
    expect([disallowLines(out['robots.txt']).sort(), codes], log).toEqual([['/notes.txt', '/print/'], []]);
    expect(listedPaths(out['sitemap.xml'])).toEqual(['/', '/old/b/', '/script/']);
  });

  test('a mistake that pages inherit is told once, and a flag with no page is told', async () => {
    const { codes, log } = await build(
      site({
        'posts/posts.json': '{ "noidex": true }',
        'posts/a.md': markdown(),
        'posts/b.md': markdown(),
        'none.md': markdown('permalink: false\nnoindex: true'),
        'draft.md': markdown('permalink: false\nnoindex: true\ndraft: true'),
      }),
      '--quiet',
    );
    expect(codes).toEqual(['flag-misspelt', 'flag-reaches-no-page']);
    expect(log).toContain('none.md:4');
  });

  test("dates are the page's own, and URLs follow the prefix and URL transforms", async () => {
    const { out } = await build(
      site({
        'eleventy.config.js': undefined,
        'eleventy.config.cjs': `module.exports = (config) => {
  config.addPlugin(require('crawlmark/eleventy'), { site: '${SITE}', immediate: true });
  config.addGlobalData('lastUpdated', new Date());
  config.addUrlTransform(({ url }) => url.replace(/\\.html$/, ''));
};`,
        '2020-03-04-named.md': markdown('permalink: named.html'),
        'evening.md': markdown('date: 2021-05-06T23:30:00-05:00'),
        'news/news.json': '{ "lastmod": "2022-01-02" }',
        'news/é b.md': markdown(),
      }),
      '--pathprefix=docs',
    );
    expect(sitemapItems(out['sitemap.xml'])).toEqual([
      { loc: `${SITE}/docs/` },
      { loc: `${SITE}/docs/evening/`, lastmod: '2021-05-06T23:30:00-05:00' },
      { loc: `${SITE}/docs/named`, lastmod: '2020-03-04' },
      { loc: `${SITE}/docs/news/%C3%A9%20b/`, lastmod: '2022-01-02' },
    ]);
  });

  test('a hidden page leaves the feed, Pagefind, and what a slow listener writes', async () => {
    const lines = `const { feedPlugin } = await import('@11ty/eleventy-plugin-rss');
  config.addPlugin(feedPlugin, { outputPath: '/feed.xml', collection: { name: 'posts' }, metadata: { title: 'All', base: '${SITE}/', author: {} } });
  config.on('eleventy.after', async () => {
    const pagefind = await import('pagefind');
    const { index } = await pagefind.createIndex();
    await index.addDirectory({ path: '_site' });
    await index.writeFiles({ outputPath: '_site/pagefind' });
    await pagefind.close();
    (await import('node:fs')).writeFileSync('_site/llms.txt', '- [a](/a/)\\n- [b](/b/)\\n');
  });`;
    const project = site({
      'eleventy.config.js': config(lines, "aliases: { hidden: 'unlisted' }"),
      'a.md': '---\ntitle: Open\ntags: posts\n---\nBasil',
      'b.md': '---\ntitle: Hidden\ntags: posts\nhidden: true\n---\nBasil',
    });
    const { out, codes } = await build(project);
    expect([feedTitles(out['feed.xml']), out['llms.txt'], codes]).toEqual([['Open'], '- [a](/a/)\n', []]);
    expect(await pagefindResults(path.join(project.dir, '_site'), 'basil')).toEqual(['/a/']);
  });

  const FLAGGED = {
    'eleventy.config.js': config(COPY),
    'public/robots.txt': 'User-agent: *\nDisallow: /own/\n',
    'public/copy.html': flagged('draftDesign: true'),
    'trial.md': markdown('draftDesign: true'),
    'quiet.md': markdown('sitemap: false'),
    'one.md': markdown(),
  };

  test('repeated and partial builds give what a first build would', async () => {
    const project = site(FLAGGED);
    const { out: first, codes } = await build(project);
    expect([first['copy.html'].includes('draftDesign'), codes]).toEqual([false, []]);
    expect(disallowLines(first['robots.txt']).sort()).toEqual(['/copy.html', '/own/', '/trial/']);
    for (const args of [
      [],
      ['--input=one.md'],
      ['--incremental=public/robots.txt'],
      ['--formats=njk'],
      ['--dryrun'],
      ['--to=json'],
    ]) {
      const { out, codes } = await build(project, ...args);
      expect([out, codes], `${args}`).toEqual([first, []]);
    }

    const changes = { 'one.md': markdown('printerFriendly: true'), 'trial.md': markdown() };
    project.write(changes);
    await build(project, '--input=one.md');
    const { out } = await build(project, '--input=tri*.md');
    expect(out).toEqual((await build(site({ ...FLAGGED, ...changes }))).out);
  });

  test('a partial build that knows nothing of the rest writes tags alone, and says so', async () => {
    const project = site({ ...FLAGGED, 'public/robots.txt': undefined });
    const { out: first } = await build(project);
    fs.rmSync(path.join(project.dir, 'node_modules/.cache'), { recursive: true });
    project.write({ 'one.md': markdown('noindex: true') });
    for (const _ of [1, 2]) {
      const { out, codes } = await build(project, '--input=one.md');
      expect([tagOf(out['one/index.html']), out['robots.txt'], codes]).toEqual([
        'noindex',
        first['robots.txt'],
        ['build-partial'],
      ]);
    }
    expect((await build(project)).codes).toEqual([]);
  });

  test('what no source makes any more stays hidden, and is neither listed nor kept as own', async () => {
    const project = site({
      ...FLAGGED,
      'eleventy.config.js': config(
        `${COPY} config.addPreprocessor('drafts', '*', ({ draft }) => (draft ? false : undefined));`,
      ),
      'gone.md': markdown(),
      'map.njk': `---\npermalink: sitemap.xml\nlayout: false\n---\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>${SITE}/gone/</loc></url></urlset>`,
    });
    await build(project);
    const gone = ['trial.md', 'gone.md', 'map.njk', 'public/robots.txt', 'public/copy.html'];
    project.write({ ...Object.fromEntries(gone.map((file) => [file])), 'one.md': markdown('draft: true') });
    const { out, codes } = await build(project);
    expect([listedPaths(out['sitemap.xml']), codes]).toEqual([['/'], ['page-stale']]);
    expect(disallowLines(out['robots.txt']).sort()).toEqual(['/copy.html', '/trial/']);
    expect(tagOf(out['one/index.html'])).toBe('noindex, nofollow');
    expect((await build(project)).out).toEqual(out);

    project.write({ 'one.md': markdown(), '_site/robots.txt': 'User-agent: *\nDisallow: /by-a-tool/\n' });
    const { out: last } = await build(project);
    expect(listedPaths(last['sitemap.xml'])).toEqual(['/', '/one/']);
    expect(crawler(last['robots.txt']).mayFetch('/by-a-tool/')).toBe(false);
  });

  test('an output folder that holds the sources is refused', async () => {
    const source = `---\nnoindex: true\n---\n${page()}`;
    const project = site({ 'src/a.html': source });
    const { status, codes } = await project.run(['eleventy', '--input=src', '--output=.']);
    expect([status, codes[0], project.read('src')['a.html']]).toEqual([1, 'output-holds-sources', source]);
  });

  test.each([
    ['copies', [], ''],
    [
      'is incremental, and only pretends to copy',
      ['--incremental'],
      "config.setServerPassthroughCopyBehavior('passthrough');",
    ],
  ])('the dev server follows changes when it %s', async (_, args, lines) => {
    const configWith = (options) => config(COPY + lines, `site: undefined, strict: true, ${options}`);
    const project = site({ ...FLAGGED, 'eleventy.config.js': configWith('') });
    const server = await project.serve(['eleventy', '--serve', '--pathprefix=docs', ...args]);
    const mayFetch = async (...paths) => paths.map(crawler((await server.get('/robots.txt')).text).mayFetch);
    expect(await mayFetch('/own/', '/docs/trial/', '/docs/one/')).toEqual([false, false, true]);
    expect((await server.get('/docs/sitemap.xml')).text).toContain(`${server.origin}/docs/one/`);

    project.write({ 'one.md': markdown('draftDesign: perhaps') });
    await eventually(() => expect(server.log()).toContain('one.md:3'));
    project.write({ 'one.md': markdown('draftDesign: true') });
    await eventually(async () =>
      expect(await mayFetch('/own/', '/docs/trial/', '/docs/one/')).toEqual([false, false, false]),
    );
    expect(tagOf((await server.get('/docs/one/')).text)).toBe('noindex, nofollow');

    project.write({ 'eleventy.config.js': configWith("pages: { '/quiet/': { disallow: true } }") });
    await eventually(async () =>
      expect(await mayFetch('/docs/quiet/', '/docs/one/'), server.log()).toEqual([false, false]),
    );
    server.stop();
  });
});
