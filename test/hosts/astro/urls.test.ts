import { describe, expect, test } from 'vitest';
import { astroConfig, astroPage, astroProject, BUILD } from '../../support/astro.js';
import { markdown } from '../../support/files.js';
import { crawler, listedPaths, SITE, tagsOf } from '../../support/judges.js';
import { toolchains } from '../../support/toolchains.js';

const FILES = {
  'src/pages/index.astro': astroPage(),
  'src/pages/a.md': markdown('draftDesign: true'),
  'src/pages/a/open.md': markdown(),
  'src/pages/ab.md': markdown(),
  'src/pages/docs/index.md': markdown(),
  'src/pages/sub/index.md': markdown('draftDesign: true'),
  'src/pages/v1.2.md': markdown(),
  'src/pages/odd/[name].astro': astroPage(`
export const getStaticPaths = () => ['Bücher & co', 'c#', 'why?'].map((name) => ({ params: { name } }));
Astro.locals.crawlmark = { noindex: true };`),
};

// format, trailingSlash, base, then the open pages, and the addresses of the flagged ones.
const CASES = [
  [
    'directory',
    'ignore',
    '/docs',
    '/docs/ /docs/a/open/ /docs/ab/ /docs/docs/ /docs/v1.2/',
    '/docs/a/ /docs/a/index.html /docs/sub/',
  ],
  ['directory', 'always', '/', '/ /a/open/ /ab/ /docs/ /v1.2/', '/a/ /a/index.html /sub/'],
  [
    'directory',
    'never',
    '/docs/',
    '/docs /docs/a/open /docs/ab /docs/docs /docs/v1.2',
    '/docs/a /docs/a/ /docs/sub /docs/sub/index.html',
  ],
  ['file', 'ignore', '/', '/ /a/open /ab /docs /v1.2', '/a /a.html /sub /sub.html'],
  [
    'file',
    'always',
    '/x/y/',
    '/x/y/ /x/y/a/open/ /x/y/ab/ /x/y/docs/ /x/y/v1.2/',
    '/x/y/a/ /x/y/a.html /x/y/sub/',
  ],
  [
    'file',
    'never',
    '/docs',
    '/docs /docs/a/open /docs/ab /docs/docs /docs/v1.2',
    '/docs/a /docs/a.html /docs/sub',
  ],
  [
    'preserve',
    'ignore',
    '/docs',
    '/docs/ /docs/a/open /docs/ab /docs/docs/ /docs/v1.2',
    '/docs/a /docs/a.html /docs/sub/',
  ],
  ['preserve', 'always', '/', '/ /a/open/ /ab/ /docs/ /v1.2/', '/a/ /a.html /sub/ /sub/index.html'],
  ['preserve', 'never', '/', '/ /a/open /ab /docs /v1.2', '/a /a.html /sub /sub/index.html'],
];

describe.each(toolchains('astro'))('$name', (toolchain) => {
  test.each(CASES)(
    'format %s, trailingSlash %s, base %s',
    async (format, trailingSlash, base, open, blocked) => {
      const rest = `base: '${base}', trailingSlash: '${trailingSlash}', build: { format: '${format}' }`;
      // Astro 6 can't build any dynamic route with these two settings.
      const hasDynamic = !(toolchain.major === 6 && format === 'file' && trailingSlash === 'always');
      const { out, codes } = await astroProject(toolchain, {
        ...FILES,
        ...(!hasDynamic && { 'src/pages/odd/[name].astro': undefined }),
        'astro.config.mjs': astroConfig({ rest }),
      }).build(BUILD);
      const { mayFetch, sitemaps } = crawler(out['robots.txt']);

      expect(listedPaths(out['sitemap.xml'])).toEqual(open.split(' '));
      expect(open.split(' ').filter((path) => !mayFetch(path))).toEqual([]);
      expect(
        blocked
          .split(' ')
          .flatMap((path) => [path, `${path}?q=1`])
          .filter(mayFetch),
      ).toEqual([]);
      expect(sitemaps).toEqual([`${SITE}${base.replace(/\/?$/, '/')}sitemap.xml`]);
      expect(Object.keys(tagsOf(out)).map((file) => /^\w+/.exec(file)[0])).toEqual([
        'a',
        ...(hasDynamic ? ['odd', 'odd', 'odd'] : []),
        'sub',
      ]);
      expect(codes).toEqual(base === '/' ? [] : ['robots-not-at-root']);
    },
  );
});
