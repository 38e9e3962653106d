// What published themes do with their entries.
import { beforeAll, describe, expect, test } from 'vitest';
import {
  astroConfig,
  astroPage,
  astroProject,
  BUILD,
  contentConfig,
  entryRoute,
  postRoute,
} from '../../support/astro.js';
import { markdown } from '../../support/files.js';
import { disallowLines, listedPaths, tagsOf } from '../../support/judges.js';
import { toolchains } from '../../support/toolchains.js';

const HIDDEN = markdown('noindex: true');
const byProps = '{ params: { slug: entry.id }, props: { entry } }';
const showAll = (list) => [
  `const bodies = await Promise.all(${list}.map(render));`,
  '{bodies.map(({ Content }) => <Content />)}',
];

// Skips entries that it has seen, as loaders for a CMS do.
const CACHING_LOADER = `{ name: 'cms', async load({ store, parseData }) {
  for (const [id, data] of Object.entries({ open: { title: 'A' }, hidden: { title: 'B', noindex: true } })) {
    if (!store.has(id)) store.set({ id, data: await parseData({ id, data }) });
  }
} }`;

const FILES = {
  'astro.config.mjs': astroConfig({ integrations: 'crawlmark(), mdx()', rest: 'build: { concurrency: 4 }' }),
  'src/content.config.ts': contentConfig({
    blog: '',
    spread: '',
    fetched: '',
    wrapped: '',
    tags: '',
    pages: '',
    json: '',
    short: '',
    outside: "glob({ pattern: '*.md', base: './content' })",
    listed: "file('src/data/listed.yaml')",
    inline: "() => [{ id: 'open', title: 'A' }, { id: 'hidden', title: 'B', noindex: 'yes' }]",
    cms: CACHING_LOADER,
  }),

  // Nested ids, each with its neighbours in props.
  'src/data/blog/a.md': HIDDEN,
  'src/data/blog/a/b.md': markdown(),
  'src/data/blog/b.mdx': HIDDEN,
  'src/data/blog/file-name.md': markdown('slug: own-slug\nnoindex: true'),
  'src/data/blog/home.md': HIDDEN,
  'src/pages/blog/[...slug].astro': entryRoute(
    'blog',
    '{ params: { slug: entry.id }, props: { previous: all[index - 1], entry, next: all[index + 1], all } }',
    "const { Content } = await render(Astro.props.entry);\nconst Banner = (await render(await getEntry('pages', 'banner'))).Content;",
    '<Banner /><Content />',
  ),
  // Whole posts on the home page and on paginated lists, one to a page.
  'src/pages/index.astro': astroPage(
    "const { Content } = await render(await getEntry('blog', 'home'));",
    '<Content />',
  ),
  'src/pages/list/[page].astro': astroPage(
    `export const getStaticPaths = async ({ paginate }) => paginate(await getCollection('blog'), { pageSize: 1 });\n${showAll('Astro.props.page.data')[0]}`,
    showAll('')[1],
  ),
  // A tag is an entry itself, and one tag is named like a post.
  'src/data/tags/a.md': markdown(),
  'src/data/tags/secret.md': HIDDEN,
  'src/pages/tags/[tag]/[...page].astro': astroPage(
    `export async function getStaticPaths({ paginate }) {
  const posts = (await getCollection('blog')).filter(({ id }) => id === 'a' || id === 'b');
  return (await getCollection('tags')).flatMap((tag) => paginate(posts, { params: { tag: tag.id }, props: { tag }, pageSize: 1 }));
}
const Intro = (await render(Astro.props.tag)).Content;
${showAll('Astro.props.page.data')[0]}`,
    `<Intro />${showAll('')[1]}`,
  ),

  'src/data/spread/open.md': markdown(),
  'src/data/spread/hidden.mdx': HIDDEN,
  'src/pages/spread/[slug].astro': entryRoute('spread', '{ params: { slug: entry.id }, props: entry }'),

  'src/data/fetched/open.md': markdown(),
  'src/data/fetched/hidden.md': HIDDEN,
  'src/Body.astro':
    "---\nimport { getEntry, render } from 'astro:content';\nconst { Content } = await render(await getEntry('fetched', Astro.params.slug));\n---\n<Content />",
  'src/pages/fetched/[slug].astro': entryRoute(
    'fetched',
    '{ params: { slug: entry.id } }',
    "import Body from '/src/Body.astro';",
    '<Body />',
  ),

  // The theme's own post objects, at slugs of its own making.
  'src/data/wrapped/one.md': markdown(),
  'src/data/wrapped/two.md': markdown('draftDesign: true'),
  'src/pages/wrapped/[slug].astro': entryRoute(
    'wrapped',
    "{ params: { slug: entry.id + '-2026' }, props: { post: { title: entry.data.title, Content: (await render(entry)).Content } } }",
    'const { Content } = Astro.props.post;',
    '<Content />',
  ),
  'src/pages/wrapped/two-2026/unrelated.astro': astroPage(),

  'src/data/pages/banner.md': markdown(),
  'src/data/pages/about.md': HIDDEN,
  'src/data/pages/unused.md': HIDDEN,
  'src/data/pages/unbuilt-draft.md': markdown('draft: true'),
  'src/pages/about.astro': astroPage(
    "const { Content } = await render(await getEntry('pages', 'about'));",
    '<Content />',
  ),

  'src/data/json/open.json': '{ "title": "A" }',
  'src/data/json/hidden.json': '{ "title": "B", "noindex": true }',
  'src/data/listed.yaml': '- { id: open, title: A }\n- { id: hidden, title: B, noindex: true }',
  'content/open.md': markdown(),
  'content/hidden.md': HIDDEN,
  ...Object.fromEntries(
    ['json', 'listed', 'inline', 'cms', 'outside'].map((name) => [
      `src/pages/${name}/[slug].astro`,
      entryRoute(name, byProps),
    ]),
  ),

  // A flagged category in the props of its posts, and a tag page that features the post of its own name.
  'src/pages/in/[tag]/[slug].astro': entryRoute(
    'fetched',
    "{ params: { tag: 'secret', slug: entry.id }, props: { entry, tag: await getEntry('tags', 'secret') } }",
    'const { Content } = await render(Astro.props.entry);',
    '<Content />',
  ),
  'src/pages/topics/[slug].astro': entryRoute(
    'fetched',
    '{ params: { slug: entry.id }, props: { all, featured: entry } }',
  ),

  // Slugs without the entry's folder and date.
  'src/data/short/en/2026-01-02-quiet.md': markdown('unlisted: true'),
  'src/pages/short/[slug].astro': postRoute('short').replace('slug: entry.id', 'slug: entry.id.slice(14)'),

  'src/pages/none/[id].astro': astroPage(
    'export const getStaticPaths = () => [];\nexport const oldDesign = true;',
  ),

  // Not pages, and not ours to refuse.
  'src/templates/post.md': '---\nnoindex: {{noindex}}\n---',

  // No collection at all.
  'src/notes/open.md': markdown(),
  'src/notes/hidden.md': HIDDEN,
  'src/pages/notes/[slug].astro': astroPage(
    `export function getStaticPaths() {
  const notes = Object.entries(import.meta.glob('/src/notes/*.md', { eager: true }));
  return notes.map(([file, note]) => ({ params: { slug: file.slice(11, -3) }, props: { note } }));
}
const { Content } = Astro.props.note;`,
    '<Content />',
  ),
};

