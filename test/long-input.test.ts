// Each of these would take hours if its time grew faster than its length.
import { expect, test } from 'vitest';
import { parseSitemap } from '../src/formats/sitemap/parse.js';
import { astroScript, mdxScript } from '../src/hosts/scripts/syntax.js';
import { flagged, page } from './support/files.js';
import { build } from './support/pipeline.js';

const many = (text) => text.repeat(2_000_000 / text.length);
const tag = (content) => `<meta name="robots" content="${content}">`;

test.each([
  ['comments', many('<!-- a -->\n') + page()],
  ['unclosed comments', page('', many('<!--'))],
  ['spaces after a fence', `---${many(' ')}${page()}`],
  ['dotted keys in broken frontmatter', `<!--\n---\n${'a.'.repeat(100_000)}\n---\n-->${page()}`],
  ['spaces in a comment', page(`<!-- robots:${many(' ')}x -->`)],
  ['spaces after a name', page('', `name=${many(' ')}x`)],
  ['spaces in a tag', page(tag(`a${many(' ')}b`))],
  ['words in a tag', page(tag(many('index, follow ')))],
  ['tags', page(many(tag('index')))],
  [
    'slips',
    flagged(
      Array.from(
        { length: 8000 },
        (_, n) => `noidex${'-'.repeat(n % 20)}${n.toString(2).replace(/./g, (bit) => '-_'[bit])}: on`,
      )
        .filter((line) => line.length < 40)
        .join('\n'),
    ),
  ],
])('a page of %s', async (_name, html) => {
  const { out } = await build(
    { 'index.html': page(), 'a.html': html },
    { pages: { '/a': { nofollow: true } } },
  );
  expect(out['a.html'].includes('content="nofollow')).toBe(true);
});

const FEED = '<rss><channel>';
const ITEM = '<item><link>/a</link></item>';
test.each([
  ['rss.xml', 'items', `${FEED}${many(ITEM)}</channel></rss>`, true],
  ['rss.xml', 'open elements', FEED + ITEM + many('<link '), false],
  ['rss.xml', 'nested elements', FEED + ITEM + many('<a>'), false],
  [
    'feed.json',
    'items',
    `{"version":"https://jsonfeed.org/version/1","items":[${many('{"url":"/a"},')}{}]}`,
    true,
  ],
  ['llms.txt', 'items', many('- [A](/a)\n'), true],
  [
    'llms.txt',
    'brackets',
    `- [A](/a)\n- ${many('![](')}\n- ${many('[')}\n- ${many('http://')}\n${many('`')}`,
    true,
  ],
  ['llms.txt', 'spaces', `- [A](/a)\n${many(' ')}x\n---${many(' ')}x`, true],
  ['llms-full.txt', 'sections', many('---\nurl: /a.md\n---\nText\n\n---\n\n'), true],
  ['llms-full.txt', 'headings', `/a${many('# A page ](')}${many('---\na:\n')}`, false],
])('%s of %s', async (file, _name, text, isCut) => {
  const { out } = await build({ 'index.html': page(), 'a.html': flagged('draft: true'), [file]: text });
  expect(/\/a\b/.test(out[file])).toBe(!isCut);
});

test("the site's own robots.txt, _headers and sitemap", async () => {
  const block = '# crawlmark: start (0 lines, rewritten on each run)\n# crawlmark: end\n';
  const sitemap = `<urlset><url><loc>https://example.com/</loc></url></urlset>${many('<!--')}`;
  const { out } = await build({
    'index.html': page(),
    'robots.txt': many(block),
    _headers: `# crawlmark: start (${many('1')}`,
    'sitemap.xml': sitemap,
  });
  expect(out['robots.txt'].length).toBeLessThan(300);
  expect(parseSitemap(`<urlset>${many('<a>')}${many('</b>')}`).broken).toBeDefined();
});

test('scripts', () => {
  expect(astroScript(`${many('<!-- note -->\n')}<p />`).statements).toEqual([]);
  expect(astroScript(`---\nconst a = '${many('a')}';\n---`).statements).toHaveLength(1);
  expect(astroScript(`---\nconst a = \`${many('\n---')}\`;\n---`).statements).toHaveLength(1);
  expect(mdxScript(`${many('```\n\n')}${many('Text\n\n')}`).statements).toEqual([]);
  expect(mdxScript('export { a\n\n};\n\nSome text.\n\n'.repeat(3000)).statements).toHaveLength(3000);
});
