import { beforeAll, describe, expect, test } from 'vitest';
import {
  astroConfig,
  astroPage,
  astroProject,
  BUILD,
  contentConfig,
  postRoute,
} from '../../support/astro.js';
import { reportAt } from '../../support/browser.js';
import { flagged, markdown } from '../../support/files.js';
import { disallowLines, listedPaths, tagOf } from '../../support/judges.js';
import { eventually } from '../../support/project.js';
import { toolchains } from '../../support/toolchains.js';

describe.each(toolchains('astro'))('$name dev', (toolchain) => {
  let project;
  let server;
  const tagAt = async (path) => {
    const { status, text } = await server.get(`/site${path}`);
    expect(status, server.log()).toBe(200);
    return tagOf(text);
  };
  beforeAll(async () => {
    project = astroProject(toolchain, {
      'astro.config.mjs': astroConfig({ integrations: 'mdx(), crawlmark()', rest: "base: '/site'" }),
      'src/content.config.ts': contentConfig({ blog: '' }),
      'src/data/blog/post.md': markdown('noindex: true'),
      'src/pages/blog/[slug].astro': postRoute('blog'),
      'src/pages/index.astro': astroPage(
        "const { Content } = await render(await getEntry('blog', 'post'));",
        '<Content />',
      ),
      'src/pages/trial.mdx': markdown('draftDesign: true'),
      'src/pages/computed.astro': astroPage('export const nofollow = !false;'),
      'public/copied.html': flagged('noindex: true'),
      'public/robots.txt': 'User-agent: *\nDisallow: /own/\n',
    });
    server = await project.serve(['astro', 'dev']);
  });

  test('shows each page with its tag', async () => {
    expect(await tagAt('/')).toBeUndefined();
    expect(await tagAt('/blog/post/')).toBe('noindex');
    expect(await tagAt('/trial/')).toBe('noindex, nofollow');
    expect(await tagAt('/computed/')).toBe('nofollow');
    expect(await tagAt('/copied.html')).toBe('noindex');
    expect((await server.get('/site/copied.html')).text).not.toContain('noindex: true');
  });

  test('answers for robots.txt and the sitemap, and says what it cannot know', async () => {
    for (const base of ['', '/site']) {
      const robots = (await server.get(`${base}/robots.txt`)).text;
      const sitemap = (await server.get(`${base}/sitemap.xml`)).text;
      expect(disallowLines(robots)).toEqual(['/site/trial/', '/own/']);
      expect(listedPaths(sitemap)).toEqual(['/site/', '/site/computed/']);
      for (const text of [robots, sitemap]) expect(text).toContain('known only to a build');
    }
  });

  test('follows edits', async () => {
    project.write({ 'src/data/blog/post.md': markdown('nofollow: true'), 'src/pages/trial.mdx': markdown() });
    await eventually(async () =>
      expect([await tagAt('/blog/post/'), await tagAt('/trial/')]).toEqual(['nofollow', undefined]),
    );
    project.write({
      'src/pages/computed.astro': astroPage(),
      'src/pages/new.md': markdown('oldDesign: true'),
    });
    await eventually(async () =>
      expect([await tagAt('/computed/'), await tagAt('/new/')]).toEqual([undefined, 'noindex']),
    );
  });

  test('reports a bad flag and keeps serving', async () => {
    project.write({ 'src/pages/trial.mdx': markdown('noindex: perhaps') });
    await eventually(async () => {
      await tagAt('/trial/');
      expect(server.log()).toContain('src/pages/trial.mdx:3: noindex is "perhaps"');
    });
    expect((await reportAt(`${server.origin}/_crawlmark`)).warnings).toContain('noindex is "perhaps"');
    server.stop();
  });

  const BLOG = {
    'src/content.config.ts': contentConfig({ blog: '' }),
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`src/data/blog/${name}.md`, markdown()])),
    'src/data/blog/trial.md': markdown('draftDesign: true'),
    'src/pages/blog/[slug].astro': postRoute(
      'blog',
      "Astro.locals.crawlmark = { noindex: Astro.params.slug === 'c' };",
    ),
    'src/pages/print/[slug].astro': postRoute('blog', 'export const printerFriendly = true;'),
    'src/pages/index.astro': astroPage(),
    'src/pages/one.md': markdown(),
    'src/pages/two.md': markdown(),
  };
  const siteFiles = async () => [
    disallowLines((await server.get('/robots.txt')).text),
    listedPaths((await server.get('/sitemap.xml')).text),
  ];

  test("before any build, has each route's flags and the pages visited, and outlives two deletions at once", async () => {
    project = astroProject(toolchain, BLOG);
    server = await project.serve(['astro', 'dev']);
    expect(await siteFiles()).toEqual([['/print/'], ['/', '/one/', '/two/']]);
    expect((await reportAt(`${server.origin}/_crawlmark`)).warnings).toMatch(/page-not-seen.*trial.md/);
    const { explanation } = JSON.parse((await server.get('/_crawlmark/page.json?path=/print/b/')).text);
    expect([explanation.index.yes, explanation.flags[0].flag]).toEqual([false, 'printerFriendly']);
    for (const path of ['blog/a', 'blog/c/', 'blog/trial/', 'blog/none/', 'print/a/'])
      await server.get(`/${path}`);
    expect(await siteFiles()).toEqual([
      ['/blog/trial/', '/print/'],
      ['/', '/blog/a/', '/one/', '/two/'],
    ]);

    project.write({ 'src/pages/one.md': undefined, 'src/pages/two.md': undefined });
    await eventually(async () => expect((await siteFiles())[1]).toEqual(['/', '/blog/a/']));
    project.write({ 'src/data/blog/b.md': markdown('', 'Edited.') });
    await eventually(async () => expect((await server.get('/blog/b/')).text).toContain('Edited.'));
    expect([(await server.get('/blog/a/')).status, server.log().includes('Required')]).toEqual([200, false]);
    server.stop();
  });

  test('after a build, has its pages with their flags as they are now', async () => {
    project = astroProject(toolchain, BLOG);
    const { out } = await project.build(BUILD);
    server = await project.serve(['astro', 'dev']);
    expect(await siteFiles()).toEqual([disallowLines(out['robots.txt']), listedPaths(out['sitemap.xml'])]);

    project.write({
      'src/data/blog/a.md': undefined,
      'src/data/blog/trial.md': markdown(),
      'src/data/blog/b.md': markdown('unlisted: true'),
    });
    await eventually(async () =>
      expect(await siteFiles()).toEqual([['/print/'], ['/', '/blog/trial/', '/one/', '/two/']]),
    );
    const { rows, warnings, problems } = await reportAt(`${server.origin}/_crawlmark`);
    expect([rows.filter((row) => row.startsWith('/blog/')), warnings, problems]).toEqual([
      ['/blog/b/ Hidden unlisted', '/blog/c/ Hidden noindex', '/blog/trial/ Listed'],
      'No mistakes found.',
      [],
    ]);

    project.write({ 'src/data/blog/trial.md': markdown('slug: renamed') });
    await eventually(async () => {
      expect((await server.get('/blog/renamed/')).status, server.log()).toBe(200);
      expect((await siteFiles())[1]).toEqual(['/', '/blog/renamed/', '/one/', '/two/']);
    });
    server.stop();
  });
});
