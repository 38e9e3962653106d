import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { crawlmark } from '../../support/command.js';
import { markdown } from '../../support/files.js';
import { crawler, feedTitles, listedPaths, robotsTags, SITE } from '../../support/judges.js';
import { Project } from '../../support/project.js';
import { kitConfig, kitShell } from '../../support/sveltekit.js';
import { INSTALLS, toolchains } from '../../support/toolchains.js';

const BUILD = ['vite', 'build'];
const OPTIONS = JSON.stringify({
  site: SITE,
  pages: { '/terms.pdf': { noindex: true }, '/admin/**': { disallow: true } },
});
const LIVE = 'export const prerender = false;';
const endpoint = (text, isPrerendered = true) =>
  `export const prerender = ${isPrerendered};\nexport const GET = () => new Response(${JSON.stringify(text)});`;
const feed = (base) =>
  `<rss version="2.0"><channel><title>All</title>${['open', 'hidden']
    .map((name) => `<item><title>${name}</title><link>${SITE}${base}/blog/${name}</link></item>`)
    .join('')}</channel></rss>`;

const siteFiles = (base = '') => ({
  ...kitShell(),
  'src/posts/open.md': markdown(),
  'src/posts/hidden.md': markdown('unlisted: true'),
  'src/routes/+page.md': markdown(),
  'src/routes/trial/+page.md': markdown('draftDesign: true'),
  'src/routes/blog/[slug]/+page.js': `export const entries = () => [{ slug: 'hidden' }, { slug: 'open' }];
export const load = async ({ params }) => ({ Post: (await import(\`../../../posts/\${params.slug}.md\`)).default });`,
  'src/routes/blog/[slug]/+page.svelte': '<script>let { data } = $props();</script><data.Post />',
  'src/routes/blog/hidden.md/+server.js': endpoint('# The twin'),
  'src/routes/feed.xml/+server.js': endpoint(feed(base)),
  'src/routes/(live)/+layout.js': LIVE,
  'src/routes/(live)/now/+page.md': markdown('', 'Rendered now'),
  'src/routes/(live)/slashed/+page.svelte': '<p>Slashed</p>',
  'src/routes/(live)/slashed/+page.js': "export const trailingSlash = 'always';",
  'src/routes/(live)/print/+page.md': markdown('printerFriendly: true'),
  'src/routes/(live)/printers/[id]/+page.svelte': '<p>A printer</p>',
  'src/routes/(live)/admin/[id]/+page.svelte': '<p>Admin</p>',
  'src/routes/(live)/account/+layout.server.js':
    "import { redirect } from '@sveltejs/kit';\nexport const load = () => redirect(303, '/');",
  'src/routes/(live)/account/orders/+page.svelte': '<p>Orders</p>',
  'static/terms.pdf': '%PDF',
});

const tagsIn = (html) => robotsTags(html).map(({ content }) => content);

/** `read` gives what a crawler gets for a path. */
async function expectSite(read, base = '') {
  const { mayFetch, sitemaps } = crawler(await read('/robots.txt'));
  const paths = ['/', '/trial', '/print', '/printers/1', '/admin/1', '/now', '/blog/hidden'];
  expect(paths.filter((one) => !mayFetch(base + one))).toEqual(['/trial', '/print', '/admin/1']);
  expect(sitemaps).toEqual([`${SITE}${base}/sitemap.xml`]);
  const listed = ['/', '/blog/open', '/now', '/slashed/'].map((one) => base + one);
  expect(listedPaths(await read(`${base}/sitemap.xml`))).toEqual(listed);
  expect(feedTitles(await read(`${base}/feed.xml`))).toEqual(['open']);
  const pages = await Promise.all(
    ['trial', 'blog/hidden', 'blog/open'].map((name) => read(`${base}/${name}`)),
  );
  expect(pages.map(tagsIn)).toEqual([['noindex, nofollow'], ['noindex'], []]);
  for (const html of pages) expect(html).toMatch(/^(?!.*crawlmark).*<\/html>$/s);
}

async function expectServed(server, base = '') {
  const read = async (url) => {
    const { status, text } = await server.get(url, 'manual');
    expect(status, url).toBe(200);
    return text;
  };
  await expectSite(read, base);
  await read(`${base}/slashed/`);
  expect(await read(`${base}/now`)).toMatch(/^(?!.*(crawlmark|\+page\.md)).*Rendered now/s);
}

const readFrom = (out) => (url) => out[url.slice(1)] ?? out[`${url.slice(1)}.html`];

