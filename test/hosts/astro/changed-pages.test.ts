// Pages that something else has touched between their render and their tag.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { astroConfig, astroPage, astroProject, BUILD } from '../../support/astro.js';
import { page } from '../../support/files.js';
import { listedPaths, tagsOf } from '../../support/judges.js';
import { expectRewrittenPages, PUBLIC_PAGES, REWRITE_PAGES } from '../../support/rewritten-pages.js';
import { toolchains } from '../../support/toolchains.js';

const NOINDEX = astroPage('export const noindex = true;');
const withIntegration = (hooks) =>
  astroConfig({
    imports: "import fs from 'node:fs';",
    integrations: `{ name: 'other', hooks: { ${hooks} } }, crawlmark()`,
  });

describe.each(toolchains('astro'))('$name', (toolchain) => {
  test('tags no file through a link, and sees what a flagged page has become', async () => {
    const project = astroProject(toolchain, {
      'astro.config.mjs': withIntegration(`'astro:build:generated'() {
        for (const name of ['twin', 'linked']) fs.rmSync('dist/' + name + '/index.html');
        fs.linkSync('dist/hidden/index.html', 'dist/twin/index.html');
        fs.symlinkSync('../../source.html', 'dist/linked/index.html');
        fs.appendFileSync('dist/changed/index.html', '<meta name="robots" content="noindex">');
      }`),
      'source.html': page(),
      'src/pages/hidden.astro': NOINDEX,
      'src/pages/twin.astro': astroPage(),
      'src/pages/linked.astro': NOINDEX,
      'src/pages/changed.astro': astroPage('export const nofollow = true;'),
    });
    const { out } = await project.build(BUILD);
    expect(tagsOf(out)).toEqual({
      'changed/index.html': 'nofollow, noindex',
      'hidden/index.html': 'noindex',
      'linked/index.html': 'noindex',
    });
    expect(listedPaths(out['sitemap.xml'])).toEqual(['/twin/']);
    expect(fs.readFileSync(path.join(project.dir, 'source.html'), 'utf8')).toBe(page());
  });

  test.each(['generated', 'done'])(
    'judges each page as another integration leaves it at %s',
    async (hook) => {
      const built = await astroProject(toolchain, {
        'astro.config.mjs': withIntegration(`'astro:build:${hook}'() { ${REWRITE_PAGES} }`),
        'src/pages/index.astro': astroPage(),
        'src/pages/closed.astro': astroPage(),
        'src/pages/opened.astro': `<html><head><meta name="robots" content="noindex"></head></html>`,
        'src/pages/remade.astro': astroPage('export const draftDesign = true;'),
        'src/pages/minified.astro': astroPage('export const draftDesign = true;'),
        ...PUBLIC_PAGES,
      }).build(BUILD);
      expectRewrittenPages(built);
    },
  );

  test('tags a page that a linked folder of the output shows too', async () => {
    const project = astroProject(toolchain, {
      'astro.config.mjs': astroConfig({
        imports: "import fs from 'node:fs';",
        integrations: `{ name: 'other', hooks: { 'astro:build:generated': () => fs.symlinkSync('v2', 'dist/latest') } },
          crawlmark({ pages: { '/*/old': { noindex: true } } })`,
      }),
      'src/pages/index.astro': astroPage(),
      'src/pages/v2/old.astro': astroPage(),
    });
    const { out } = await project.build(BUILD);
    expect([out['v2/old/index.html'], listedPaths(out['sitemap.xml'])]).toEqual([
      expect.stringContaining('content="noindex"'),
      ['/'],
    ]);
  });

  test('lists no page that was rendered as an error, unless a middleware has put another in its place', async () => {
    const { out } = await astroProject(toolchain, {
      'astro.config.mjs': withIntegration(
        `'astro:config:setup': ({ addMiddleware }) => addMiddleware({ order: 'pre', entrypoint: new URL('./outer.js', import.meta.url) })`,
      ),
      'outer.js': `export async function onRequest({ url }, next) {
        const response = await next();
        return url.pathname.includes('saved') ? new Response(${JSON.stringify(page())}, { headers: response.headers }) : response;
      }`,
      'src/pages/index.astro': astroPage(),
      'src/pages/404.astro': astroPage(),
      'src/pages/shop/404.astro': astroPage(),
      'src/pages/shop/500.astro': astroPage('Astro.response.status = 410;'),
      'src/pages/untyped.astro': astroPage(
        "return new Response('<!doctype html><title>A</title>', { status: 404 });",
      ),
      'src/pages/gone.astro': astroPage('Astro.response.status = 410;'),
      'src/pages/saved.astro': astroPage('Astro.response.status = 404;'),
      'src/pages/missing.astro': astroPage("return Astro.rewrite('/404');"),
    }).build(BUILD);
    expect(out).toHaveProperty(['gone/index.html']);
    expect([tagsOf(out), listedPaths(out['sitemap.xml'])]).toEqual([{}, ['/', '/saved/', '/shop/404/']]);
  });

  test("reads a page's file when another middleware has given its bytes away", async () => {
    const { out } = await astroProject(toolchain, {
      'astro.config.mjs': withIntegration(
        `'astro:config:setup': ({ addMiddleware }) => addMiddleware({ order: 'pre', entrypoint: new URL('./outer.js', import.meta.url) })`,
      ),
      'outer.js': `export async function onRequest(_, next) {
        const response = await next();
        const bytes = await response.arrayBuffer();
        return new Response(structuredClone(bytes, { transfer: [bytes] }), response);
      }`,
      'src/pages/index.astro': astroPage(),
      'src/pages/hidden.astro': NOINDEX,
    }).build(BUILD);
    expect([tagsOf(out), listedPaths(out['sitemap.xml'])]).toEqual([
      { 'hidden/index.html': 'noindex' },
      ['/'],
    ]);
  });
});
