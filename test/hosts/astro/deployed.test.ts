// What an adapter's output does with our files and headers, and sitemaps that a server renders.
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import {
  astroConfig,
  astroPage,
  astroProject,
  BUILD,
  contentConfig,
  postRoute,
} from '../../support/astro.js';
import { crawlmark } from '../../support/command.js';
import { markdown } from '../../support/files.js';
import { crawler, listedPaths, SITE, sitemapItems } from '../../support/judges.js';
import { urlset } from '../../support/story-site.js';
import { toolchains } from '../../support/toolchains.js';

const ON_DEMAND = 'export const prerender = false;';
const withAdapter = (name, options, integrations = 'crawlmark()', rest = '') =>
  astroConfig({
    imports: `import adapter from '@astrojs/${name}';`,
    integrations,
    rest: `adapter: adapter(${options}), ${rest}`,
  });

const LISTED = ['/', '/blog/open/', '/live/open', '/tags/hidden', '/elsewhere'];
const HIDDEN = ['/blog/hidden/', '/live/hidden', '/account/7', '/private/a', '/own/a'];
const sitemapEndpoint = (body) => `${ON_DEMAND}
const urls = ${JSON.stringify([...HIDDEN, ...LISTED])}.map((path) => '<url><loc>${SITE}' + path + '</loc></url>');
const xml = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">' + urls.join('') + '</urlset>';
export const GET = () => new Response(${body});`;
const LIVE_SITE = {
  'src/content.config.ts': contentConfig({ blog: '' }),
  'src/data/blog/open.md': markdown('lastmod: 2026-03-04'),
  'src/data/blog/hidden.md': markdown('noindex: true'),
  'src/pages/index.astro': astroPage(),
  'src/pages/blog/[slug].astro': postRoute('blog'),
  'src/pages/live/[slug].astro': astroPage(
    `${ON_DEMAND}\nconst { Content } = await render(await getEntry('blog', Astro.params.slug));`,
    '<Content />',
  ),
  'src/pages/tags/[tag].astro': astroPage(ON_DEMAND),
  'src/pages/account/[id].astro': astroPage(`${ON_DEMAND}\nexport const noindex = true;`),
  'public/robots.txt': 'User-agent: *\nDisallow: /own/\n',
  'src/pages/sitemap.xml.ts': sitemapEndpoint('xml'),
  'src/pages/sitemap-all.xml.gz.ts': sitemapEndpoint(
    "new Blob([xml]).stream().pipeThrough(new CompressionStream('gzip'))",
  ),
};

