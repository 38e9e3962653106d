import { describe, expect, test } from 'vitest';
import { activeFlags } from '../../src/flags/source.js';
import { sourceIn } from '../../src/hosts/source-files.js';
import { flagged, page } from '../support/files.js';
import { disallowLines, listedPaths, tagOf } from '../support/judges.js';
import { build, configOf, errorsOf, placed } from '../support/pipeline.js';

const withPage = (source, options = {}) => build({ 'index.html': page(), 'a.html': source }, options);

/** The tag, whether the page is disallowed, whether it is listed, and the warnings. */
async function outcome(yaml, options = {}) {
  const { out, diagnostics } = await withPage(flagged(yaml), options);
  const isListed = listedPaths(out['sitemap.xml'], { validate: false }).includes('/a.html');
  return [
    tagOf(out['a.html']),
    disallowLines(out['robots.txt']).length > 0,
    isListed,
    ...diagnostics.map(placed),
  ];
}

const OPEN = [undefined, false, true];
const NOINDEX = ['noindex', false, false];

describe('the flags table', () => {
  test.each([
    ['title: None', OPEN],
    ['noindex: true', NOINDEX],
    ['unlisted: true', NOINDEX],
    ['printerFriendly: true', ['noindex', true, false]],
    ['draftDesign: true', ['noindex, nofollow', true, false]],
    ['draft: true', ['noindex, nofollow', false, false]],
    ['oldDesign: true', NOINDEX],
    ['nofollow: true', ['nofollow', false, true]],
    ['robots: "noarchive, max-snippet:50"', ['noarchive, max-snippet:50', false, true]],
    ['robots: [noindex, follow]', ['noindex, follow', false, false]],
    ['robots:\n  - nosnippet\n  - max-snippet: 5', ['nosnippet, max-snippet:5', false, true]],
    [
      'robots: { index: false, follow: true, maxSnippet: 0 }',
      ['noindex, follow, max-snippet:0', false, false],
    ],
    ['robots: NONE', ['noindex, nofollow', false, false]],
    [
      'robots: "unavailable_after: 25 Jun 2030, noarchive"',
      ['unavailable_after: 25 Jun 2030, noarchive', false, true],
    ],
    ['robots: false', NOINDEX],
    ['robots: true', OPEN],
    ['robots: index, follow', OPEN],
    ['disallow: true', [undefined, true, false]],
    ['noindex: true\ndisallow: true', ['noindex', true, false]],
    ['draftDesign: true\ndisallow: false', ['noindex, nofollow', false, false]],
    ['noindex: false\noldDesign: true', NOINDEX],
    ['sitemap: false', [undefined, false, false]],
  ])('%j', async (yaml, expected) => expect(await outcome(yaml)).toEqual(expected));

  test('the flags option changes, adds and removes rows', async () => {
    const flags = {
      noindex: { disallow: true },
      internal: { robots: 'nofollow', sitemap: false },
      draft: false,
    };
    expect(await outcome('noindex: true', { flags })).toEqual(['noindex', true, false]);
    expect(await outcome('unlisted: true', { flags })).toEqual(['noindex', false, false]);
    expect(await outcome('Internal: yes', { flags })).toEqual(['nofollow', false, false]);
    expect(await outcome('draft: true', { flags })).toEqual(OPEN);
  });
});