const TAGGED = [
  'about',
  'blog/a',
  'blog/b',
  'blog/home',
  'blog/own-slug',
  ...['cms', 'fetched', 'inline', 'json', 'listed', 'notes', 'outside', 'spread'].map(
    (name) => `${name}/hidden`,
  ),
  'in/secret/hidden',
  'short/quiet',
  'tags/secret/2',
  'tags/secret',
  'wrapped/two-2026',
];
const taggedIn = (out) => Object.keys(tagsOf(out)).map((file) => file.replace('/index.html', ''));

describe.each(toolchains('astro'))('$name', (toolchain) => {
  describe('a site with the habits of many themes', () => {
    let project;
    let first;
    beforeAll(async () => {
      project = astroProject(toolchain, FILES);
      first = await project.build(BUILD);
    });

    test("gives each entry's flags to its own pages alone", () => {
      expect(taggedIn(first.out).sort()).toEqual([...TAGGED].sort());
      expect(listedPaths(first.out['sitemap.xml'])).toEqual(
        expect.arrayContaining(['/', '/blog/a/b/', '/list/1/', '/tags/a/']),
      );
    });

    test('blocks a post, and not the unrelated pages below it', () => {
      expect(disallowLines(first.out['robots.txt'])).toEqual([
        '/wrapped/two-2026/$',
        '/wrapped/two-2026/?',
        '/wrapped/two-2026/index.html',
      ]);
    });

    test('warns of a flagged entry that no page shows, but not of a draft', () => {
      expect(first.codes.sort()).toEqual(['flag-reaches-no-page', 'flag-reaches-no-page', 'flag-value']);
      expect(first.log).not.toContain('[ERROR]');
      expect(first.log).toContain('src/data/pages/unused.md:3: noindex reaches no page');
    });

    test("gives the same from Astro's cache, but for the flags that changed", async () => {
      project.write({
        'src/data/spread/hidden.mdx': markdown(),
        'src/data/json/open.json': '{ "title": "A", "noindex": true }',
      });
      const { out } = await project.build(BUILD);
      expect(taggedIn(out).sort()).toEqual(
        [...TAGGED.filter((name) => name !== 'spread/hidden'), 'json/open'].sort(),
      );
      const changed = Object.keys(out).filter((file) => out[file] !== first.out[file]);
      expect(changed).toEqual(['json/open/index.html', 'sitemap.xml', 'spread/hidden/index.html']);
    });
  });

  describe('a flag that no page can take', () => {
    const banner = (script) =>
      astroPage(
        `${script}\nconst { Content } = await render(await getEntry('bits', 'banner'));`,
        '<Content />',
      );
    const files = {
      'src/content.config.ts': contentConfig({ bits: '', blog: '' }),
      'src/data/bits/banner.md': HIDDEN,
      'src/data/blog/post.md': markdown('printerFriendly: true'),
      'src/pages/blog/[slug].astro': postRoute('blog'),
      'src/pages/print/[slug].astro': postRoute('blog'),
      'src/pages/contact.astro': banner(''),
      'src/pages/shop.astro': banner(''),
    };

    test('stops the build, until each page settles it', async () => {
      const project = astroProject(toolchain, files);
      const { status, log, codes } = await project.run(BUILD);
      expect([status, codes]).toEqual([1, ['print-flag-on-entry', 'entry-owns-no-page']]);
      expect(log).toContain(
        "src/data/bits/banner.md:3: noindex can't be placed: this entry is shown on /contact/, /shop/",
      );
      expect(log).toContain("pages: { '/contact/': { noindex: true } }");

      project.write({
        'astro.config.mjs': astroConfig({
          integrations: "crawlmark({ pages: { '/contact/': { noindex: true } } })",
        }),
        'src/pages/shop.astro': banner('export const noindex = false;'),
        'src/data/blog/post.md': markdown(),
      });
      expect(taggedIn((await project.build(BUILD)).out)).toEqual(['contact']);
    });
  });

  test('a flag that a page reads out of our sight is reported, whatever else is on demand', async () => {
    const { log, codes } = await astroProject(toolchain, {
      'astro.config.mjs': astroConfig({
        imports: "import node from '@astrojs/node';",
        rest: "adapter: node({ mode: 'standalone' })",
      }),
      'src/content.config.ts': contentConfig({ team: '' }),
      'src/data/team/hidden.md': markdown('draft: true'),
      'src/pages/team/[slug].astro': entryRoute(
        'team',
        '{ params: { slug: entry.id } }',
        "await getEntry('team', Astro.params.slug);",
      ),
      'src/pages/shop/[id].astro': astroPage('export const prerender = false;'),
    }).build(BUILD);
    expect([codes, log]).toEqual([
      ['flag-reaches-no-page'],
      expect.stringContaining("pages: { '/team/hidden/': { draft: true } }"),
    ]);
  });

  test.runIf(toolchain.major === 5).each(['', 'legacy: { collections: true }'])(
    'legacy collections (%s)',
    async (rest) => {
      const { out, codes } = await astroProject(toolchain, {
        'astro.config.mjs': astroConfig({ integrations: 'mdx(), crawlmark()', rest }),
        'src/content/config.ts': `import { defineCollection, z } from 'astro:content';
const schema = z.object({ title: z.string() });
export const collections = { blog: defineCollection({ type: 'content', schema }), team: defineCollection({ type: 'data', schema }) };`,
        'src/content/blog/open.md': markdown(),
        'src/content/blog/First Post/index.md': HIDDEN,
        'src/content/blog/second.mdx': markdown('slug: renamed\nnoindex: true'),
        'src/content/team/hidden.json': '{ "title": "A", "noindex": true }',
        'src/pages/team/[slug].astro': entryRoute('team', byProps),
        'src/pages/blog/[...slug].astro': entryRoute(
          'blog',
          '{ params: { slug: entry.slug } }',
          "const { Content } = await (await getEntry('blog', Astro.params.slug)).render();",
          '<Content />',
        ),
      }).build(BUILD);
      expect([taggedIn(out), codes]).toEqual([['blog/first-post', 'blog/renamed', 'team/hidden'], []]);
    },
  );
});
