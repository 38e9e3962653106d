import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { afterHydration } from '../../support/browser.js';
import { docExample } from '../../support/docs.js';
import { markdown, page } from '../../support/files.js';
import { disallowLines, listedPaths, robotsTags, tagsOf, withoutMarks } from '../../support/judges.js';
import { Project } from '../../support/project.js';
import { toolchains } from '../../support/toolchains.js';

const BUILD = ['vite-ssg', 'build'];
const FILE_ROUTES = docExample('docs/vite-ssg.md', 'vite.config.js');
const PLUGIN_PAGES = FILE_ROUTES.replace("'vue-router/vite'", "'vite-plugin-pages'").replace(
  "['.vue', '.md']",
  "['vue', 'md']",
);

const main = (routes) => `import { ViteSSG } from 'vite-ssg';
import { h } from 'vue';
import { RouterView } from 'vue-router';
import ${routes};
export const createApp = ViteSSG({ render: () => h(RouterView) }, { routes });
export const includedRoutes = (paths) => [...paths.filter((path) => !path.includes(':') && path !== '/blog'), '/blog/open', '/blog/hidden'];`;

const FILES = {
  'index.html': page('', '<div id="app"></div><script type="module" src="/src/main.js"></script>'),
  'src/posts/2026-01-02-hidden.md': markdown('noindex: true'),
  'src/posts/open.md': markdown('date: 2026-01-03'),
  'src/pages/index.vue':
    '<script setup>\nimport Post from "../posts/2026-01-02-hidden.md";\n</script>\n<template><Post /></template>',
  'src/pages/trial.md': markdown('draftDesign: true'),
  'src/pages/trials.md': markdown(),
  'src/pages/blog/[slug].vue': `<script setup>
import { useRoute } from 'vue-router';
const { slug } = useRoute().params;
const Post = Object.entries(import.meta.glob('../../posts/*.md', { eager: true })).find(([file]) => file.endsWith(slug + '.md'))[1].default;
</script>
<template><Post /></template>`,
};

describe.each(toolchains('ssg'))('vite-$name', (toolchain) => {
  test("the docs' config builds, changes nothing but the tags, and hydrates with one", async () => {
    const project = new Project(toolchain, {
      ...FILES,
      'vite.config.js': FILE_ROUTES,
      'src/main.js': main("{ routes } from 'vue-router/auto-routes'"),
    });
    const { out, codes, log } = await project.build(BUILD);
    expect(tagsOf(out)).toEqual({ 'blog/hidden.html': 'noindex', 'trial.html': 'noindex, nofollow' });
    expect(disallowLines(out['robots.txt'])).toEqual(['/trial$', '/trial.html', '/trial?']);
    expect(listedPaths(out['sitemap.xml'])).toEqual(['/', '/blog/open', '/trials']);
    expect([codes, log.match(/\[crawlmark\]/g).length]).toEqual([[], 1]);

    const load = (url) =>
      afterHydration(path.join(project.dir, 'dist'), '/', url, "document.querySelector('#app').__vue_app__");
    expect(await load('blog/hidden')).toEqual({ tags: ['noindex'], problems: [] });
    expect(await load('')).toEqual({ tags: [], problems: [] });

    project.write({ 'vite.config.js': FILE_ROUTES.replace(/crawlmark\(.*/, '') });
    for (const [file, text] of Object.entries((await project.build(BUILD)).out)) {
      expect(file.endsWith('.html') ? withoutMarks(out[file]) : out[file], file).toBe(text);
    }
  });

  test("works on vite-plugin-pages, nested, and keeps the user's onFinished; a rule for the home page reaches no other", async () => {
    const config = PLUGIN_PAGES.replace(
      "example.com'",
      "$&, strict: true, pages: { '/': { nofollow: true }, '/trials': { sitemap: false } }",
    ).replace(
      'export default {',
      "$& ssgOptions: { dirStyle: 'nested', onFinished: () => console.log('Their hook') },",
    );
    const { out, log } = await new Project(toolchain, {
      ...FILES,
      'vite.config.js': config,
      'src/main.js': main("routes from '~pages'"),
    }).build(BUILD);
    expect(tagsOf(out)).toEqual({
      'index.html': 'nofollow',
      'blog/hidden/index.html': 'noindex',
      'trial/index.html': 'noindex, nofollow',
    });
    expect([listedPaths(out['sitemap.xml']), log.match(/Their hook/g)]).toEqual([
      ['/', '/blog/open/'],
      ['Their hook'],
    ]);
  });

  test("noindex outlasts hydration where the app's head manager writes a robots tag", async () => {
    const setup = "setup() { useHead({ meta: [{ name: 'robots', content: 'index, follow' }] }); }, render:";
    const project = new Project(toolchain, {
      ...FILES,
      'vite.config.js': PLUGIN_PAGES,
      'src/main.js': `import { useHead } from '@unhead/vue';\n${main("routes from '~pages'").replace('render:', setup)}`,
    });
    const { out } = await project.build(BUILD);
    const built = robotsTags(out['blog/hidden.html']).map(({ content, parent }) => [content, parent]);
    expect(built).toEqual(Array(2).fill(['noindex, follow', 'head']));
    const load = (url) =>
      afterHydration(path.join(project.dir, 'dist'), '/', url, "document.querySelector('#app').__vue_app__");
    expect(await load('blog/hidden')).toEqual({ tags: ['index, follow', 'noindex, follow'], problems: [] });
    expect(await load('blog/open')).toEqual({ tags: ['index, follow'], problems: [] });
  });

  test("follows a base and a dirStyle that only vite-ssg's build is given", async () => {
    const { out } = await new Project(toolchain, {
      ...FILES,
      'vite.config.js': PLUGIN_PAGES,
      'src/main.js': main("routes from '~pages'"),
      'run.mjs':
        "import { build } from 'vite-ssg/node';\nawait build({ base: '/sub/', dirStyle: 'nested' });",
    }).build(['run.mjs']);
    expect([Object.keys(tagsOf(out)), disallowLines(out['robots.txt'])]).toEqual([
      ['blog/hidden/index.html', 'trial/index.html'],
      ['/sub/trial/'],
    ]);
  });

  test('fails if a script replaces its hook', async () => {
    const { status, codes } = await new Project(toolchain, {
      ...FILES,
      'vite.config.js': PLUGIN_PAGES,
      'src/main.js': main("routes from '~pages'"),
      'run.mjs': "import { build } from 'vite-ssg/node';\nawait build({ onFinished() {} });",
    }).run(['run.mjs']);
    expect([status, codes]).toEqual([1, ['host-unsupported']]);
  });
});
