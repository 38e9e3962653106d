// A build takes long here, so each test asks much of one.
import { describe, expect, test } from 'vitest';
import { docExample } from '../support/docs.js';
import { flagged, markdown } from '../support/files.js';
import { crawler, feedTitles, listedPaths, SITE, sitemapItems, tagsOf } from '../support/judges.js';
import { eventually, Project } from '../support/project.js';
import { toolchains } from '../support/toolchains.js';

const post = (title, yaml = '') => `---\ntitle: ${title}\n${yaml}\n---\n\nSome text.\n\n{/* truncate */}\n`;
const BASE = {
  // Docusaurus's own generated files are CommonJS.
  'package.json': '{}',
  'src/pages/index.md': markdown(),
  'docs/open.md': markdown(),
  'docs/trial.md': markdown('draftDesign: true'),
};
const config = (rest) => `export default {
  title: 'A site',
  url: '${SITE}',
  baseUrl: '/',
  future: { v4: true, faster: true },
  ${rest}
};`;
const SLOW_PLUGIN = `() => ({
  name: 'slow',
  async postBuild({ outDir, baseUrl }) {
    await null;
    const fs = process.getBuiltinModule('fs');
    const isTagged = (await fs.promises.readFile(outDir + '/docs/trial/index.html', 'utf8')).includes('noindex');
    await new Promise((resolve) => setTimeout(resolve, 1500));
    const items = ['open', 'trial'].map((name) => '- [' + isTagged + '](' + baseUrl + 'docs/' + name + ')\\n');
    fs.writeFileSync(outDir + '/llms.txt', items.join(''));
  },
})`;

