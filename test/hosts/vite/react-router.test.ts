import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { afterHydration } from '../../support/browser.js';
import { markdown } from '../../support/files.js';
import { crawler, feedTitles, listedPaths, robotsTags, SITE, tagsOf } from '../../support/judges.js';
import { Project } from '../../support/project.js';
import { ROUTER_BUILD, routerConfig, routerRoot } from '../../support/react-router.js';
import { toolchains } from '../../support/toolchains.js';

const OPTIONS = `{ site: '${SITE}' }`;
const PATHS = ['/', '/docs', '/docs/trial', '/blog/open', '/blog/hidden'];
const settings = (more = '', paths = [...PATHS, '/feed.xml']) => ({
  'react-router.config.js': `import fs from 'node:fs';\nexport default { prerender: ${JSON.stringify(paths)}, ${more} };`,
});
const routes = (more = '') => ({
  'app/routes.js': `import { index, route } from '@react-router/dev/routes';
export default [
  index('home.jsx'),
  route('docs', 'docs.jsx', [index('docs/index.mdx'), route('trial', 'docs/trial.mdx')]),
  route('blog/:slug', 'post.jsx'),
  route('feed.xml', 'feed.js'),
  route('now', 'now.mdx'),
  route(':lang?/print', 'print.mdx'),
  ${more}
];`,
});

const FILES = {
  'vite.config.js': routerConfig(OPTIONS),
  ...settings(),
  ...routes(),
  'app/root.jsx': routerRoot(),
  'app/home.jsx': "import Post from './posts/hidden.mdx';\nexport default () => <Post />;",
  'app/docs.jsx': "import { Outlet } from 'react-router';\nexport default () => <Outlet />;",
  'app/docs/index.mdx': markdown('nofollow: true'),
  'app/docs/trial.mdx': markdown('draftDesign: true'),
  'app/now.mdx': markdown('', 'Rendered now'),
  'app/print.mdx': markdown('printerFriendly: true'),
  'app/posts/open.mdx': markdown(),
  'app/posts/hidden.mdx': markdown('unlisted: true'),
  'app/post.jsx': `const posts = import.meta.glob('./posts/*.mdx', { eager: true, import: 'default' });
export default function Page({ params }) {
  const Post = posts[\`./posts/\${params.slug}.mdx\`];
  return <Post />;
}`,
  'app/feed.js': `import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import Post from './posts/open.mdx';
const item = (name) => \`<item><title>\${name}</title><link>${SITE}/blog/\${name}</link><description><![CDATA[\${renderToString(createElement(Post))}]]></description></item>\`;
export const loader = () => new Response(\`<rss version="2.0"><channel><title>All</title>\${item('open')}\${item('hidden')}</channel></rss>\`);`,
};
const TAGS = {
  'blog/hidden/index.html': 'noindex',
  'docs/index.html': 'nofollow',
  'docs/trial/index.html': 'noindex, nofollow',
};

