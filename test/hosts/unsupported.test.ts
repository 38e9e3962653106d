import { describe, expect, test } from 'vitest';
import { patchContentModule } from '../../src/hosts/astro/internals.js';
import { propsOf, renderKey } from '../../src/runtime/astro/internals.js';
import { astroConfig, astroPage, astroProject, BUILD } from '../support/astro.js';
import { page } from '../support/files.js';
import { Project } from '../support/project.js';
import { toolchains } from '../support/toolchains.js';

test('on an Astro whose internals differ, each use of them stops with a message', () => {
  for (const use of [
    () => patchContentModule('export const render = other();', 'a.js'),
    () => renderKey({}),
    () => propsOf({}),
  ]) {
    expect(use).toThrow(/can't follow flags to their pages in this version of Astro/);
  }
});

describe.each(toolchains('astro'))('$name', (toolchain) => {
  test('the Vite plugin points to the integration', async () => {
    const config = astroConfig({
      imports: "import plugin from 'crawlmark/vite';",
      integrations: '',
      rest: 'vite: { plugins: [plugin()] }',
    });
    const { status, log } = await astroProject(toolchain, {
      'astro.config.mjs': config,
      'src/pages/index.astro': astroPage(),
    }).run(BUILD);
    expect([status, log]).toEqual([1, expect.stringContaining('Use the Astro integration')]);
  });
});

describe.each(toolchains('vite'))('$name', (toolchain) => {
  // Stand-ins with the names of the hosts' own plugins, and Eleventy's folder.
  test.each([
    ["React Router's RSC mode", 'crawlmark apply .* --source', "{ name: 'react-router/rsc' }", '.'],
    ['Vike', 'crawlmark apply .* --source', "{ name: 'vike:build' }", '.'],
    ['Nuxt', 'crawlmark apply .* --source', "{ name: 'nuxt:config' }", '.'],
    ['Eleventy', 'crawlmark/eleventy', '', '.11ty-vite'],
    ['this version of React Router', 'Update crawlmark', "{ name: 'react-router' }", '.'],
    ['this version of SvelteKit', 'Update crawlmark', "{ name: 'vite-plugin-sveltekit-setup' }", '.'],
  ])('%s stops the build, and is pointed to %s', async (host, remedy, plugin, root) => {
    const config = `import crawlmark from 'crawlmark/vite';\nexport default { root: '${root}', plugins: [crawlmark(), ${plugin}] };`;
    const { status, log } = await new Project(toolchain, {
      'vite.config.mjs': config,
      [`${root}/index.html`]: page(),
    }).run(['vite', 'build']);
    expect([status, log]).toEqual([1, expect.stringMatching(`in ${host}[.:].*\n.*${remedy}`)]);
  });
});