describe.each(toolchains('docusaurus'))('$name', { timeout: 400_000 }, (toolchain) => {
  const site = (files) => {
    const project = new Project(toolchain, {});
    project.write({ ...BASE, ...files });
    return project;
  };
  const build = (project, ...args) => project.build(['docusaurus', 'build', ...args], 'build');

  test("the docs' example builds, on webpack", async () => {
    const { out, codes } = await build(
      site({ 'docusaurus.config.js': docExample('docs/docusaurus.md', 'docusaurus.config.js') }),
      '--no-minify',
    );
    expect([tagsOf(out), codes]).toEqual([{ 'docs/trial/index.html': 'noindex, nofollow' }, []]);
    expect(listedPaths(out['sitemap.xml']).sort()).toEqual(['/', '/blog', '/docs/open']);
  });

  test('locales, versions, the blog, and hooks that run beside ours', async () => {
    const project = site({
      'docusaurus.config.js': config(`
  i18n: { defaultLocale: 'en', locales: ['en', 'fr'] },
  markdown: {
    async parseFrontMatter(file) {
      const parsed = await file.defaultParseFrontMatter(file);
      return file.filePath.endsWith('computed.md') ? { ...parsed, frontMatter: { nofollow: true } } : parsed;
    },
  },
  presets: [['classic', { docs: { lastVersion: 'current' }, blog: { feedOptions: { type: 'all' } }, sitemap: { filename: 'map.xml' } }]],
  plugins: [
    ${SLOW_PLUGIN},
    ['crawlmark/docusaurus', { strict: true, aliases: { hideMe: 'unlisted' }, pages: { '/fr/docs/open': { sitemap: false } } }],
    ['client-redirects', { redirects: [{ from: '/moved', to: '/docs/open' }] }],
  ],`),
      'docs/computed.md': markdown(),
      'docs/named.mdx': markdown('slug: /été\nnoindex: true'),
      'docs/dated.md': markdown('last_update: { date: 2020-01-02 }\nsitemap: { priority: 0.9 }'),
      'docs/draft.md': markdown('draft: true\nnoindex: true'),
      'docs/translated.md': markdown(),
      'i18n/fr/docusaurus-plugin-content-docs/current/translated.md': markdown('printerFriendly: true'),
      'versions.json': '["1.0"]',
      'versioned_docs/version-1.0/open.md': markdown('oldDesign: true'),
      'versioned_docs/version-1.0/trial.md': markdown(),
      'blog/2020-01-01-a.md': post('Open'),
      'blog/2020-01-02-b.md': post('Hidden', 'hideMe: true'),
      'blog/2020-01-03-c.md': post('Unlisted', 'unlisted: true'),
      'src/pages/react.tsx': `import { isListed } from 'crawlmark/lists';
export const noindex: boolean = true;
export default () => <p>{'listed: ' + isListed({ hideMe: true })}</p>;`,
      'static/copy.html': flagged('draftDesign: true'),
      'static/robots.txt': 'User-agent: *\nDisallow: /own/\n',
    });
    const { out, codes } = await build(project);
    const inBoth = {
      'blog/2020/01/02/b/index.html': 'noindex',
      'blog/2020/01/03/c/index.html': 'noindex, nofollow',
      'copy.html': 'noindex, nofollow',
      'docs/1.0/open/index.html': 'noindex',
      'docs/computed/index.html': 'nofollow',
      'docs/trial/index.html': 'noindex, nofollow',
      'docs/été/index.html': 'noindex',
      'react/index.html': 'noindex',
    };
    expect([tagsOf(out), codes]).toEqual([
      {
        ...inBoth,
        ...Object.fromEntries(Object.entries(inBoth).map(([file, tag]) => [`fr/${file}`, tag])),
        'fr/docs/translated/index.html': 'noindex',
      },
      [],
    ]);

    const { mayFetch, sitemaps } = crawler(out['robots.txt']);
    expect(sitemaps.sort()).toEqual([`${SITE}/fr/map.xml`, `${SITE}/map.xml`]);
    const blocked = [
      '/own/',
      '/copy.html',
      '/fr/copy.html',
      '/docs/trial',
      '/docs/trial/',
      '/fr/docs/trial',
      '/fr/docs/translated',
    ];
    const open = ['/docs/translated', '/docs/1.0/trial', '/fr/'];
    expect([...blocked, ...open].filter(mayFetch)).toEqual(open);
    const docsIn = (file) =>
      listedPaths(out[file], { validate: false }).flatMap((one) => one.split('/docs/')[1] ?? []);
    expect(docsIn('map.xml').sort()).toEqual(['1.0/trial', 'computed', 'dated', 'open', 'translated']);
    expect(docsIn('fr/map.xml').sort()).toEqual(['1.0/trial', 'computed', 'dated']);
    expect(sitemapItems(out['map.xml'])).toContainEqual(
      expect.objectContaining({ loc: `${SITE}/docs/dated`, lastmod: '2020-01-02', priority: '0.9' }),
    );
    for (const folder of ['', 'fr/']) {
      for (const feed of ['rss.xml', 'atom.xml', 'feed.json'])
        expect(feedTitles(out[`${folder}blog/${feed}`])).toEqual(['Open']);
      expect(out[`${folder}llms.txt`]).toBe(`- [true](/${folder}docs/open)\n`);
    }
    expect([out['sitemap.xml'], out['react/index.html']]).toEqual([
      undefined,
      expect.stringContaining('listed: false'),
    ]);
  });

  test('a locale on its own domain is a site apart, and one that is not built is not missed', async () => {
    const project = site({
      'docusaurus.config.js': config(`
  baseUrl: '/base/',
  trailingSlash: false,
  i18n: { defaultLocale: 'en', locales: ['en', 'fr', 'de'], localeConfigs: { fr: { url: 'https://example.fr' } } },
  presets: [['classic', { blog: false, sitemap: false }]],
  plugins: [['crawlmark/docusaurus', { site: '${SITE}', strict: true, pages: { '/de/**': { noindex: true } } }]],`),
      'static/llms.txt': `- [Open](${SITE}/base/de/docs/open)\n`,
    });
    const { out, codes } = await build(project, '--locale', 'fr', '-l', 'en');
    expect(codes).toEqual(['robots-not-at-root', 'robots-not-at-root']);
    expect(Object.keys(tagsOf(out))).toEqual(['docs/trial.html', 'fr/docs/trial.html']);
    expect(listedPaths(out['sitemap.xml'])).toEqual(['/base/', '/base/docs/open']);
    expect(listedPaths(out['fr/sitemap.xml'])).toEqual([
      'https://example.fr/base/fr/',
      'https://example.fr/base/fr/docs/open',
    ]);
    const paths = ['/base/docs/trial', '/base/docs/trial.html', '/base/fr/docs/trial'];
    expect(paths.map(crawler(out['robots.txt']).mayFetch)).toEqual([false, false, true]);
    expect(paths.map(crawler(out['fr/robots.txt']).mayFetch)).toEqual([true, true, false]);
  });

  test('the dev server previews robots.txt and the sitemap, and follows changes', async () => {
    const project = site({
      'docusaurus.config.js': config(
        "presets: [['classic', { blog: false }]], plugins: ['crawlmark/docusaurus'],",
      ),
      'static/robots.txt': 'User-agent: *\nDisallow: /own/\n',
    });
    const server = await project.serve(['docusaurus', 'start', '--no-open']);
    const mayFetch = async () =>
      ['/own/', '/docs/trial', '/docs/open'].map(crawler((await server.get('/robots.txt')).text).mayFetch);
    expect(await mayFetch()).toEqual([false, false, true]);
    expect(listedPaths((await server.get('/sitemap.xml')).text)).toEqual(['/', '/docs/open']);
    project.write({ 'docs/new.md': markdown(), 'docs/open.md': markdown('disallow: true') });
    await eventually(async () => expect(await mayFetch()).toEqual([false, false, false]));
    await eventually(async () => expect((await server.get('/sitemap.xml')).text).toContain('/docs/new'));
    server.stop();
  });
});