describe('values as people type them', () => {
  test.each([
    'no_index: true',
    'No Index: YES',
    'NO-INDEX: On',
    'noindex: 1',
    'robots: No-Index',
    'robots: no index',
    'noindex: "true"',
    "'noindex': 'yes'",
    'noindex: tRue',
    'noindex: true # for now',
    'noindex:true',
    'title: A\nnoindex:true',
    'noindex:\ttrue',
    'noindex:\u00A0true',
    'noindex : true',
    'noindex: “true”',
    '“noindex”: true',
    'noindex: true\nno-index: yes',
    'og:title: A\nnoindex: true',
    'robots:\n\tindex: false',
    'robots: “noindex”',
    '  noindex: true',
    'base: &base { noindex: true }\n<<: *base',
    'text: |\n  ---\n  A rule\nnoindex: true',
    '{ "noindex": true }',
  ])('%j hides the page', async (yaml) => expect(await outcome(yaml)).toEqual(NOINDEX));

  test.each([
    'noindex: no',
    'noindex: "false"',
    'noindex: OFF',
    'noindex: 0',
    'noindex:',
    'noindex: ""',
    'noindex: ~',
    '# noindex: true',
    'index: false',
    'printer: true',
    'craft: true',
    'listed: true',
    'darft: false',
    'follow: true',
    'robot: R2-D2',
    'constructor: true',
    '__proto__: { noindex: true }',
    'author:\n  noindex: true',
    'draft: maybe',
    'unlisted: [a]',
    'date: someday',
    'lastUpdated: true',
    '',
  ])('%j leaves it open, without a word', async (yaml) => expect(await outcome(yaml)).toEqual(OPEN));

  test.each([
    ['noidex: true', 'noindex'],
    ['noindexed: yes', 'noindex'],
    ['printFriendly: true', 'printerFriendly'],
    ['draftDesing: true', 'draftDesign'],
    ['robot: noindex', 'robots'],
    ['robots: noindx', 'noindex'],
    ['unlsited: true', 'unlisted'],
    ['darft: true', 'draft'],
    ['seo: { noidex: true }', 'noindex'],
  ])('%j is a near miss for %s', async (yaml, meant) => {
    const { diagnostics, out } = await withPage(flagged(yaml));
    expect(diagnostics).toMatchObject([
      { code: 'flag-misspelt', file: 'a.html', line: 3, fix: `Did you mean ${meant}?` },
    ]);
    expect(tagOf(out['a.html'])).toBeUndefined();
  });

  test.each([
    'robots: [R2D2]',
    'robots: max-image-preview none',
    'robots: none of them are friendly',
    'robots: "googlebot-news: noindex"',
    'robots: max-snippet:lots',
    'sitemap: /map.png',
    'sitemap: { priority: 7 }',
    'sitemap: { exclude: true }',
  ])('%j is only a warning', async (yaml) =>
    expect(await outcome(yaml)).toEqual([...OPEN, 'value-unreadable a.html:3']),
  );
});

