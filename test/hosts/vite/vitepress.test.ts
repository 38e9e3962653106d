import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { afterHydration } from '../../support/browser.js';
import { docExample } from '../../support/docs.js';
import { markdown } from '../../support/files.js';
import {
  disallowLines,
  listedPaths,
  SITE,
  sitemapItems,
  tagsOf,
  withoutMarks,
} from '../../support/judges.js';
import { Project } from '../../support/project.js';
import { toolchains } from '../../support/toolchains.js';

const BUILD = ['vitepress', 'build'];
const DIST = '.vitepress/dist';
const PAGES = { 'index.md': markdown(), 'trial.md': markdown('draftDesign: true') };

describe.each(toolchains('vitepress'))('$name', (toolchain) => {
  test("the docs' config builds, and changes nothing but the tag", async () => {
    const project = new Project(toolchain, {
      ...PAGES,
      '.vitepress/config.mjs': docExample('docs/vitepress.md', '.vitepress/config.mjs'),
    });
    const { out, codes } = await project.build(BUILD, DIST);
    expect(tagsOf(out)).toEqual({ 'trial.html': 'noindex, nofollow' });
    expect([disallowLines(out['robots.txt']), listedPaths(out['sitemap.xml']), codes]).toEqual([
      ['/trial.html'],
      ['/'],
      [],
    ]);

    project.write({ '.vitepress/config.mjs': 'export default {};' });
    const plain = (await project.build(BUILD, DIST)).out;
    expect([out['index.html'], withoutMarks(out['trial.html'])]).toEqual([
      plain['index.html'],
      plain['trial.html'],
    ]);
  });

  test("follows the site's settings, keeps its hooks, and hydrates with one tag", async () => {
    const config = `import fs from 'node:fs';
import crawlmark from 'crawlmark/vite';
export default {
  srcDir: 'pages', outDir: 'www', base: '/docs/', cleanUrls: true, lastUpdated: true,
  rewrites: { 'inner/moved.md': 'moved.md' },
  locales: { root: { label: 'English', lang: 'en' }, fr: { label: 'Français', lang: 'fr' } },
  head: [['meta', { name: 'description', content: 'A site' }]],
  sitemap: {
    hostname: '${SITE}/docs/',
    transformItems: (items) => [...items.filter(({ url }) => url !== 'dropped'), { url: '/extra', priority: 0.5 }, { url: 'trial' }],
  },
  transformPageData(page) { if (page.relativePath === 'computed.md') page.frontmatter.noindex = true; },
  transformHead: () => [['meta', { name: 'from-head' }]],
  transformHtml: (html) => html + '<!-- from html -->',
  buildEnd: ({ outDir }) => fs.writeFileSync(outDir + '/robots.txt', 'User-agent: *\\nDisallow: /own/'),
  vite: { plugins: [crawlmark()] },
};`;
    const project = new Project(toolchain, {
      '.vitepress/config.mjs': config,
      'pages/index.md': markdown(),
      'pages/fr/index.md': markdown(),
      'pages/café ü.md': markdown('lastUpdated: 2026-02-03'),
      'pages/trial.md': markdown(
        'draftDesign: true\nhead:\n  - [meta, { name: robots, content: "index, noarchive" }]',
      ),
      'pages/trials.md': markdown(),
      'pages/dropped.md': markdown(),
      'pages/computed.md': markdown(),
      'pages/inner/moved.md': markdown('oldDesign: true'),
      'pages/item/[id].md': '<!-- @content -->',
      'pages/item/[id].paths.js': `export default { paths: () => [
        { params: { id: 'open' }, content: '# Open' },
        { params: { id: 'hidden' }, content: '---\\nnoindex: true\\n---\\n# Hidden' },
      ] };`,
    });
    const { out, codes } = await project.build(BUILD, 'www');
    expect(codes).toEqual(['robots-not-at-root']);

    expect(tagsOf(out)).toEqual({
      'computed.html': 'noindex',
      'item/hidden.html': 'noindex',
      'moved.html': 'noindex',
      'trial.html': 'noindex, nofollow, noarchive',
    });
    expect(disallowLines(out['robots.txt'])).toEqual([
      '/docs/trial$',
      '/docs/trial.html',
      '/docs/trial?',
      '/own/',
    ]);
    const links = { en: `${SITE}/docs/`, fr: `${SITE}/docs/fr/`, 'x-default': `${SITE}/docs/` };
    expect(sitemapItems(out['sitemap.xml'])).toMatchObject([
      { loc: `${SITE}/docs/`, links },
      { loc: `${SITE}/docs/caf%C3%A9%20%C3%BC`, lastmod: '2026-02-03' },
      { loc: `${SITE}/docs/fr/`, links },
      { loc: `${SITE}/docs/item/open` },
      { loc: `${SITE}/docs/trials` },
      { loc: `${SITE}/docs/extra`, priority: '0.5' },
    ]);
    expect(out['index.html']).toMatch(/from-head[\s\S]*from html/);

    const load = (page) =>
      afterHydration(
        path.join(project.dir, 'www'),
        '/docs/',
        page,
        "document.querySelector('#app').__vue_app__",
      );
    expect(await load('trial')).toEqual({ tags: ['noindex, nofollow, noarchive'], problems: [] });
    expect(await load('trials')).toEqual({ tags: [], problems: [] });
  });

  test("noindex outlasts hydration beside the site's tag, and a later plugin's edit counts", async () => {
    const later = `{ name: 'later', configResolved({ vitepress }) {
      const { buildEnd } = vitepress;
      vitepress.buildEnd = async (site) => {
        await buildEnd?.(site);
        process.getBuiltinModule('fs').appendFileSync(site.outDir + '/closed.html', '<meta name="robots" content="noindex">');
      };
    } }`;
    const config = docExample('docs/vitepress.md', '.vitepress/config.mjs')
      .replace('export default {', "$& head: [['meta', { name: 'robots', content: 'index, follow' }]],")
      .replace('crawlmark()', `$&, ${later}`);
    const project = new Project(toolchain, {
      ...PAGES,
      'closed.md': markdown(),
      '.vitepress/config.mjs': config,
    });
    expect(listedPaths((await project.build(BUILD, DIST)).out['sitemap.xml'])).toEqual(['/']);
    const hydrated = await afterHydration(
      path.join(project.dir, DIST),
      '/',
      'trial.html',
      "document.querySelector('#app').__vue_app__",
    );
    expect(hydrated).toEqual({ tags: ['noindex, nofollow'], problems: [] });
  });

  test('works in mpa mode, and stops on a bad flag', async () => {
    const config = docExample('docs/vitepress.md', '.vitepress/config.mjs').replace(
      'export default {',
      '$& mpa: true,',
    );
    const project = new Project(toolchain, { ...PAGES, '.vitepress/config.mjs': config });
    expect(tagsOf((await project.build(BUILD, DIST)).out)).toEqual({ 'trial.html': 'noindex, nofollow' });

    project.write({ 'trial.md': markdown('noindex: maybe') });
    const { status, log } = await project.run(BUILD);
    expect([status, log]).toEqual([1, expect.stringContaining('trial.md:3: noindex is "maybe"')]);
    expect(log).not.toMatch(/^\s+at /m);
  });
});