describe.each(toolchains('sveltekit'))('$name', (toolchain) => {
  const has = (adapter) => `@sveltejs/adapter-${adapter}` in INSTALLS[toolchain.name];
  const projectWith = (config, files = {}, base = '') =>
    new Project(toolchain, {
      ...siteFiles(base),
      ...kitConfig(toolchain, OPTIONS, { ...config, settings: base && `paths: { base: '${base}' }` }),
      ...files,
    });

  test("node's server sends the finished site, compressed too, and the commands find it", async () => {
    const project = projectWith({ adapter: 'node' });
    const { codes, log } = await project.build(BUILD, 'build');
    expect(codes).toEqual(['on-demand-untagged', 'file-needs-header']);
    expect(log).toContain('/print (src/routes/(live)/print/+page.md).');
    const server = await project.serve(['build/index.js']);
    await expectServed(server);
    expect((await server.get('/sitemap.xml')).headers.get('content-type')).toContain('xml');
    expect((await server.get('/blog/hidden.md')).status).not.toBe(200);
    server.stop();

    const bytes = project.read('build/prerendered', null);
    for (const file of ['trial.html', 'feed.xml'])
      expect(`${zlib.brotliDecompressSync(bytes[`${file}.br`])}`).toBe(`${bytes[file]}`);
    const why = (url) => crawlmark(['why', url], { cwd: project.dir }).stdout;
    expect(why('/trial')).toContain('Hidden by draftDesign in src/routes/trial/+page.md');
  });

  test('what is rendered on demand, and so out of reach, is reported', async () => {
    const { codes, out } = await projectWith(
      { adapter: 'node' },
      {
        'src/hooks.server.js':
          '// Some paths redirect.\nexport const handle = ({ event, resolve }) => resolve(event);',
        'src/posts/soon.md': markdown('draft: true'),
        'src/posts/quiet.md': markdown('noindex: true'),
        'src/routes/robots.txt/+server.js': endpoint('User-agent: *', false),
        'src/routes/sitemap.xml/+server.js': endpoint('', false),
        'src/routes/feed.xml/+server.js': endpoint('', false),
      },
    ).build(BUILD, 'build');
    expect(codes).toEqual(
      expect.arrayContaining([
        'on-demand-unchecked',
        'robots-on-demand',
        'sitemap-unpruned',
        'list-on-demand',
        'entry-untagged',
        'draft-on-demand',
      ]),
    );
    expect(Object.keys(out).filter((file) => /^(client|prerendered)\/(robots|sitemap)/.test(file))).toEqual(
      [],
    );
  });

  test.runIf(has('cloudflare'))(
    "Cloudflare's worker serves it, below a base, with a full _routes.json",
    async () => {
      const images = Array.from({ length: 100 }, (_, number) => [`static/${number}.svg`, '<svg/>']);
      const wrangler = {
        name: 'site',
        pages_build_output_dir: 'www',
        compatibility_date: '2025-01-01',
        compatibility_flags: ['nodejs_als'],
      };
      const project = projectWith(
        { adapter: 'cloudflare' },
        {
          ...Object.fromEntries(images),
          'wrangler.json': JSON.stringify(wrangler),
          _headers: '/*\n  X-Own: yes\n',
        },
        '/b',
      );
      // Version 7 of the adapter leaves its emulator running after a build.
      const config = fs.readFileSync(path.join(project.dir, 'vite.config.js'), 'utf8');
      project.write({ 'vite.config.js': config.replace('adapter()', '{ ...$&, emulate: undefined }') });
      const { codes, out } = await project.build(BUILD, 'www');
      expect(JSON.parse(out['_routes.json']).exclude).not.toContain('/robots.txt');
      expect(codes).toEqual(['on-demand-untagged']);
      const server = await project.serve(['wrangler', 'pages', 'dev']);
      await expectServed(server, '/b');
      const { headers } = await server.get('/b/terms.pdf');
      expect([headers.get('x-robots-tag'), headers.get('x-own')]).toEqual(['noindex', 'yes']);
      server.stop();
    },
  );

  test.runIf(has('netlify'))(
    "Netlify's edge function leaves our files alone, and its rules count",
    async () => {
      const project = projectWith(
        { adapter: 'netlify', adapterOptions: '{ edge: true }' },
        {
          'src/routes/gone/+page.md': markdown(),
          'netlify.toml': '[build]\npublish = "www"\n[[redirects]]\nfrom = "/gone"\nto = "/"\nforce = true',
        },
      );
      const { codes, out } = await project.build(BUILD, 'www');
      await expectSite(readFrom(out));
      expect([codes, out._headers]).toEqual([
        ['on-demand-untagged'],
        expect.stringMatching(/^\/terms\.pdf\n +X-Robots-Tag: noindex/m),
      ]);
      const written = project.read('.netlify');
      const manifest = JSON.parse(written['edge-functions/manifest.json'] ?? written['v1/config.json']);
      const [{ excludedPath }] = manifest.functions ?? manifest.edge_functions;
      expect(excludedPath).toEqual(expect.arrayContaining(['/robots.txt', '/sitemap.xml']));
    },
  );

  test.runIf(has('netlify'))('the adapter that auto picks sets the platform', async () => {
    const { out } = await projectWith({ adapter: 'auto' }).build(BUILD, 'build', { NETLIFY: '1' });
    await expectSite(readFrom(out));
    expect(out._headers).toContain('X-Robots-Tag: noindex');
  });

  test.runIf(has('vercel'))("Vercel's routes get the headers, and leave our files alone", async () => {
    const project = projectWith({ adapter: 'vercel', adapterOptions: "{ runtime: 'nodejs24.x' }" });
    const { codes, out } = await project.build(BUILD, '.vercel/output/static');
    await expectSite(readFrom(out));
    const { routes } = JSON.parse(fs.readFileSync(path.join(project.dir, '.vercel/output/config.json')));
    const beforeFiles = routes.slice(
      0,
      routes.findIndex(({ handle }) => handle === 'filesystem'),
    );
    const matching = (url) => beforeFiles.filter(({ src }) => new RegExp(`^${src}$`).test(url));
    expect(matching('/terms.pdf').flatMap(({ headers }) => headers?.['X-Robots-Tag'] ?? [])).toEqual([
      'noindex',
    ]);
    expect(['/robots.txt', '/sitemap.xml'].flatMap(matching).filter((route) => !route.continue)).toEqual([]);
    expect(codes).toEqual(['on-demand-untagged']);
  });

  test.runIf(has('auto'))('where auto finds no platform, the preview has the finished site', async () => {
    const project = projectWith({ adapter: 'auto' });
    await project.build(BUILD, '.svelte-kit/output/client');
    const server = await project.serve(['vite', 'preview']);
    await expectServed(server);
    server.stop();
  });
});
