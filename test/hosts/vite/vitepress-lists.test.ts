import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { inBrowser, pagefindResults } from '../../support/browser.js';
import { crawler, SITE } from '../../support/judges.js';
import { Project } from '../../support/project.js';
import { toolchains } from '../../support/toolchains.js';

const BUILD = ['vitepress', 'build'];
const DIST = '.vitepress/dist';
const post = (name, yaml = '') =>
  `---\ndescription: About ${name}\n${yaml}\n---\n\n# Kettle ${name}\n\nOn the kettle, word${name}.\n\n## More\n\n\`\`\`md\n---\nurl: /docs/open.md\n---\n\`\`\`\n`;
const PAGES = {
  'index.md': `# Home\n<script setup>\nimport { isListed } from 'crawlmark/lists';\nimport { data } from './posts.data.js';\n</script>\n\n<p id="list">{{ data }} {{ isListed({ hidden: true }) }}</p>`,
  'posts.data.js': `import { isListed } from 'crawlmark/lists';
import { createContentLoader } from 'vitepress';
export default createContentLoader('{open,aliased}.md', { transform: (all) => all.filter(isListed).map(({ url }) => url).join() });`,
  'open.md': post('open'),
  'quiet.md': post('quiet', 'noindex: true'),
  'aliased.md': post('aliased', 'hidden: true'),
  'trial/index.md': post('trial', 'draftDesign: true'),
  'inner/moved.md': post('moved', 'unlisted: true'),
  'computed.md': post('computed'),
  'ruled.md': post('ruled'),
  'fr/open.md': post('ouvert', 'draft: true'),
};
const config = (settings, plugins = '') => `import { execFileSync } from 'node:child_process';
import crawlmark from 'crawlmark/vite';
import llms from 'vitepress-plugin-llms';
export default {
  rewrites: { 'inner/moved.md': 'moved.md' },
  locales: { root: { label: 'English', lang: 'en' }, fr: { label: 'Français', lang: 'fr' } },
  transformPageData: ({ relativePath, frontmatter }) => (relativePath === 'computed.md' ? { frontmatter: { ...frontmatter, unlisted: true } } : undefined),
  vite: { plugins: [crawlmark({ site: '${SITE}', aliases: { hidden: 'unlisted' }, pages: { '/ruled': { draft: true } } }), ${plugins}] },
  ${settings}
};`;
const SEARCH = "themeConfig: { search: { provider: 'local' } }";

describe.each(toolchains('vitepress'))('$name', (toolchain) => {
  test.each([
    ['/docs/', true],
    ['/', false],
  ])('below %s, hidden pages leave the local search and the llms files', async (base, cleanUrls) => {
    const settings = `base: '${base}', cleanUrls: ${cleanUrls}, ${SEARCH}`;
    const project = new Project(toolchain, { ...PAGES, '.vitepress/config.mjs': config(settings, 'llms()') });
    const { out, codes } = await project.build(BUILD, DIST);
    expect(codes).toEqual(base === '/' ? [] : ['robots-not-at-root']);
    const wordsIn = (pattern) => {
      const texts = Object.entries(out).filter(([file]) => pattern.test(file));
      return [
        ...new Set(texts.flatMap(([, text]) => text.match(/\bword[a-z]+|(?<=About )[a-z]+/g) ?? [])),
      ].sort();
    };
    expect([wordsIn(/@localSearchIndex/), wordsIn(/^llms\.txt/), wordsIn(/^llms-full/)]).toEqual([
      ['wordopen', 'wordquiet'],
      ['open'],
      ['open', 'wordopen'],
    ]);
    const twins = Object.keys(out).filter((file) => file.endsWith('.md'));
    expect(twins.map((file) => [file, crawler(out['robots.txt']).mayFetch(base + file)])).toEqual([
      ['open.md', true],
      ['quiet.md', false],
      ['trial.md', false],
    ]);

    const seen = await inBrowser(path.join(project.dir, DIST), base, '', async (tab) => {
      await tab.waitForLoadState('networkidle');
      await tab.keyboard.press('Control+k');
      await tab.fill('#localsearch-input', 'kettle');
      await tab.waitForSelector('.VPLocalSearchBox a.result');
      const links = await tab.$$eval('.VPLocalSearchBox a.result', (all) =>
        all.map(({ pathname }) => pathname),
      );
      return [[...new Set(links)].sort(), await tab.textContent('#list')];
    });
    const ending = cleanUrls ? '' : '.html';
    expect(seen).toEqual([[`${base}open${ending}`, `${base}quiet${ending}`], `/open${ending} false`]);
  });

  test("the index's name follows its content", async () => {
    const project = new Project(toolchain, { ...PAGES, '.vitepress/config.mjs': config(SEARCH) });
    const indexName = async () =>
      Object.keys((await project.build(BUILD, DIST)).out).find((file) =>
        file.includes('@localSearchIndexroot'),
      );
    const before = await indexName();
    project.write({ '.vitepress/config.mjs': config(SEARCH).replace('/ruled', '/open') });
    expect(await indexName()).not.toBe(before);
  });

  test('Pagefind in buildEnd meets the attribute', async () => {
    const program = JSON.stringify(path.join(toolchain.dir, 'node_modules/.bin/pagefind'));
    const settings = `buildEnd: ({ outDir }) => void execFileSync(${program}, ['--site', outDir])`;
    const project = new Project(toolchain, { ...PAGES, '.vitepress/config.mjs': config(settings) });
    expect((await project.build(BUILD, DIST)).codes).toEqual([]);
    expect(await pagefindResults(path.join(project.dir, DIST), 'kettle')).toEqual([
      '/open.html',
      '/quiet.html',
    ]);
  });

  test('apply tells of a search index that it cannot cut', async () => {
    const project = new Project(toolchain, {
      'index.md': post('home'),
      'open.md': post('open'),
      '.vitepress/config.mjs': `export default { base: '/docs/', ${SEARCH} };`,
      'options.json': '{ "pages": { "/open": { "unlisted": true } } }',
    });
    await project.build(BUILD, DIST);
    const { codes } = await project.run([
      'crawlmark',
      'apply',
      DIST,
      '--site',
      `${SITE}/docs/`,
      '--config',
      'options.json',
    ]);
    expect(codes).toContain('search-holds-hidden');
  });
});
