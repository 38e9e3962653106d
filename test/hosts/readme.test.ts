import { describe, expect, test } from 'vitest';
import { docExample } from '../support/docs.js';
import { markdown, page } from '../support/files.js';
import { disallowLines, listedPaths, tagsOf } from '../support/judges.js';
import { Project } from '../support/project.js';
import { toolchains } from '../support/toolchains.js';

describe.each(toolchains('astro'))('$name', (toolchain) => {
  test("the README's example does what it says, and astro.md has the same config", async () => {
    const config = docExample('README.md', 'astro.config.mjs');
    const { out } = await new Project(toolchain, {
      'astro.config.mjs': config,
      'src/pages/new-home.md': docExample('README.md', 'src/pages/new-home.md'),
      'src/pages/index.md': markdown(),
      'src/pages/[slug].astro': docExample('docs/astro.md', 'src/pages/[slug].astro').replace(
        /\n---/,
        "\nexport const getStaticPaths = () => ['links', 'other'].map((slug) => ({ params: { slug } }));$&",
      ),
    }).build(['astro', 'build']);
    expect(tagsOf(out)).toEqual({
      'links/index.html': 'nofollow, noindex',
      'new-home/index.html': 'noindex, nofollow',
      'other/index.html': 'noindex',
    });
    expect([disallowLines(out['robots.txt']), listedPaths(out['sitemap.xml'])]).toEqual([
      ['/new-home/', '/links/', '/other/'],
      ['/'],
    ]);
    expect(docExample('docs/astro.md', 'astro.config.mjs')).toBe(config);
  });
});

describe.each(toolchains('vite'))('$name', (toolchain) => {
  test('the config in vite.md builds', async () => {
    const files = {
      'vite.config.mjs': docExample('docs/vite.md', 'vite.config.mjs'),
      'index.html': page(),
      'thanks.html': `<!--\n---\nnoindex: true\n---\n-->\n${page()}`,
    };
    const { out } = await new Project(toolchain, files).build(['vite', 'build']);
    expect([tagsOf(out), listedPaths(out['sitemap.xml'])]).toEqual([{ 'thanks.html': 'noindex' }, ['/']]);
  });
});
