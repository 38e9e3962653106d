import fs from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  astroConfig,
  astroPage,
  astroProject,
  BUILD,
  contentConfig,
  postRoute,
} from '../../support/astro.js';
import { flagged, markdown, page } from '../../support/files.js';
import {
  crawler,
  disallowLines,
  listedPaths,
  SITE,
  sitemapItems,
  tagOf,
  tagsOf,
  withoutMarks,
} from '../../support/judges.js';
import { toolchains } from '../../support/toolchains.js';

const FILES = {
  'astro.config.mjs': astroConfig({
    integrations: "mdx(), crawlmark({ pages: { '/by-rule/': { oldDesign: true } } })",
  }),
  'src/content.config.ts': contentConfig({ blog: '' }),
  'src/data/blog/open.md': markdown('pubDate: Jul 08 2022'),
  'src/data/blog/hidden.md': markdown('noindex: true'),
  'src/data/blog/trial.mdx': markdown('draft-design: yes'),
  'src/pages/blog/[slug].astro': postRoute('blog'),
  'src/pages/print/[slug].astro': postRoute('blog', 'export const printerFriendly = true;'),
  'src/pages/blog/index.astro': astroPage(
    "const all = await Promise.all((await getCollection('blog')).map(render));",
    '{all.map(({ Content }) => <Content />)}',
  ),
  'src/pages/index.astro': astroPage('', '<h1>Home</h1><style>h1 { color: red }</style>'),
  'src/pages/printers.astro': astroPage(
    'function inner() {\n  const noindex = true;\n}\n// const draftDesign = true;',
  ),
  'src/pages/thanks.md': markdown('noindex: true'),
  'src/pages/café ü.md': markdown('printerFriendly: true'),
  'src/pages/mixed.mdx': markdown('robots: [noarchive, "max-snippet: 50"]'),
  'src/pages/computed.astro': astroPage(
    "export const noindex: boolean = 'a'.length > 0;",
    '<style>p { color: blue }</style><p />',
  ),
  'src/pages/plain-const.astro': astroPage('const draftDesign = true;'),
  'src/pages/second.astro': astroPage(
    'const sample = `\n---\n`;\nexport const prerender = true, noindex = true;',
  ),
  'src/pages/exported.mdx': markdown(
    '',
    'export const noindex = true;\n\n```js\nexport const draftDesign = true;\n```',
  ),
  'src/pages/not-set.astro': astroPage('export const noindex = true && false;'),
  'src/pages/by-rule/a.astro': astroPage(),
  'src/pages/locals/[n].astro': astroPage(
    "export const getStaticPaths = () => [{ params: { n: '1' } }, { params: { n: '2' } }];\nAstro.locals.crawlmark = { noindex: Astro.params.n === '2' };",
  ),
  'src/pages/raw.html': flagged('nofollow: true'),
  'src/pages/moved.astro': "---\nreturn Astro.redirect('/');\n---",
  'src/pages/part.astro': '---\nexport const partial = true;\n---\n<li>An item</li>',
  'src/pages/404.astro': astroPage(),
  'src/pages/feed.xml.ts': "export const GET = () => new Response('<rss/>');",
  'public/copied.html': `---\noldDesign: true\n---\n${page()}`,
  'public/robots.txt':
    '# Ours\nUser-agent: *\nDisallow: /cgi-bin/\n\nUser-agent: bingbot\nDisallow: /cgi-bin/\n',
};

