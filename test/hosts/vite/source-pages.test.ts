import { expect, test } from 'vitest';
import { findGenerator } from '../../../src/hosts/vite/generators.js';
import { makeFolder, markdown } from '../../support/files.js';
import { configOf } from '../../support/pipeline.js';

/** Each page's file, source and flags. `settingsIn` gives what the generator adds to Vite's config. */
async function sourcePages(files, settingsIn) {
  const root = makeFolder(files);
  const vite = { root, command: 'serve', base: '/', publicDir: `${root}/public`, ...settingsIn(root) };
  const generator = await findGenerator(configOf(), vite);
  const { pages, onDemand, urls, diagnostics } = generator.sourcePages();
  return {
    base: urls.base,
    live: onDemand.map(({ pattern }) => pattern),
    codes: diagnostics.map(({ code }) => code),
    pages: pages.map(({ file, sources: [source] }) => [file, source.file, ...Object.keys(source.flags)]),
  };
}

test("SvelteKit's fixed routes are known without a build", async () => {
  const files = {
    'src/routes/+layout.js': 'export const prerender = true;',
    'src/routes/live/+page.md': markdown('noindex: true'),
    'src/routes/live/+page.js': 'export const prerender = false;',
    'src/routes/+page.svelte': '',
    'src/routes/(group)/trial/+page.md': markdown('draftDesign: true'),
    'src/routes/docs/+layout.ts': "export const trailingSlash: string = 'always';",
    'src/routes/docs/a[x+3a]b/+page@.md': markdown('noidex: true'),
    'src/routes/blog/[slug]/+page.svelte': '',
    'src/routes/feed.xml/+server.js': '',
  };
  const plugin = { name: 'vite-plugin-sveltekit-setup', api: { options: { paths: { base: '/b' } } } };
  expect(await sourcePages(files, () => ({ plugins: [plugin] }))).toEqual({
    base: '/b',
    codes: ['flag-misspelt'],
    live: ['/live'],
    pages: [
      ['docs/a:b/index.html', 'src/routes/docs/a[x+3a]b/+page@.md'],
      ['index.html', 'src/routes/+page.svelte'],
      ['trial.html', 'src/routes/(group)/trial/+page.md', 'draftDesign'],
    ],
  });
});

test("React Router's are, but for resource routes", async () => {
  const files = {
    'app/home.tsx': 'const Home = () => <p />;\nexport { Home as default };',
    'app/docs.tsx': 'export default () => <Outlet />;',
    'app/intro.mdx': markdown('noindex: true'),
    'app/feed.ts': '// No export default here.\nexport const loader = () => <string>"";',
  };
  const routes = [
    { id: 'root', path: '', file: 'root.tsx' },
    { id: 'home', parentId: 'root', index: true, file: 'home.tsx' },
    { id: 'docs', parentId: 'root', path: 'docs', file: 'docs.tsx' },
    { id: 'intro', parentId: 'docs', index: true, file: 'intro.mdx' },
    { id: 'page', parentId: 'docs', path: ':page', file: 'home.tsx' },
    { id: 'feed', parentId: 'root', path: 'feed.xml', file: 'feed.ts' },
  ];
  const { pages } = await sourcePages(files, (root) => ({
    plugins: [{ name: 'react-router' }],
    __reactRouterPluginContext: {
      reactRouterConfig: {
        appDirectory: `${root}/app`,
        buildDirectory: `${root}/build`,
        basename: '/',
        prerender: ['/', '/docs/'],
        routes: Object.fromEntries(routes.map((route) => [route.id, route])),
      },
    },
  }));
  expect(pages).toEqual([
    ['docs/index.html', 'app/intro.mdx', 'noindex'],
    ['index.html', 'app/home.tsx'],
  ]);
});

test("vite-ssg's are, where a file router makes them", async () => {
  const files = {
    'package.json': '{ "devDependencies": { "vite-ssg": "28" } }',
    'src/pages/index.vue': '',
    'src/pages/(group)/trial.md': markdown('draftDesign: true'),
    'src/pages/blog/index.md': markdown(),
    'src/pages/blog/[slug].vue': '',
  };
  expect((await sourcePages(files, () => ({ plugins: [{ name: 'vue-router' }] }))).pages).toEqual([
    ['blog.html', 'src/pages/blog/index.md'],
    ['index.html', 'src/pages/index.vue'],
    ['trial.html', 'src/pages/(group)/trial.md', 'draftDesign'],
  ]);
});
