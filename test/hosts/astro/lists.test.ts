import path from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  astroConfig,
  astroPage,
  astroProject,
  BUILD,
  contentConfig,
  postRoute,
} from '../../support/astro.js';
import { pagefindResults } from '../../support/browser.js';
import { docExample } from '../../support/docs.js';
import { flagged, markdown, page } from '../../support/files.js';
import { feedTitles, SITE } from '../../support/judges.js';
import { eventually, Project } from '../../support/project.js';
import { SEARCH_PAGES } from '../../support/search-pages.js';
import { toolchains } from '../../support/toolchains.js';

const post = (title, yaml = '', text = 'On the kettle.') => markdown(yaml, text).replace('A title', title);
const FILTERED = docExample('docs/lists.md', 'src/pages/rss.xml.js');
const UNFILTERED = FILTERED.replace('.filter(isListed)', '').replace(/import \{ isListed.*/, '');
const OPTIONS = "crawlmark({ aliases: { hidden: 'unlisted' }, flags: { draft: { feeds: true } } })";
const BLOG = {
  'astro.config.mjs': astroConfig({ integrations: `mdx(), ${OPTIONS}` }),
  'src/content.config.ts': contentConfig({ posts: '', notes: "file('src/data/notes.json')" }),
  'src/data/posts/open.md': post('open'),
  'src/data/posts/quiet.md': post('quiet', 'noindex: true'),
  'src/data/posts/draft.md': post('draft', 'draft: true'),
  'src/data/posts/friends.mdx': post('friends', 'unlisted: true'),
  'src/data/posts/aliased.md': post('aliased', 'hidden: yes'),
  'src/data/notes.json':
    '[{ "id": "a", "title": "shown" }, { "id": "b", "title": "kept back", "unlisted": true }]',
  'src/pages/blog/[slug].astro': postRoute('posts'),
  'src/pages/index.astro': astroPage(
    `import { isListed } from 'crawlmark/lists';
const all = [...(await getCollection('posts')), ...(await getCollection('notes'))];`,
    '[{all.filter(isListed).map(({ data }) => data.title).sort().join()}]',
  ),
  'src/pages/all.js': UNFILTERED,
};
const IN_FEEDS = ['draft', 'open', 'quiet'];
const listIn = (html) => /\[(.*?)\]<\/body/.exec(html)?.[1].split(',');

describe.each(toolchains('astro'))('$name', (toolchain) => {
  test("hidden posts leave the feed, the site's own list and a later run of Pagefind", async () => {
    const project = astroProject(toolchain, BLOG);
    const { out, log } = await project.build(BUILD);
    expect([feedTitles(out.all).sort(), listIn(out['index.html'])]).toEqual([
      IN_FEEDS,
      [...IN_FEEDS, 'shown'],
    ]);
    expect(log).toContain('out of the sitemap, feeds and site search');
    await project.build(['pagefind', '--site', 'dist']);
    expect(await pagefindResults(path.join(project.dir, 'dist'), 'kettle')).toEqual([
      '/blog/open/',
      '/blog/quiet/',
    ]);
    expect((await project.run(['crawlmark', 'check', 'dist'])).codes).toEqual([]);
  });

  test('isListed serves an on-demand feed, and a feed without it gets a notice', async () => {
    const onDemand = '\nexport const prerender = false;';
    const project = astroProject(toolchain, {
      ...BLOG,
      'astro.config.mjs': astroConfig({
        imports: "import node from '@astrojs/node';",
        integrations: `mdx(), ${OPTIONS}`,
        rest: "adapter: node({ mode: 'standalone' })",
      }),
      'src/pages/rss.xml.js': FILTERED + onDemand,
      'src/pages/feed.js': UNFILTERED + onDemand,
    });
    const { log } = await project.build(BUILD);
    expect(log.match(/\S+(?=: .*\[list-on-demand\])/g)).toEqual(['src/pages/feed.js']);
    const server = await project.serve(['dist/server/entry.mjs']);
    expect(feedTitles((await server.get('/rss.xml')).text).sort()).toEqual(IN_FEEDS);
    server.stop();
  });

  test('isListed follows an edit in dev', async () => {
    const project = astroProject(toolchain, BLOG);
    const server = await project.serve(['astro', 'dev']);
    const listed = async () => listIn((await server.get('/')).text);
    await eventually(async () => expect(await listed()).toEqual([...IN_FEEDS, 'shown']));
    project.write({
      'src/data/posts/friends.mdx': post('friends'),
      'src/data/posts/open.md': post('open', 'unlisted: true'),
    });
    await eventually(async () => expect(await listed()).toEqual(['draft', 'friends', 'quiet', 'shown']));
    server.stop();
  });

  test.runIf(toolchain.major === 7)('Pagefind leaves out each shape of page', async () => {
    const shapes = Object.values(SEARCH_PAGES).map(([html], index) => [
      `site/${index}.html`,
      flagged('unlisted: true', html),
    ]);
    const open = page('', '<p data-pagefind-body>On the kettle.</p>');
    // One page with data-pagefind-body takes out all that have none.
    for (const isMarked of [true, false]) {
      const project = new Project(toolchain, {
        ...Object.fromEntries(shapes.filter(([, html]) => html.includes('data-pagefind-body') === isMarked)),
        'site/index.html': isMarked ? open : open.replace(' data-pagefind-body', ''),
      });
      const index = ['pagefind', '--site', 'site', '--force-language', 'en'];
      await project.build(index);
      expect((await project.run(['crawlmark', 'apply', 'site', '--site', SITE])).codes).toEqual([
        'search-holds-hidden',
      ]);
      await project.build([...index, '--output-subdir', 'fresh']);
      const fresh = Object.keys(project.read('site/fresh/fragment'));
      expect(fresh).toHaveLength(1);
    }
  });

  test("Starlight's search loses a hidden page, and its full text is told", async () => {
    const hasLlms = toolchain.major === 7;
    const config = `import starlight from '@astrojs/starlight';
import crawlmark from 'crawlmark';
${hasLlms ? "import llms from 'starlight-llms-txt';" : ''}
export default { site: '${SITE}', integrations: [starlight({ title: 'Docs', plugins: [${hasLlms ? 'llms()' : ''}] }), crawlmark()] };`;
    const secret = post(
      'The plan',
      'unlisted: true\ndescription: A note',
      "We launch the **kettle** in March. It's a secret.",
    );
    const project = new Project(toolchain, {
      'astro.config.mjs': config,
      'src/content.config.ts': `import { defineCollection } from 'astro:content';
import { docsLoader } from '@astrojs/starlight/loaders';
import { docsSchema } from '@astrojs/starlight/schema';
export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
      'src/content/docs/index.md': post('Home'),
      'src/content/docs/secret.md': secret,
    });
    const { log, codes } = await project.build(BUILD);
    expect(await pagefindResults(path.join(project.dir, 'dist'), 'kettle')).toEqual(['/']);
    expect(codes).toEqual(hasLlms ? ['llms-holds-hidden', 'llms-holds-hidden'] : []);
    if (!hasLlms) return;
    expect(log).toMatch(/llms-full.txt: This still holds the hidden \/secret\//);

    project.write({ 'src/content/docs/secret.md': undefined, 'src/pages/secret.md': secret });
    expect((await project.build(BUILD)).codes).toEqual([]);
  });
});