describe.each(toolchains('astro'))('$name', (toolchain) => {
  describe('a site with every kind of page', () => {
    let project;
    let built;
    beforeAll(async () => {
      project = astroProject(toolchain, FILES);
      built = await project.build(BUILD);
    });

    test('tags the flagged pages and no others', () => {
      const { 'moved/index.html': _redirect, ...pages } = built.out;
      expect(tagsOf(pages)).toEqual({
        'blog/hidden/index.html': 'noindex',
        'blog/trial/index.html': 'noindex, nofollow',
        'by-rule/a/index.html': 'noindex',
        'café ü/index.html': 'noindex',
        'computed/index.html': 'noindex',
        'copied.html': 'noindex',
        'exported/index.html': 'noindex',
        'second/index.html': 'noindex',
        'locals/2/index.html': 'noindex',
        'mixed/index.html': 'noarchive, max-snippet:50',
        'plain-const/index.html': 'noindex, nofollow',
        'print/hidden/index.html': 'noindex',
        'print/open/index.html': 'noindex',
        'print/trial/index.html': 'noindex, nofollow',
        'raw/index.html': 'nofollow',
        'thanks/index.html': 'noindex',
      });
    });

    test("joins exact rules to each group of the site's robots.txt", () => {
      const rules = ['/blog/trial/', '/plain-const/', '/print/', '/caf%C3%A9%20%C3%BC/', '/cgi-bin/'];
      expect(disallowLines(built.out['robots.txt']).sort()).toEqual([...rules, ...rules].sort());
      for (const agent of ['SomeBot', 'bingbot']) {
        const { mayFetch, sitemaps } = crawler(built.out['robots.txt'], agent);
        expect(['/print/open/?a=1', '/printers/', '/thanks/', '/blog/'].map(mayFetch)).toEqual([
          false,
          true,
          true,
          true,
        ]);
        expect(sitemaps).toEqual([`${SITE}/sitemap.xml`]);
      }
    });

    test('lists the indexable pages, with their dates', () => {
      const paths = [
        '/',
        '/blog/',
        '/blog/open/',
        '/locals/1/',
        '/mixed/',
        '/not-set/',
        '/printers/',
        '/raw/',
      ];
      expect(listedPaths(built.out['sitemap.xml'])).toEqual(paths);
      expect(sitemapItems(built.out['sitemap.xml']).filter(({ lastmod }) => lastmod)).toEqual([
        { loc: `${SITE}/blog/open/`, lastmod: '2022-07-08' },
      ]);
    });

    test('sums up what it did', () => {
      expect(built.log).toMatch(
        /src\/data\/blog\/trial\.mdx \(draftDesign\) → \/blog\/trial\/, \/print\/trial\/\s+robots "noindex, nofollow", Disallow/,
      );
      expect(built.log).toContain(
        'A noindex page is left crawlable, so that its tag is read. disallow: true blocks it.',
      );
      expect(built.log).toContain('Wrote sitemap.xml (8 URLs), robots.txt (4 rules for flagged pages).');
      expect(built.codes).toEqual([]);
    });

    test('types Astro.locals.crawlmark', () => {
      expect(project.read('.astro')['integrations/crawlmark/locals.d.ts']).toContain(
        "crawlmark?: import('crawlmark').PageFlags",
      );
    });

    test('changes nothing but the tags, and frontmatter in HTML', async () => {
      project.write({
        'astro.config.mjs': astroConfig({ integrations: 'mdx()' }),
        'src/pages/raw.html': page(),
        'public/copied.html': page(),
      });
      const { 'robots.txt': _own, ...plain } = (await project.build(BUILD)).out;
      const { 'robots.txt': _joined, 'sitemap.xml': _sitemap, ...marked } = built.out;
      const untagged = Object.entries(marked).map(([file, text]) => [
        file,
        /moved|\.(css|xml)/.test(file) ? text : withoutMarks(text),
      ]);
      expect(Object.fromEntries(untagged)).toEqual(plain);
    });
  });

  test('stops on bad flags, naming each file and line, with no stack trace', async () => {
    const { status, log } = await astroProject(toolchain, {
      'src/pages/a.md': markdown('noindex: maybe'),
      'src/pages/b.astro': "---\n\nexport const draftDesign = 'soon';\n---\n<p />",
      'src/pages/d.astro': "---\nAstro.locals.crawlmark = 'noindex';\n---\n<p />",
      'src/pages/c.html': '---\ntitle: [\nnoindex: true\n---\n<p>',
    }).run(BUILD);
    expect(status).toBe(1);
    expect(log).toContain(
      'src/pages/a.md:3: noindex is "maybe", which is neither true nor false. [flag-value]\n  Write "noindex: true"',
    );
    expect(log).toContain('src/pages/b.astro:3: draftDesign is "soon"');
    expect(log).toContain('src/pages/d.astro: The option Astro.locals.crawlmark is "noindex"');
    expect(log).toMatch(/src\/pages\/c\.html:3: The frontmatter can't be read/);
    expect(log).not.toMatch(/^\s+at |Stack trace/m);
  });

  test('reads a computed export through a linked root', async () => {
    const project = astroProject(toolchain, {
      'src/pages/a.astro': astroPage('export const noindex = import.meta.env.PROD;'),
    });
    fs.symlinkSync('.', `${project.dir}/link`);
    expect(tagsOf((await project.build([...BUILD, '--root', 'link'])).out)).toEqual({
      'a/index.html': 'noindex',
    });
  });

  test('stops on a bad option, with no stack trace', async () => {
    const config = astroConfig({ integrations: 'crawlmark({ sitemaps: false })' });
    const { status, log } = await astroProject(toolchain, { 'astro.config.mjs': config }).run(BUILD);
    expect(status).toBe(1);
    expect(log).toMatch(/There is no option sitemaps\. \[option-unknown\]\s+Did you mean sitemap\?/);
    expect(log).not.toMatch(/^\s+at |Stack trace/m);
  });

  test('leaves no marker behind a failed build', async () => {
    const project = astroProject(toolchain, {
      'astro.config.mjs': astroConfig({
        rest: toolchain.major >= 7 ? 'experimental: { incrementalBuild: true }' : '',
      }),
      'src/pages/a.md': markdown('noindex: true'),
      'src/pages/z.astro': "---\nthrow new Error('Broken');\n---",
    });
    expect((await project.run(BUILD)).status).toBe(1);
    const html = project.read()['a/index.html'];
    expect(html).not.toMatch(/crawlmark|a\.md/);
    expect(tagOf(html)).toBeUndefined();
  });
});