describe('files as people save them', () => {
  test.each([
    ['bare', '---\nnoindex: true\n---\n'],
    ['CRLF', '---\r\nnoindex: true\r\n---\r\n'],
    ['CR', '---\rnoindex: true\r---\r'],
    ['a blank line first', '\n \n---\nnoindex: true\n---\n'],
    ['spaces around the fences', ' --- \nnoindex: true\n---\t\n'],
    ['dots to close', '---\nnoindex: true\n...\n'],
    ['a named language', '---yaml\nnoindex: true\n---\n'],
    ['TOML', '+++\ntitle = "A"\nnoindex = true\n+++\n'],
    ['one line of comment', '<!-- ---\nnoindex: true\n--- -->\n'],
    ['an indented comment', '<!--\n    ---\n    noindex: true\n    ---\n-->\n'],
  ])('%s', async (_, block) => {
    const { out, codes } = await withPage(block + page());
    expect([out['a.html'], codes]).toEqual([
      page().replace('utf-8">', '$&<meta name="robots" content="noindex" data-flagged>'),
      [],
    ]);
  });

  test('a byte-order mark stays, and a block may follow the doctype', async () => {
    const { out } = await withPage(
      '\uFEFF<!doctype html>\n<!--\n---\nnoindex: true\n---\n-->\n<title>A</title>',
    );
    expect(out['a.html']).toBe(
      '\uFEFF<!doctype html><meta name="robots" content="noindex" data-flagged><title>A</title>',
    );
  });

  test.each([
    ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('%s keeps its bytes', async (_, save) => {
    const { bytes } = await withPage(save('---\ntitle: Café\nnoindex: true\n---\n<head><title>Café</title>'));
    expect(bytes('a.html')).toEqual(
      save('<head><meta name="robots" content="noindex" data-flagged><title>Café</title>'),
    );
  });

  test('a block may follow a licence or an XML declaration', async () => {
    const top = '<?xml version="1.0"?>\n<!-- (c) A site -->';
    const { out } = await withPage(`${top}\n${flagged('noindex: true')}`);
    expect([tagOf(out['a.html']), out['a.html'].startsWith(`${top}<!doctype`)]).toEqual(['noindex', true]);
  });

  test('a comment of prose between rules is no frontmatter', async () => {
    const source = `<!--\n---\nAll rights reserved\n---\n-->\n${page()}`;
    expect((await withPage(source)).out['a.html']).toBe(source);
  });

  test.each([
    '<!-- noindex: true -->\n',
    '<!-- robots: noindex -->',
    '<!-- --- noindex: true --- -->',
    '<html><head><!--\n---\nnoindex: true\n---\n-->',
    '---\ntitle: A\n---\nnoindex: true\n',
    '—\nnoindex: true\n—\n',
    '----\nnoindex: true\n----\n',
    'noindex: true\n---\n',
  ])('a flag outside a block is reported: %j', async (top) =>
    expect((await withPage(top + page())).codes).toEqual(['flag-misplaced']),
  );
});

describe('errors name the file and the line', () => {
  test.each([
    ['---\ntitle: A\nnoindex: maybe\n---\n', 'flag-value a.html:3'],
    ['---\nseo:\n  noindex: true\nnoindex: [true]\n---\n', 'flag-value a.html:4'],
    ['---\nnoindex: true\nno_index: false\n---\n', 'flag-conflict a.html:3'],
    ['---\nnoindex: true\nnoindex: false\n---\n', 'frontmatter-syntax a.html:3'],
    ['\n\n---\ntitle: A\nsummary: a: b\nnoindex: true\n---\n', 'frontmatter-syntax a.html:5'],
    ['+++\ntitle = "A"\nnoindex = yes\n+++\n', 'frontmatter-syntax a.html:3'],
    ['---\nnoindex = true\n---\n', 'frontmatter-syntax a.html:2'],
    ['---\nrun: !!js/function "function () {}"\n---\n', 'frontmatter-syntax a.html:2'],
    ['---\nnoindex: true\n', 'frontmatter-unclosed a.html:1'],
    ['<!--\n---\nnoindex true\n---\n-->', 'frontmatter-syntax a.html:3'],
    ['+++\nlastmod = 2024-02-31\n+++\n', 'lastmod-invalid a.html:2'],
    ['---\nlastmod: 2024-02-31\n---\n', 'lastmod-invalid a.html:2'],
    ['---\nsitemap: { lastmod: 01/02/2024 }\n---\n', 'lastmod-invalid a.html:2'],
    [`---\ntext: ${'a'.repeat(256 * 1024)}\n---\n`, 'frontmatter-too-large a.html:1'],
  ])('case %#', async (block, error) => expect(await errorsOf(withPage(block + page()))).toEqual([error]));

  test.each(['js', 'JS', ' javascript', 'coffee', 'constructor'])('---%s is never run', async (language) => {
    const source = `---${language}\n{ noindex: (globalThis.wasRun = true) }\n---\n${page()}`;
    expect([await errorsOf(withPage(source)), globalThis.wasRun]).toEqual([
      ['frontmatter-language a.html:1'],
      undefined,
    ]);
  });

  test('aliases are never expanded', async () => {
    const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
    const bomb = `a0: &a0 [x]\n${levels.join('\n')}`;
    expect(await errorsOf(withPage(flagged(`${bomb}\nnoindex: *a30`)))).toEqual(['flag-value a.html:34']);
    const { codes } = await withPage(
      flagged(`${bomb}\nrobots: *a30\ndate: *a30\nsitemap: { images: *a30, priority: *a30 }`),
    );
    expect(new Set(codes)).toEqual(new Set(['value-unreadable']));
  });
});

describe('flags where themes put them', () => {
  test.each([
    ['seo:\n  noindex: true', NOINDEX],
    ['seo: { disallow: true }', [undefined, true, false]],
    ['seo: { sitemap: false }', [undefined, false, false]],
    ['Meta:\n  No-Index: yes', NOINDEX],
    ['params: { draftDesign: true }', ['noindex, nofollow', true, false]],
    ['metadata:\n  robots: { index: false, follow: true }', ['noindex, follow', false, false]],
    ['noindex: false\nseo:\n  noindex: true', NOINDEX],
    ['seo:\n  noindex: false\nnoindex: true', NOINDEX],
    ['sitemap: true\nextra: { sitemap: false }', [undefined, false, false]],
    ['robots: noarchive\nseo:\n  robots: nosnippet', ['noarchive, nosnippet', false, true]],
    ['seo:\n  noindex: false\n  draft: true\n  unlisted: true', OPEN],
    ['seo:\n  social:\n    noindex: true', OPEN],
    ['seo: [noindex]', OPEN],
    ['title: A\nseo:\n  title: B\n  noindex: maybe', [...OPEN, 'flag-value a.html:6']],
    ['seo:\n  lastmod: someday', [...OPEN, 'lastmod-invalid a.html:4']],
  ])('%j', async (yaml, expected) => expect(await outcome(yaml)).toEqual(expected));

  const aliases = {
    hidden: 'unlisted',
    'seo.metaRobots': 'robots',
    index: '!noindex',
    'page.search.exclude': 'no-index',
    'sitemap.disable': '!sitemap',
    published: '!draft',
  };
  test.each([
    ['hidden: true', NOINDEX],
    ['Hidden: no', OPEN],
    ['seo:\n  meta-robots: noindex, nofollow', ['noindex, nofollow', false, false]],
    ['index: false', NOINDEX],
    ['index: true', OPEN],
    ['index: true\nnoindex: true', NOINDEX],
    ['page: { search: { exclude: true } }', NOINDEX],
    ['page.search.exclude: true', NOINDEX],
    ['sitemap: { disable: true }', [undefined, false, false]],
    ['sitemap: { disable: false, priority: 1 }', OPEN],
    ['published: false', ['noindex, nofollow', false, false]],
    ['published: 2026-05-06', OPEN],
    ['other: { hidden: true }', OPEN],
    ['index: 3', [...OPEN, 'flag-value a.html:3']],
  ])('with aliases, %j', async (yaml, expected) =>
    expect(await outcome(yaml, { aliases })).toEqual(expected),
  );

  test.each([
    [{ hidden: 'noidex' }, "a flag's name, such as 'noindex'"],
    [{ hidden: true }, "a flag's name, with !"],
    [{ hidden: 'pubDate' }, "a flag's name"],
    [{ changed: '!lastmod' }, "a flag's name"],
    [{ draft: 'noindex' }, 'draft is a flag already'],
    [{ 'a..b': 'noindex' }, 'keys joined by dots'],
  ])('the aliases %j are refused', (given, advice) =>
    expect(() => configOf({ aliases: given })).toThrow(advice),
  );

  test.each([
    ['[author]\nname = "B"\nnoindex = true', undefined, ['flag-nested a.html:4']],
    ['[[authors]]\nname = "B"\ndraft = true', undefined, ['flag-nested a.html:4']],
    ['[extra.social]\nsitemap = false', undefined, ['flag-nested a.html:3']],
    ['[author]\nnoindex = false', undefined, []],
    ['noindex = true\n[author]\nnoindex = true', 'noindex', []],
    ['[extra]\nname = "B"\nnoindex = true', 'noindex', []],
  ])('TOML %j', async (toml, tag, reported) => {
    const { out, diagnostics } = await withPage(`+++\n${toml}\n+++\n${page()}`);
    expect([tagOf(out['a.html']), diagnostics.map(placed)]).toEqual([tag, reported]);
  });
});

describe('a block far down', () => {
  const BLOCK = flagged('noindex: true', '');
  const STYLE = `<style>${'p{color:red}'.repeat(2000)}</style>`;

  test.each([`<!-- ${'Licence. '.repeat(20_000)} -->\n`, '<!-- A note -->\n'.repeat(300)])(
    'counts after any comments (%#)',
    async (top) => {
      const { out, codes } = await withPage(top + BLOCK + page());
      expect([tagOf(out['a.html']), out['a.html'].includes('noindex: true'), codes]).toEqual([
        'noindex',
        false,
        [],
      ]);
    },
  );

  test.each([
    [page(STYLE + BLOCK), ['flag-misplaced a.html:7']],
    [page(STYLE, '<!--\n+++\nnoindex = true\n+++\n-->'), ['flag-misplaced a.html:9']],
    [page(`${STYLE}<!-- noindex: true -->`), ['flag-misplaced a.html:5']],
    [page(`<script>\`${BLOCK}\`</script>`, `<textarea>${BLOCK}</textarea><a title="${BLOCK}"></a>`), []],
  ])('is reported anywhere else, unless it is only text (%#)', async (html, reported) => {
    const { out, diagnostics } = await withPage(html);
    expect([out['a.html'] === html, diagnostics.map(placed)]).toEqual([true, reported]);
  });
});

test('pages with the same block each answer for themselves', async () => {
  const block = (yaml) => `---\n${yaml}\n---\n`;
  const { out, diagnostics, outcomes } = await build({
    'index.html': page(),
    'a.html': block('noindex: true') + page(),
    'b.html': block('noindex: true') + page(),
    'c.html': `${block('noindex: true')}nofollow: true\n${page()}`,
    'd.html': block('noidex: true') + page(),
    'e.html': block('noidex: true') + page(),
  });
  expect(outcomes.map(({ source }) => source)).toEqual(['a.html', 'b.html', 'c.html']);
  expect(out['b.html']).toBe(out['a.html']);
  expect(diagnostics.map(placed)).toEqual([
    'flag-misplaced c.html:4',
    'flag-misspelt d.html:2',
    'flag-misspelt e.html:2',
  ]);
});

describe('frontmatter that its generator accepts', () => {
  const read = (text, options = {}) => {
    const problems = [];
    const { source } = sourceIn('a.md', text, configOf(options).reader, problems);
    return [...activeFlags(source), ...problems.map(placed)];
  };

  test.each([
    ['+++\ntweet = 1234567890123456789\nparams.noindex = true\n+++\n', ['noindex']],
    ['---\ntags: [a]\ntags: [b]\nseo: { noindex: true }\n---\n', ['noindex']],
    ['---\ndraft: false\ntags: [a]\ntags: [b]\n---\n', []],
    ['---\ntags: [a]\ntags: [b]\nnoindex: true\nnoindex: false\n---\n', ['frontmatter-syntax a.md:3']],
    ['---\nrobots:\n  index: false\n  index: true\n---\n', ['frontmatter-syntax a.md:4']],
    ['---\nsitemap:\n  disable: true\n  disable: false\n---\n', ['frontmatter-syntax a.md:4']],
    [
      '---\ncascade:\n  noindex: true\ncascade:\n  type: x\n---\n',
      [expect.stringMatching(/^frontmatter-syntax/)],
    ],
    ['---\ntitle: Sitemaps, robots: a guide\n---\n', []],
    ['---\nseo: { noindex: true }\nseo: { title: A }\n---\n', ['frontmatter-syntax a.md:3']],
  ])('%j gives %j', (text, expected) => expect(read(text)).toEqual(expected));

  test.each([
    '+++\na = ?\nparams.noindex = true\n+++\n',
    '+++\na = ?\n[sitemap]\ndisable = true\n+++\n',
    '+++\na = ?\nsitemap.disable = true\n+++\n',
    '---\na: b: c\nseo: { title: A, noindex: true }\n---\n',
    '---\na: b: c\nseo:\n  hide: true\n---\n',
  ])('loses no flag in silence where we cannot parse it: %j', (text) =>
    expect(read(text, { aliases: { 'seo.hide': 'noindex' } })).toEqual(['frontmatter-syntax a.md:2']),
  );

  test('is left to it where it holds no flag', () =>
    expect(read('---\na: b: c\ntags: [draft]\nimage: robots.png\n---\n')).toEqual([]));
});
