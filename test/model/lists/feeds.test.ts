import { gunzipSync, gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { Feed } from 'feed';
import { describe, expect, test } from 'vitest';
import { flagged, makeFolder, page, readFiles } from '../../support/files.js';
import { seeded } from '../../support/generated-sites.js';
import { feedTitles, SITE } from '../../support/judges.js';
import { applyTo, build, placed } from '../../support/pipeline.js';

const PAGES = {
  'index.html': page(),
  'open/index.html': page(),
  'secret/index.html': flagged('unlisted: true'),
};
const [OPEN, SECRET] = [`${SITE}/open/`, `${SITE}/secret/`];

const rss = (...items) =>
  `<?xml version="1.0"?>\n<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"><channel><title>All</title><link>${SITE}/</link>${items.map((item) => `\n  <item>${item}</item>`).join('')}\n</channel></rss>\n`;
const atom = (...entries) =>
  `<feed xmlns="http://www.w3.org/2005/Atom"><title>All</title>${entries.map((entry) => `\n<entry>${entry}</entry>`).join('')}\n</feed>`;
const link = (url) => `<link>${url}</link>`;

async function outcome(feed, options = {}, files = {}, built = {}) {
  const { out, codes } = await build({ ...PAGES, 'feed.xml': feed, ...files }, options, built);
  return [out['feed.xml'], codes];
}

describe('generated feeds', () => {
  const FLAGS = {
    '': false,
    noindex: false,
    oldDesign: false,
    unlisted: true,
    draft: true,
    draftDesign: true,
    printerFriendly: true,
  };
  const post = fc.record({
    name: fc.constantFrom('post', 'café', 'a b', 'q&a', '日本', 'v1.2', 'voilà'),
    flag: fc.constantFrom(...Object.keys(FLAGS)),
    ending: fc.constantFrom('/', '', '/index.html', '/?utm_source=rss&x=1', '/#top'),
    text: fc.constantFrom(
      'Plain',
      '</item></entry>',
      '"},{"url":"x"}]',
      'Ünï ✓',
      `<a href="${SITE}/post-0/">it</a>`,
    ),
  });
  const site = fc.record({
    posts: fc.array(post, { maxLength: 7 }),
    format: fc.constantFrom('rss2', 'atom1', 'json1'),
    file: fc.constantFrom('rss.xml', 'feed', 'tags/a/index.xml', 'x.json', 'feed/index.html'),
    save: fc.constantFrom(
      (text) => text,
      (text) => text.replaceAll('\n', '\r\n'),
      (text) => `\uFEFF${text}`,
      (text) => text.replace(/\n\s*/g, ''),
    ),
  });
  const write = (posts, format) => {
    const date = new Date(0);
    const feed = new Feed({
      title: 'All',
      id: `${SITE}/`,
      link: `${SITE}/`,
      description: 'All',
      updated: date,
    });
    for (const { path, ending, text } of posts)
      feed.addItem({
        title: path,
        id: `tag:${encodeURIComponent(path)}`,
        link: `${SITE}/${path}${ending}`,
        content: text,
        date,
      });
    return feed[format]();
  };

  test("exactly the hidden pages' items go, every other byte stays, and a second run changes nothing", () =>
    fc.assert(
      fc.asyncProperty(site, async ({ posts: given, format, file, save }) => {
        const posts = given.map((one, index) => ({ ...one, path: `${one.name}-${index}` }));
        const pages = posts.map(({ path, flag }) => [
          `${path}/index.html`,
          flag ? flagged(`${flag}: true`) : page(),
        ]);
        const files = { 'index.html': page(), ...Object.fromEntries(pages) };
        const { out, codes } = await build({ ...files, [file]: save(write(posts, format)) });
        const kept = posts.filter(({ flag }) => !FLAGS[flag]);
        expect([feedTitles(out[file]), codes]).toEqual([kept.map(({ path }) => path), []]);
        if (kept.length > 0) expect(out[file]).toBe(save(write(kept, format)));
        expect((await build({ ...files, [file]: out[file] })).out[file]).toBe(out[file]);
      }),
      seeded(150),
    ));
});

describe('an RSS item', () => {
  test.each([
    link(SECRET),
    link('\n /secret \n'),
    link('secret/index.html'),
    link('<![CDATA[http://www.example.com/secret.html]]>'),
    link(`${SITE}/s&#101;cret/?a=1&amp;b=2/`),
    `<guid>${SECRET}</guid>`,
    `${link('https://elsewhere.example/story')}<guid isPermaLink="true">${SECRET}</guid>`,
    `${link(SECRET)}<guid>${SITE}/?p=12</guid>`,
    `${link(SECRET)}<guid>open</guid>`,
    `${link(SECRET)}<guid isPermaLink="false">${OPEN}</guid>`,
    `<atom:link href="${OPEN}"/>${link(SECRET)}`,
  ])('goes: %s', async (item) => {
    expect(await outcome(rss(link(OPEN), item))).toEqual([rss(link(OPEN)), []]);
  });

  test.each([
    link('https://elsewhere.example/secret/'),
    `${link(SECRET)}<guid>${OPEN}</guid>`,
    `${link(OPEN)}<guid isPermaLink="false">${SECRET}</guid>`,
    `${link(OPEN)}<comments>${SECRET}</comments><source url="${SECRET}">A</source>`,
    `<title>No link</title><description>${link(SECRET)}</description>`,
    `<description><![CDATA[<item>${link(SECRET)}</item>]]></description>${link(OPEN)}`,
    `<!-- ${link(SECRET)} -->${link(OPEN)}`,
  ])('stays: %s', async (item) => {
    const feed = rss(link(`${SITE}/`), item);
    expect(await outcome(feed)).toEqual([feed, []]);
  });

  test('in RSS 1.0 goes with its entry in the channel', async () => {
    const rdf = (
      ...urls
    ) => `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">
<channel rdf:about="${SITE}/"><items><rdf:Seq>${urls.map((url) => `\n<rdf:li rdf:resource="${url}"/>`).join('')}</rdf:Seq></items></channel>${urls.map((url) => `\n<item rdf:about="${url}">${link(url)}</item>`).join('')}</rdf:RDF>`;
    expect(await outcome(rdf(SECRET, OPEN))).toEqual([rdf(OPEN), []]);
  });

  test('goes although its guid is an old address, and is told if its link is one', async () => {
    const files = { 'old/index.html': page('<meta http-equiv="refresh" content="0;url=/secret/">') };
    expect(await outcome(rss(`${link(SECRET)}<guid>${SITE}/old/</guid>`), {}, files)).toEqual([rss(), []]);
    expect((await outcome(rss(link('/old/')), {}, files))[1]).toEqual(['feed-holds-hidden']);
  });

  test('goes below a doctype that declares entities', async () => {
    const declared = (feed) => feed.replace('<rss', '<!DOCTYPE rss [<!ENTITY nbsp "&#160;">]>\n<rss');
    expect(await outcome(declared(rss(link(SECRET))))).toEqual([declared(rss()), []]);
  });

  test('with a character reference past ASCII names its page', async () => {
    const files = { 'é日/index.html': flagged('draft: true') };
    expect(await outcome(rss(link('/&#233;&#x65E5;/')), {}, files)).toEqual([rss(), []]);
  });
});

test('an Atom entry goes by its alternate link, below each xml:base, and by no other link', async () => {
  const others = [
    `<link rel="related" href="${SECRET}"/><link rel="via" href="${SECRET}"/><link href="${OPEN}"/><id>${SECRET}</id>`,
    `<link hreflang="fr" href="${SECRET}"/><link rel="alternate" href="/"/><source><link href="${SECRET}"/></source>`,
  ];
  const own = [
    `<link rel="self" href="${OPEN}"/><link href="${SECRET}"/>`,
    '<link xml:base="/secret/x" href="./"></link>',
  ];
  expect(await outcome(atom(own[0], ...others, own[1]))).toEqual([atom(...others), []]);
});

test('a JSON Feed is known wherever its version stands, and other JSON is left alone', async () => {
  const json = (...items) =>
    JSON.stringify({ items, version: 'https://jsonfeed.org/version/1.1' }).replaceAll('/', '\\/');
  const linking = { id: 1, url: OPEN, external_url: SECRET };
  expect(await outcome(json({ id: 2, url: SECRET }, linking, null))).toEqual([json(linking, null), []]);
  const other = JSON.stringify({ items: [{ url: SECRET }] });
  expect(await outcome(other)).toEqual([other, []]);
});

describe('what is in doubt stays, with a warning', () => {
  const episode = (id) => `${link(SECRET)}<guid isPermaLink="false">${id}</guid>`;
  test.each([
    ['episodes with one link', rss(episode(1), episode(2))],
    ["an episode beside the page's own item", rss(episode(1), `${link(SECRET)}<guid>${SECRET}</guid>`)],
    [
      'episodes at parts of one page',
      rss(...[1, 2].map((n) => `${link(`${SECRET}#${n}`)}<enclosure url="/${n}.mp3" type="audio/mpeg"/>`)),
    ],
    ['a feed that is cut short', rss(link(SECRET)).slice(0, -12)],
    ['HTML that is not escaped', rss(`${link(SECRET)}<description>a<br>b</description>`)],
    [
      'JSON with a stray comma',
      `{"version":"https://jsonfeed.org/version/1","items":[{"url":"${SECRET}"},]}`,
    ],
    ['an id alone', atom(`<id>${SECRET}</id>`)],
    [
      'a feed made for another origin',
      rss(link(OPEN), link(SECRET)).replaceAll(SITE, 'http://localhost:1313'),
    ],
  ])('%s', async (_name, feed) => {
    expect(await outcome(feed)).toEqual([feed, ['feed-holds-hidden']]);
  });

  test('UTF-16', async () => {
    const feed = Buffer.from(`\uFEFF${rss(link(SECRET))}`, 'utf16le');
    const { bytes, codes } = await build({ ...PAGES, 'feed.xml': feed });
    expect([bytes('feed.xml'), codes]).toEqual([feed, ['feed-holds-hidden']]);
  });

  test('a link without the base', async () => {
    const feed = rss(link(SECRET));
    const [after, codes] = await outcome(feed, { site: `${SITE}/docs/` });
    expect([after, codes]).toEqual([feed, expect.arrayContaining(['feed-holds-hidden', 'item-lacks-base'])]);
  });

  test('but a broken feed with no hidden page gets none', async () => {
    expect((await outcome(rss(link(OPEN)).slice(0, -12)))[1]).toEqual([]);
  });
});

test('an item with no page is told once, unless a redirect or a route answers there', async () => {
  const feed = rss(link(OPEN), link(`${SITE}/unbuilt/`));
  const { diagnostics } = await build({ ...PAGES, 'a.xml': feed, 'b.xml': feed });
  expect(diagnostics.map(placed)).toEqual(['item-has-no-page a.xml:4']);
  expect((await outcome(feed, {}, { _redirects: '/unbuilt/ /open/ 301' }))[1]).toEqual([]);
  const onDemand = [{ pattern: '/*', regex: '^/[^/]+$', file: '[slug].astro', isPage: true, sources: [] }];
  expect((await outcome(feed, {}, {}, { onDemand }))[1]).toEqual([]);
});

test("with no site, the feed's own origin counts and no other", async () => {
  const foreign = link('https://elsewhere.example/secret/');
  const [after] = await outcome(rss(link(OPEN), link(SECRET), foreign), { site: undefined });
  expect(after).toBe(rss(link(OPEN), foreign));
});

test('flags decide, and nothing else does', async () => {
  const feed = rss(link(OPEN), link(SECRET));
  const after = async (...given) => (await outcome(feed, ...given))[0];
  expect(await after({ flags: { unlisted: { feeds: true } } })).toBe(feed);
  expect(await after({ flags: { unlisted: { disallow: true } } })).toBe(rss(link(OPEN)));
  expect(await after({ staging: true })).toBe(rss(link(OPEN)));
  expect(await after({}, { 'open/index.html': page('<meta name="robots" content="noindex">') })).toBe(
    rss(link(OPEN)),
  );
  const own = { pages: { '/open': { quiet: true } } };
  expect(await after({ ...own, flags: { quiet: { robots: 'noindex' } } })).toBe(rss(link(OPEN)));
  expect(await after({ ...own, flags: { quiet: { feeds: false } } })).toBe(rss());
});

test('apply cuts a feed, renews its compressed copy, and says so', async () => {
  const feed = rss(link(OPEN), link(SECRET));
  const dir = makeFolder({ ...PAGES, 'feed.xml': feed, 'feed.xml.gz': gzipSync(feed) });
  const { summary } = await applyTo(dir);
  const after = readFiles(dir, null);
  expect([`${after['feed.xml']}`, `${gunzipSync(after['feed.xml.gz'])}`]).toEqual([
    rss(link(OPEN)),
    rss(link(OPEN)),
  ]);
  expect(summary).toContain('out of the sitemap, feeds and site search');
  expect(summary).toContain('feed.xml (1 item taken out)');
  await applyTo(dir);
  expect(readFiles(dir, null)).toEqual(after);
});

describe('a feed that breaks its format', () => {
  test.each([
    ['feed.xml', rss(link(SECRET)).replace('<', '&lt;'), 1],
    ['feed.xml', `---\nlayout: null\n---\n${rss(link(SECRET))}`, 1],
    ['feed.xml', rss(`${link(`\n<![CDATA[${SECRET}]]>`)}<br>`), 4],
    ['feed.xml', rss(`${link(SECRET.replaceAll('/', '&#x2F;'))}<br>`), 3],
    ['feed.xml', rss(`<link href="${SECRET}"/>`), 3],
    ['feed.xml', atom(`<id>1</id>${link(SECRET)}`), 2],
    ['feed.xml', atom(`<id>1</id><link rel="self" href="${SECRET}"/>`), 2],
    [
      'feed.json',
      `// Made by hand\n{"version":"https://jsonfeed.org/version/1","items":[{"url":"${SECRET}"}]}`,
    ],
  ])('stays whole, with a warning: %s %j', async (file, text, line) => {
    const { out, diagnostics } = await build({ ...PAGES, [file]: text });
    expect([out[file], diagnostics.map(placed)]).toEqual([
      text,
      [placed({ code: 'feed-holds-hidden', file, line })],
    ]);
  });

  const json = (head, ...urls) =>
    JSON.stringify({ ...head, items: urls.map((url) => ({ id: url, url, content_text: 'Text' })) });

  test('is cut where its version names the format in another spelling', async () => {
    const head = { version: 'https://www.jsonfeed.org/version/1.1' };
    const { out } = await build({ ...PAGES, 'feed.json': json(head, OPEN, SECRET) });
    expect(out['feed.json']).toBe(json(head, OPEN));
  });

  test.each([
    ['feed.json', json({ version: '1.1', feed_url: SITE }, OPEN, SECRET), ['search-holds-hidden']],
    ['nav.json', JSON.stringify({ home_page_url: SITE, items: [{ url: SECRET }, { url: '/login/' }] }), []],
    ['notes.txt', `A feed looks like this:\n${rss(link(SECRET))}`, []],
  ])('is not taken from %s', async (file, text, expected) => {
    const { out, codes } = await build({ ...PAGES, [file]: text });
    expect([out[file], codes]).toEqual([text, expected]);
  });
});
