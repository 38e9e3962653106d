import path from 'node:path';
import zlib from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { afterHydration } from '../../support/browser.js';
import { markdown } from '../../support/files.js';
import {
  crawler,
  disallowLines,
  listedPaths,
  robotsTags,
  SITE,
  tagsOf,
  withoutMarks,
} from '../../support/judges.js';
import { Project } from '../../support/project.js';
import { isEarly, kitConfig, kitShell } from '../../support/sveltekit.js';
import { toolchains } from '../../support/toolchains.js';

const BUILD = ['vite', 'build'];
const OPTIONS = `{ site: '${SITE}' }`;

const COMMON = {
  ...kitShell(),
  'src/posts/hidden.md': markdown('noindex: true'),
  'src/posts/open.md': markdown('summary: Why export default is harmful'),
  'src/posts/bio.md': markdown(),
  'src/routes/feed.xml/+server.js': `import { render } from 'svelte/server';
import Post from '../../posts/open.md';
export const prerender = true;
export const GET = () => new Response(render(Post).body + render(Post).body.replaceAll('<', '&lt;'));`,
  'src/routes/+page.svelte': '<script>import Post from "../posts/hidden.md";</script><Post />',
  'src/routes/(group)/trial/+page.md': markdown(
    'draftDesign: true',
    '<svelte:head><meta name="description" content="A trial" /></svelte:head>\n\nText',
  ),
  'src/routes/trials/+page.md': markdown(),
  'src/routes/café/+page.md': markdown('oldDesign: true'),
  'src/routes/client-only/+page.md': markdown('noindex: true'),
  'src/routes/client-only/+page.js': 'export const ssr = false;',
  'src/routes/blog/fixed/+page.md': markdown('nofollow: true'),
  'src/routes/blog/[slug]/+page.js': `export const entries = () => [{ slug: 'hidden' }, { slug: 'open' }];
export const load = async ({ params }) => ({ Post: (await import(\`../../../posts/\${params.slug}.md\`)).default });`,
  'src/routes/blog/[slug]/+page.svelte':
    '<script>import Bio from "../../../posts/bio.md"; let { data } = $props();</script><data.Post /><Bio />',
  'static/robots.txt': 'User-agent: *\nDisallow: /own/\n',
};
const TAGS = {
  'blog/fixed': 'nofollow',
  'blog/hidden': 'noindex',
  café: 'noindex',
  'client-only': 'noindex',
  trial: 'noindex, nofollow',
};
const tagsIn = (ending) =>
  Object.fromEntries(Object.entries(TAGS).map(([name, tag]) => [name + ending, tag]));