describe.each(toolchains('astro'))('$name', (toolchain) => {
  const servers = [
    ['node', "{ mode: 'standalone' }", ['dist/server/entry.mjs']],
    ...(toolchain.major >= 6
      ? [['cloudflare', "{ imageService: 'passthrough' }", ['astro', 'preview']]]
      : []),
  ];
  test.each(servers)(
    'a sitemap that %s renders on demand is pruned as it is served',
    async (name, options, command) => {
      const ours = "crawlmark({ pages: { '/private/**': { noindex: true } } })";
      const project = astroProject(toolchain, {
        ...LIVE_SITE,
        'astro.config.mjs': withAdapter(name, options, ours),
      });
      const { out, codes } = await project.build(BUILD, 'dist/client');
      expect([crawler(out['robots.txt']).sitemaps, out['sitemap.xml']]).toEqual([
        [`${SITE}/sitemap.xml`],
        undefined,
      ]);
      expect(codes.filter((code) => code !== 'entry-on-demand')).toEqual([
        'sitemap-on-demand',
        'sitemap-on-demand',
      ]);

      const server = await project.serve(command);
      const { text } = await server.get('/sitemap.xml');
      const zipped = await (await fetch(`${server.origin}/sitemap-all.xml.gz`)).arrayBuffer();
      expect([listedPaths(text), sitemapItems(text)[1].lastmod, `${gunzipSync(zipped)}`]).toEqual([
        LISTED,
        '2026-03-04',
        text,
      ]);
      server.child.kill();
    },
  );

  const PDF = "crawlmark({ pages: { '/a.pdf': { noindex: true } } })";
  const FILES = {
    'public/a.pdf': 'A PDF',
    'src/pages/index.astro': astroPage(),
    'src/pages/about.astro': astroPage(),
    'src/pages/old.astro': astroPage(),
    'src/pages/robots.txt.ts': `${ON_DEMAND}\nexport const GET = () => new Response('');`,
  };

  test("on Vercel a header is a route before the files, and vercel.json's rules count", async () => {
    const { out, codes } = await astroProject(toolchain, {
      ...FILES,
      'vercel.json': JSON.stringify({ redirects: [{ source: '/old', destination: '/' }] }),
      'astro.config.mjs': withAdapter('vercel', '', PDF, "trailingSlash: 'never'"),
    }).build(BUILD, '.vercel/output');
    const { routes } = JSON.parse(out['config.json']);
    const beforeFiles = routes.slice(
      0,
      routes.findIndex(({ handle }) => handle === 'filesystem'),
    );
    const sentFor = (path) =>
      beforeFiles.filter(({ src }) => new RegExp(src).test(path)).map(({ headers }) => headers);
    expect([sentFor('/a.pdf'), sentFor('/about')]).toEqual([[{ 'X-Robots-Tag': 'noindex' }], []]);
    expect([listedPaths(out['static/sitemap.xml']), out['static/_headers'], codes]).toEqual([
      ['/', '/about'],
      undefined,
      [],
    ]);
  });

  test.each([
    ['netlify', '', 'dist', '/old/ / 301!'],
    [
      'cloudflare',
      "{ imageService: 'passthrough' }",
      toolchain.major === 5 ? 'dist' : 'dist/client',
      '/old/ /',
    ],
  ])('on %s a PDF gets its header unasked, and _redirects counts', async (name, options, folder, line) => {
    const { out, codes } = await astroProject(toolchain, {
      ...FILES,
      'public/_redirects': `${line}\n`,
      'astro.config.mjs': withAdapter(name, options, PDF),
    }).build(BUILD, folder);
    expect(out._headers).toContain('/a.pdf\n  X-Robots-Tag: noindex\n');
    expect([listedPaths(out['sitemap.xml']), codes]).toEqual([['/', '/about/'], []]);
  });

  test.runIf(toolchain.major === 5)(
    'a function that catches every route leaves our files to Pages',
    async () => {
      const { out } = await astroProject(toolchain, {
        'src/pages/index.astro': astroPage(),
        'src/pages/[...slug].astro': astroPage(),
        'astro.config.mjs': withAdapter(
          'cloudflare',
          "{ imageService: 'passthrough' }",
          'crawlmark()',
          "output: 'server'",
        ),
      }).build(BUILD);
      expect(JSON.parse(out['_routes.json'])).toMatchObject({
        include: ['/*'],
        exclude: expect.arrayContaining(['/robots.txt', '/sitemap.xml']),
      });
    },
  );

  test.each([
    ['node', "{ mode: 'standalone' }", 'dist/client'],
    ['vercel', '', '.vercel/output/static'],
    ['netlify', '', 'dist'],
    ['cloudflare', "{ imageService: 'passthrough' }", toolchain.major === 5 ? 'dist' : 'dist/client'],
  ])(
    'diff sees what %s now serves on demand, and names the flag that hides a page',
    async (name, options, folder) => {
      const project = astroProject(toolchain, {
        'before.xml': urlset(['/', '/a/', '/shop/1/', '/trial/', '/lost/']),
        'src/pages/index.astro': astroPage(),
        'src/pages/a.astro': astroPage(),
        'src/pages/trial.md': markdown('draftDesign: true'),
        'src/pages/shop/[id].astro': astroPage(ON_DEMAND),
        'astro.config.mjs': withAdapter(name, options),
      });
      await project.build(BUILD, folder);
      const changesIn = (...dir) =>
        JSON.parse(crawlmark(['diff', 'before.xml', ...dir, '--json'], { cwd: project.dir }).stdout).changes;
      for (const changes of [changesIn(folder), changesIn()]) {
        expect(changes.map(({ cause, path, detail }) => [cause, path, detail].join(' ').trim())).toEqual([
          'on-demand /shop/1/',
          'flag /trial/ draftDesign in src/pages/trial.md, line 3',
          'gone /lost/',
        ]);
      }
      project.write({ [`${folder}/sitemap.xml`]: urlset(['/', '/a/', '/shop/1/', '/lost/']) });
      const checked = crawlmark(['check', folder], { cwd: project.dir }).stdout;
      expect(checked).toContain('1 URL with no file in this folder: /lost/.');
    },
  );

  test.runIf(toolchain.major >= 7).each(['static', 'server'])(
    'the template of redirects is no page in a %s build',
    async (output) => {
      const { out } = await astroProject(toolchain, {
        'src/pages/index.astro': astroPage(),
        'src/pages/3xx.astro': astroPage(),
        'astro.config.mjs': withAdapter(
          'node',
          "{ mode: 'standalone' }",
          'crawlmark()',
          `output: '${output}'`,
        ),
      }).build(BUILD, 'dist/client');
      expect(listedPaths(out['sitemap.xml'])).toEqual(['/']);
    },
  );

  test("a page's own values reach the file of @astrojs/sitemap", async () => {
    const { out } = await astroProject(toolchain, {
      'src/pages/index.md': markdown('lastmod: 2026-03-04\nsitemap: { priority: 0.9 }'),
      'astro.config.mjs': astroConfig({
        imports: "import sitemap from '@astrojs/sitemap';",
        integrations: 'crawlmark(), sitemap()',
      }),
    }).build(BUILD);
    expect(sitemapItems(out['sitemap-0.xml'])).toEqual([
      { loc: `${SITE}/`, lastmod: '2026-03-04', priority: '0.9' },
    ]);
  });
});