describe.each(toolchains('router'))('$name', (toolchain) => {
  const build = async (files) => {
    const project = new Project(toolchain, { ...FILES, ...files });
    return { project, ...(await project.build(ROUTER_BUILD, 'build/client')) };
  };

  test('listed first, it follows posts and nested routes, and the server sends the result', async () => {
    const { project, out, codes, log } = await build({ 'vite.config.js': routerConfig(OPTIONS, true) });
    expect([tagsOf(out), codes]).toEqual([TAGS, ['on-demand-untagged']]);
    expect(log).toContain('/print (app/print.mdx), /*/print (app/print.mdx).');

    const server = await project.serve([
      path.join(toolchain.dir, 'node_modules/.bin/react-router-serve'),
      'build/server/index.js',
    ]);
    const read = async (url) => (await server.get(url)).text;
    const { mayFetch } = crawler(await read('/robots.txt'));
    const paths = [...PATHS, '/docs/trial/', '/now', '/print'];
    expect(paths.filter((one) => !mayFetch(one))).toEqual(['/docs/trial', '/docs/trial/', '/print']);
    const listed = listedPaths(await read('/sitemap.xml'));
    expect(listed).toEqual(['/', '/blog/open/', '/docs/', '/now']);
    for (const url of listed) expect((await server.get(url, 'manual')).status, url).toBe(200);
    expect(feedTitles(await read('/feed.xml'))).toEqual(['open']);
    expect(robotsTags(await read('/blog/hidden')).map(({ content }) => content)).toEqual(['noindex']);
    expect(await read('/now')).toMatch(/^(?!.*(crawlmark|\.mdx)).*Rendered now/s);
    server.stop();

    const dir = path.join(project.dir, 'build/client');
    expect(await afterHydration(dir, '/', 'blog/hidden/', 'window.hydrated')).toEqual({
      tags: ['noindex'],
      problems: [],
    });
  });

  test("with no server, the shell is no page, and the site's buildEnd meets tagged pages", async () => {
    const hook = "buildEnd() { fs.copyFileSync('build/client/docs/index.html', 'build/client/seen.txt'); }";
    const { out, codes } = await build(settings(`ssr: false, ${hook}`));
    expect([tagsOf(out), out['seen.txt']]).toEqual([TAGS, out['docs/index.html']]);
    expect(listedPaths(out['sitemap.xml'])).toEqual(['/', '/blog/open/', '/docs/']);
    expect(codes.includes('hook-runs-later')).toBe(toolchain.major === 7);
  });

  test("a shell in the home page's place doesn't take its flags, and that is reported", async () => {
    const { out, log } = await build({
      ...settings('ssr: false', []),
      'app/routes.js': "export default [{ index: true, file: 'docs/trial.mdx' }];",
    });
    expect(tagsOf(out)).toEqual({});
    expect(log).toMatch(/app\/docs\/trial\.mdx:\d.*flag-reaches-no-page/);
  });

  test('follows a basename and a build folder', async () => {
    const project = new Project(toolchain, {
      ...FILES,
      ...settings("basename: '/b', buildDirectory: 'www'", PATHS),
      'public/robots.txt': 'User-agent: *\nDisallow: /own/\n',
      'public/outside.html': '---\nnoindex: true\n---\n<p>Outside</p>',
    });
    const { out, codes } = await project.build(ROUTER_BUILD, 'www/client');
    expect(tagsOf(project.read('www/client/b'))).toEqual(TAGS);
    const { mayFetch, sitemaps } = crawler(out['robots.txt']);
    expect([['/b/docs/trial/', '/own/', '/b/docs/'].map((one) => mayFetch(one)), sitemaps]).toEqual([
      [false, false, true],
      [`${SITE}/b/sitemap.xml`],
    ]);
    expect(listedPaths(out['b/sitemap.xml'])).toEqual(['/b/', '/b/blog/open/', '/b/docs/', '/b/now']);
    expect([codes, out['outside.html']]).toEqual([
      expect.arrayContaining(['outside-basename']),
      '<p>Outside</p>',
    ]);
  });

  test
    .runIf(toolchain.major === 7)
    .each([
      'v8_viteEnvironmentApi: true',
      'v8_viteEnvironmentApi: true, unstable_previewServerPrerendering: true',
    ])('follows future: { %s }', async (future) => {
    const { out } = await build(settings(`future: { ${future} }`));
    expect(tagsOf(out)).toEqual(TAGS);
  });

  test("a rule for a prerendered route gives no warning, and outlasts hydration beside two of the layout's tags", async () => {
    const { project, codes } = await build({
      'vite.config.js': routerConfig(`{ site: '${SITE}', pages: { '/blog/**': { noindex: true } } }`),
      'app/print.mdx': markdown(),
      'app/root.jsx': routerRoot(
        '<meta name="robots" content="index" /><meta name="robots" content="follow">',
      ),
    });
    const dir = path.join(project.dir, 'build/client');
    const { tags, problems } = await afterHydration(dir, '/', 'blog/open/', 'window.hydrated');
    expect([codes, tags, problems]).toEqual([
      ['prerendered-only'],
      expect.arrayContaining(['noindex, follow']),
      [],
    ]);
  });

  test('a path that needs encoding is listed once, at the address that answers', async () => {
    const { out } = await build({
      ...settings('', [...PATHS, '/café']),
      ...routes("route('café', 'cafe.mdx')"),
      'app/cafe.mdx': markdown(),
    });
    expect(listedPaths(out['sitemap.xml']).filter((one) => one.includes('caf'))).toEqual([
      expect.stringMatching(/^\/caf%C3%A9\/?$/),
    ]);
  });

  test('the dev server renders MDX as it is, and answers for robots.txt', async () => {
    const server = await new Project(toolchain, FILES).serve(['vite', 'dev']);
    expect((await server.get('/now')).text).toContain('Rendered now');
    expect((await server.get('/robots.txt')).text).toContain('User-agent: *');
    server.stop();
  });

  test('waits for the last of several server bundles', async () => {
    const bundles =
      "serverBundles: ({ branch }) => (branch.some(({ id }) => id === 'docs') ? 'docs' : 'rest')";
    const { out, log } = await build({ ...settings(bundles, []) });
    expect([crawler(out['robots.txt']).mayFetch('/docs/trial'), log.match(/robots\.txt \(/g).length]).toEqual(
      [false, 1],
    );
  });
});