describe.each(toolchains('sveltekit'))('$name', (toolchain) => {
  const FILES = { ...COMMON, ...kitConfig(toolchain, OPTIONS) };

  test("the docs' config builds, changes nothing but the tags, and hydrates with one", async () => {
    const project = new Project(toolchain, FILES);
    const { out, codes, log } = await project.build(BUILD, 'build');
    expect(tagsOf(out)).toEqual(tagsIn('.html'));
    expect(disallowLines(out['robots.txt'])).toEqual(['/trial$', '/trial.html', '/trial?', '/own/']);
    expect(listedPaths(out['sitemap.xml'])).toEqual(['/', '/blog/fixed', '/blog/open', '/trials']);
    expect([codes, log.match(/crawlmark/g).length]).toEqual([
      [],
      log.match(/\[crawlmark\]|crawlmark-\w+/g).length,
    ]);

    const load = (url) => afterHydration(path.join(project.dir, 'build'), '/', url, 'window.hydrated');
    expect(await load('trial')).toEqual({ tags: [TAGS.trial], problems: [] });
    expect(await load('blog/hidden')).toEqual({ tags: ['noindex'], problems: [] });
    expect(await load('')).toEqual({ tags: [], problems: [] });

    project.write(kitConfig(toolchain, undefined));
    const { 'robots.txt': _own, ...plain } = (await project.build(BUILD, 'build')).out;
    const untagged = (file, text) => (file.endsWith('.html') ? withoutMarks(text) : text);
    for (const [file, text] of Object.entries(plain))
      expect(untagged(file, out[file]), file).toBe(untagged(file, text));
  });

  test('follows base, trailingSlash and the folder, renews compressed copies, and lists no fallback', async () => {
    const project = new Project(toolchain, {
      ...FILES,
      ...kitConfig(toolchain, OPTIONS, {
        adapterOptions: "{ pages: 'www', precompress: true, fallback: '200.html' }",
        settings: "paths: { base: '/b' }",
      }),
      'src/routes/+layout.js': "export const prerender = true;\nexport const trailingSlash = 'always';",
    });
    const { out } = await project.build(BUILD, 'www');
    expect(tagsOf(out)).toEqual(tagsIn('/index.html'));
    expect(disallowLines(out['robots.txt'])).toEqual(['/b/trial/', '/own/']);
    expect(listedPaths(out['sitemap.xml'])).toEqual(['/b/', '/b/blog/fixed/', '/b/blog/open/', '/b/trials/']);
    const bytes = project.read('www', null);
    for (const file of ['index.html', 'trial/index.html']) {
      expect([
        `${zlib.gunzipSync(bytes[`${file}.gz`])}`,
        `${zlib.brotliDecompressSync(bytes[`${file}.br`])}`,
      ]).toEqual([out[file], out[file]]);
    }
  });

  // The rest doesn't depend on how we reach the adapter.
  if (isEarly(toolchain)) return;

  test.each([
    ['an expression', '{data.rules}', ['index, follow', 'noindex, follow']],
    ['a literal', '"index, follow"', ['noindex, follow', 'noindex, follow']],
  ])("noindex outlasts hydration where the layout's tag is %s", async (_name, content, after) => {
    const project = new Project(toolchain, {
      ...FILES,
      'src/routes/+layout.js':
        "export const prerender = true;\nexport const load = () => ({ rules: 'index, follow' });",
      'src/routes/+layout.svelte': FILES['src/routes/+layout.svelte']
        .replace('{ children }', '{ children, data }')
        .replace('</title>', `$&<meta name="robots" content=${content} />`),
    });
    const { out } = await project.build(BUILD, 'build');
    const built = robotsTags(out['blog/hidden.html']).map(({ content, parent }) => [content, parent]);
    expect(built).toEqual(Array(2).fill(['noindex, follow', 'head']));
    const load = (url) => afterHydration(path.join(project.dir, 'build'), '/', url, 'window.hydrated');
    expect(await load('blog/hidden')).toEqual({ tags: after, problems: [] });
    expect(await load('blog/open')).toEqual({ tags: ['index, follow'], problems: [] });
  });

  test('a folder that is spelled with a dot makes no difference', async () => {
    const project = new Project(toolchain, {
      ...FILES,
      ...kitConfig(toolchain, OPTIONS, { adapterOptions: "{ pages: './build' }" }),
    });
    const { out, codes } = await project.build(BUILD, 'build');
    const marked = Object.keys(out).filter((file) => out[file].includes('crawlmark-trace'));
    expect([tagsOf(out), marked, codes]).toEqual([tagsIn('.html'), [], []]);
  });

  test('follows a Markdown route to the paths that a hook reroutes to it', async () => {
    const { out } = await new Project(toolchain, {
      ...FILES,
      'src/hooks.js': "export const reroute = ({ url }) => url.pathname.replace('/de/probe', '/trial');",
      'src/routes/trials/+page.md': markdown('', '[Deutsch](/de/probe)'),
    }).build(BUILD, 'build');
    expect(tagsOf(out)).toEqual({ ...tagsIn('.html'), 'de/probe.html': TAGS.trial });
  });

  test('reports a post that its route reads as text', async () => {
    const { log, codes } = await new Project(toolchain, {
      ...FILES,
      'src/texts/wip.md': markdown('draft: true'),
      'src/routes/texts/[slug]/+page.js': "export const entries = () => [{ slug: 'wip' }];",
      'src/routes/texts/[slug]/+page.svelte': '<p>Text</p>',
    }).build(BUILD, 'build');
    expect([codes, log]).toEqual([
      ['flag-reaches-no-page'],
      expect.stringContaining("pages: { '/texts/wip': { draft: true } }"),
    ]);
  });

  test('a fallback takes no flags from the home page, and a route that only it renders is blocked', async () => {
    const { 'src/routes/+page.svelte': _home, ...files } = FILES;
    const { out, codes, log } = await new Project(toolchain, {
      ...files,
      ...kitConfig(toolchain, OPTIONS, { adapterOptions: "{ fallback: 'index.html' }" }),
      'src/routes/+page.md': markdown('noindex: true'),
      'src/routes/app/+layout.js': 'export const prerender = false;',
      'src/routes/app/+page.svelte': '<p>App</p>',
      'src/routes/app/print/+page.md': markdown('printerFriendly: true'),
    }).build(BUILD, 'build');
    expect(tagsOf(out)).toEqual(tagsIn('.html'));
    expect(crawler(out['robots.txt']).mayFetch('/app/print')).toBe(false);
    expect(listedPaths(out['sitemap.xml'])).not.toContain('/app');
    expect(codes).toContain('on-demand-untagged');
    expect(log).toContain('src/routes/+page.md');
  });
});
