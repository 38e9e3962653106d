import { beforeAll, describe, expect, test } from 'vitest';
import { astroConfig, astroPage, astroProject, BUILD, contentConfig } from '../../support/astro.js';
import { markdown } from '../../support/files.js';
import { crawler, listedPaths, SITE, tagOf } from '../../support/judges.js';
import { eventually } from '../../support/project.js';
import { toolchains } from '../../support/toolchains.js';

const entryPage = (script = '') => astroPage(`${script}\nimport Body from '/src/Body.astro';`, '<Body />');

const FILES = {
  'astro.config.mjs': astroConfig({
    imports: "import node from '@astrojs/node';",
    integrations: "mdx(), crawlmark({ pages: { '/blog/by-rule': { draftDesign: true } } })",
    rest: "output: 'server', adapter: node({ mode: 'standalone' })",
  }),
  'src/content.config.ts': contentConfig({ blog: '' }),
  'src/data/blog/open.md': markdown(),
  'src/data/blog/by-rule.md': markdown(),
  'src/data/blog/hidden.mdx': markdown('draftDesign: true', 'Ünïcode'),
  'src/Body.astro': `---
import { getEntry, render } from 'astro:content';
await new Promise((resolve) => setTimeout(resolve, 20));
const { Content } = await render(await getEntry('blog', Astro.params.slug));
---
<Content />`,
  'src/pages/blog/[slug].astro': entryPage(),
  'src/pages/print/[slug].astro': entryPage('export const printerFriendly = true;'),
  'src/data/blog/fr/caché.md': markdown('noindex: true'),
  'src/pages/[lang]/notes/[slug].astro': astroPage(
    "const { Content } = await render(await getEntry('blog', Astro.params.lang + '/' + Astro.params.slug));",
    '<Content />',
  ),
  'src/pages/print/index.astro': astroPage(),
  'src/pages/index.astro': astroPage(),
  'src/pages/hidden.astro': astroPage(
    "const { Content } = await render(await getEntry('blog', 'hidden'));",
    '<Content />',
  ),
  'src/pages/trial.astro': astroPage('const draftDesign = true;'),
  'src/pages/trials.astro': astroPage('export const prerender = true;'),
  'src/pages/thanks.md': markdown('noindex: true'),
  'src/pages/search.astro': astroPage(
    "Astro.locals.crawlmark = { noindex: Astro.url.searchParams.has('q') };",
  ),
  'src/pages/alias.astro': "---\nreturn Astro.rewrite('/thanks');\n---",
  // The end of this page waits until /release is asked for.
  'src/Wait.astro':
    '---\nawait new Promise((resolve) => (globalThis.release = resolve));\n---\n<p>The end</p>',
  'src/pages/slow.astro': astroPage("import Wait from '/src/Wait.astro';", '<p>The start</p><Wait />'),
  'src/Late.astro':
    '---\nawait new Promise((resolve) => setTimeout(resolve, 200));\nAstro.locals.crawlmark = { noindex: true };\n---\n<p />',
  'src/pages/late/[id].astro': astroPage("import Late from '/src/Late.astro';", '<p>The start</p><Late />'),
  'src/pages/release.ts': "export const GET = () => new Response(globalThis.release() ?? 'Done');",
  'src/pages/robots.txt.ts': "export const GET = () => new Response('User-agent: *\\nDisallow: /api/\\n');",
};

describe.each(toolchains('astro'))('$name on the node adapter', (toolchain) => {
  let built;
  let server;
  beforeAll(async () => {
    const project = astroProject(toolchain, FILES);
    built = await project.build(BUILD, 'dist/client');
    server = await project.serve(['dist/server/entry.mjs']);
  });

  test.each([
    ['/', undefined],
    ['/blog/open', undefined],
    ['/search', undefined],
    ['/search?q=a', 'noindex'],
    ['/thanks', 'noindex'],
    ['/alias', 'noindex'],
    ['/fr/notes/caché', 'noindex'],
    ['/hidden', 'noindex, nofollow'],
    ['/trial', 'noindex, nofollow'],
    ['/print/open', 'noindex'],
    ['/blog/hidden', 'noindex, nofollow'],
    ['/blog/by-rule/', 'noindex, nofollow'],
  ])('%s answers with tag and header %s', async (path, rules) => {
    const { status, headers, text } = await server.get(path);
    expect([status, tagOf(text), headers.get('x-robots-tag') ?? undefined]).toEqual([200, rules, rules]);
    expect(text).not.toContain('crawlmark');
    expect(server.log()).not.toContain('ERROR');
  });

  test('keeps the bytes of a flagged page', async () => {
    expect((await server.get('/blog/hidden')).text).toMatch(/Ünïcode<\/p>\s*<\/body>/);
  });

  test('streams an unflagged page', async () => {
    const reader = (await fetch(`${server.origin}/slow`)).body
      .pipeThrough(new TextDecoderStream())
      .getReader();
    let text = '';
    while (!text.includes('The start')) text += (await reader.read()).value;
    expect(text).not.toContain('The end');
    await server.get('/release');
    while (!text.includes('</html>')) text += (await reader.read()).value;
    expect(text).toContain('The end');
  });

  test('says so when a flag comes after the page has begun to stream', async () => {
    await server.get('/late/a');
    await eventually(() => expect(server.log()).toContain('noindex was not applied to /late/a'));
  });

  test("joins our rules to the site's on-demand robots.txt", async () => {
    const { mayFetch, sitemaps } = crawler((await server.get('/robots.txt')).text);
    expect(['/api/x', '/trial', '/trial/', '/print/any', '/blog/by-rule'].filter(mayFetch)).toEqual([]);
    expect(
      ['/', '/trials/', '/print/', '/print/?a', '/blog/by-rule-2', '/thanks'].filter(
        (path) => !mayFetch(path),
      ),
    ).toEqual([]);
    expect(sitemaps).toEqual([`${SITE}/sitemap.xml`]);
  });

  test('lists the fixed routes that it can vouch for, and says once what robots.txt cannot name', () => {
    expect(listedPaths(built.out['sitemap.xml'])).toEqual(['/', '/print/', '/slow/', '/trials/']);
    expect(built.codes).toEqual(['on-demand-listed', 'entry-on-demand']);
    expect(built.log).toContain('src/data/blog/hidden.mdx');
  });
});
