import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { flagged, makeFolder, page, readFiles } from '../../support/files.js';
import { seeded } from '../../support/generated-sites.js';
import { crawler, disallowLines, SITE } from '../../support/judges.js';
import { applyTo, build } from '../../support/pipeline.js';

const article = (title, text) => page('', `<nav>Home</nav><main><h1>${title}</h1><p>${text}</p></main>`);
const PLAN = 'We launch the <em>new</em> kettle in March. Tell nobody about it.';
const PAGES = {
  'index.html': page(),
  'open/index.html': article('Open', 'Anyone may read this page.'),
  'secret/index.html': flagged('noindex: true', article('The plan', PLAN)),
};

async function outcome(file, text, files = {}, options = {}) {
  const { out, codes } = await build({ ...PAGES, [file]: text, ...files }, options);
  return [out[file], codes];
}

describe('llms.txt', () => {
  const around = (item) =>
    `# A site\n\n## Pages\n\n- [Open](/open.md): see [the plan](/secret/)\n${item}\n## More\n`;
  test.each([
    '- [The plan](/secret.md)\n',
    `* [The [real] plan](${SITE}/secret/index.md "Title"): a note\n  that goes on\nand on\n`,
    '1. [The plan](<secret/index.html.md>)\n\n   A second paragraph.\n   - a detail\n',
    `- ![icon](/icon.png) [The plan](/secret/#top)\r\n`,
    '- [The plan](/secret/): built on\nhttps://nodejs.org and due in March\n',
    `- The plan: ${SITE}/secret\n`,
    `  - [The plan](/secret.html.md)\n`,
    ...['-', '• ', '– ', '-\u00A0'].map((marker) => `${marker}[The plan](/secret/)\n`),
  ])('loses %j', async (item) => {
    expect(await outcome('llms.txt', around(item))).toEqual([around(''), []]);
  });

  test.each([
    '- [Theirs](https://elsewhere.example/secret.md)\n',
    '\n```md\n- [The plan](/secret.md)\n```\n',
    `- [Open](/open/): replaces what was at\n${SITE}/secret/ until last year\n`,
    '- [Sitemap](/sitemap.xml)\n',
    '2. Read [the plan](/secret/) first, then run make.\n',
    '\nWe link to [the plan](/secret/) in passing.\n',
  ])('keeps %j', async (item) => {
    expect(await outcome('llms.txt', around(item))).toEqual([around(item), []]);
  });

  test.each([
    '-[Open](/open/)',
    '• [Open](/open/)',
    '-\u00A0[Open](/open/)',
    `Open: ${SITE}/open/`,
    '**Guides**',
  ])('keeps the line %j below a hidden item', async (line) =>
    expect(await outcome('llms.txt', `- [Plan](/secret/): a note\n${line}\n`)).toEqual([`${line}\n`, []]),
  );

  test('keeps an open page that is nested in a hidden one', async () => {
    expect(await outcome('fr/llms.txt', '- [Plan](../secret.md)\n  - [Open](/open.md)\n')).toEqual([
      '  - [Open](/open.md)\n',
      [],
    ]);
  });

  test.each([
    '*[The plan](/secret/) is retired.* All below\nis current.\n',
    '## [The plan](/secret/)\n\nA note.\n',
    '| The plan | [here](/secret/) | A note |\n',
    '- [The plan][1]\n\n[1]: /secret/\n',
    `The plan: ${SITE}/secret/\n`,
    `- The plan\n  - URL: ${SITE}/secret/\n`,
    `- [Open](/open/)\nThe plan: ${SITE}/secret/\n`,
    `- The plan — ${SITE}/secret/ — a note\n`,
    `- The plan (${SITE}/secret/): a note\n`,
    `- [The plan] (${SITE}/secret/): a note\n`,
    `- <a href="${SITE}/secret/">The plan</a>: a note\n`,
    '\uFEFF- [The plan](/secret/)\n',
  ])('gets a warning for %j', async (text) => {
    const saved = Buffer.from(text, text.startsWith('\uFEFF') ? 'utf16le' : 'utf8');
    expect(await outcome('llms.txt', saved)).toEqual([`${saved}`, ['llms-holds-hidden']]);
  });

  test('is cut below frontmatter of its own', async () => {
    const start = `---\nurl: ${SITE}/\n---\n`;
    expect(await outcome('llms.txt', `${start}- The plan: /secret/\n`)).toEqual([start, []]);
  });

  test('with no site, is cut only where its links show which origin is its own', async () => {
    const cut = async (text) => (await outcome('llms.txt', text, {}, { site: undefined }))[0];
    const kept = `- [All](/llms.txt)\n- [Open](${SITE}/open/)\n`;
    expect(await cut(`${kept}- [Plan](${SITE}/secret/)\n`)).toBe(kept);
    expect(await cut('- [Theirs](https://elsewhere.example/secret/)\n')).not.toBe('');
  });

  test('follows flags: noindex and Disallow take a page out, unless llms is true', async () => {
    const text = '- [Plan](/secret/)\n';
    const isKept = async (yaml, flags = {}) =>
      (await outcome('llms.txt', text, { 'secret/index.html': flagged(yaml) }, { flags }))[0] === text;
    const hiding = ['oldDesign: true', 'disallow: true', 'robots: none', 'draft: true'];
    for (const yaml of [...hiding, 'nofollow: true', 'sitemap: false'])
      expect(await isKept(yaml), yaml).toBe(!hiding.includes(yaml));
    expect(await isKept('noindex: true', { noindex: { llms: true } })).toBe(true);
    expect(await isKept('nofollow: true', { nofollow: { llms: false } })).toBe(false);
  });
});

describe('full text with addresses', () => {
  const BODIES = [
    'Plain text.',
    'Above\n\n---\n\nBelow ✓',
    '```md\n---\nurl: /p0.md\n---\n```',
    '````md\n```\n---\n\n---\nurl: /p1.md\n---\n```\n````',
    '- [A link](/p0.md)\n- [Another](/p1.md)',
    '---\nurl: https://elsewhere.example/x\n---',
  ];
  const section = fc.record({
    isHidden: fc.boolean(),
    body: fc.constantFrom(...BODIES),
    header: fc.constantFrom('url: @', "url: '@'\ndescription: A", 'description: A\nurl: >-\n  @'),
  });
  test("loses exactly the hidden pages' sections", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(section, { minLength: 2, maxLength: 6 }),
        fc.constantFrom('\n', '\r\n'),
        async (given, eol) => {
          const sections = given.map((one, index) => ({ ...one, name: `p${index}` }));
          const write = (some) =>
            some
              .map(
                ({ name, header, body }) =>
                  `---\n${header.replace('@', `/${name}.md`)}\n---\n# ${name}\n\n${body}\n`,
              )
              .join('\n---\n\n')
              .replaceAll('\n', eol);
          const pages = sections.map(({ name, isHidden }) => [
            `${name}.html`,
            isHidden ? flagged('noindex: true') : page(),
          ]);
          const kept = write(sections.filter(({ isHidden }) => !isHidden));
          expect(await outcome('llms-full.txt', write(sections), Object.fromEntries(pages))).toEqual([
            kept,
            [],
          ]);
          expect((await outcome('llms-full.txt', kept, Object.fromEntries(pages)))[0]).toBe(kept);
        },
      ),
      seeded(100),
    ));

  test.each([
    'url: https://elsewhere.example/',
    'title: No address',
    `url: /open.md\ndescription: ${'長'.repeat(2000)}`,
  ])(
    'keeps the next section, whatever its header, and loses the item in its contents: %#',
    async (header) => {
      const next = `---\n${header}\n---\nText\n`;
      const text = `- [Plan](/secret.md)\n\n---\nurl: /secret.md\n---\nText\n\n---\n\n${next}`;
      expect(await outcome('llms-full.txt', text)).toEqual([`\n${next}`, []]);
    },
  );

  test('keeps the next section where its fences have spaces after them', async () => {
    const next = '--- \nurl: /open.md\n---\nText\n';
    const text = `---\nurl: /secret.md\n---\nText\n\n--- \n \n${next}`;
    expect(await outcome('llms-full.txt', text)).toEqual([next, []]);
  });

  test.each([
    ['secret', 'open'],
    ['open', 'secret'],
  ])('stays whole, with a warning, where a fence in %s is left open', async (first, second) => {
    const text = `---\nurl: /${first}.md\n---\n\`\`\`\n\n---\n\n---\nurl: /${second}.md\n---\nText\n`;
    expect(await outcome('llms-full.txt', text)).toEqual([text, ['llms-holds-hidden']]);
  });
});

describe('full text without addresses', () => {
  const text =
    '<SYSTEM>All</SYSTEM>\n\n# Open\n\n- [The plan](/secret/)\n\n# The plan\n\n> A note\n\nWe launch the *new* [kettle](/a.b) in March. Tell nobody about it.\n';
  test.each([
    ['llms-full.txt', text],
    ['llms-small.txt', text.replace(/\s+/g, ' ')],
    ['_llms-txt/guides.txt', text],
    ['llms-ctx.txt', '<doc title="The plan">We launch the new kettle in March.</doc>'],
    ['llms-full.txt', `# A summary\nSource: ${SITE}/secret/\n`],
    ['llms-full.txt', '- [The plan](/secret/)\n'],
  ])('%s stays, with a warning', async (file, content) => {
    expect(await outcome(file, content)).toEqual([content, ['llms-holds-hidden']]);
  });

  test("gets none for a title alone, or for a printer copy's original", async () => {
    expect((await outcome('llms-full.txt', '# The plan\n\nQuite another text, of another page.'))[1]).toEqual(
      [],
    );
    expect((await outcome('llms-full.txt', text, { 'original.html': article('The plan', PLAN) }))[1]).toEqual(
      [],
    );
  });
});

describe('a Markdown twin', () => {
  const TWINS = ['secret.md', 'secret/index.md', 'secret.html.md', 'secret/index.html.md'];
  const site = (yaml) => ({
    ...PAGES,
    'secret/index.html': flagged(yaml),
    ...Object.fromEntries(
      [...TWINS, 'open.md', 'secret.mdx.txt', 'secrets.md'].map((name) => [name, '# Text']),
    ),
  });
  const blocked = (out) =>
    Object.keys(out).filter((file) => /\.md/.test(file) && !crawler(out['robots.txt']).mayFetch(`/${file}`));

  test.each(['noindex: true', 'draftDesign: true', 'disallow: true'])('of %s is disallowed', async (yaml) => {
    const { out, codes } = await build(site(yaml));
    expect([blocked(out), codes]).toEqual([TWINS.toSorted(), []]);
    expect(crawler(out['robots.txt']).mayFetch('/secret/')).toBe(yaml === 'noindex: true');
  });

  test.each(['noindex: true', 'unlisted: true'])(
    'of %s gets the header instead, where one is written',
    async (yaml) => {
      const { out, codes } = await build(site(yaml), { platform: 'netlify' });
      expect([disallowLines(out['robots.txt']), codes, TWINS.filter((twin) => twin in out)]).toEqual([
        [],
        [],
        TWINS,
      ]);
      for (const twin of TWINS) expect(out._headers).toContain(`/${twin}\n  X-Robots-Tag: noindex\n`);
    },
  );

  test.each(['draft: true', 'unlisted: true'])(
    'of %s is left out of a build, and apply warns',
    async (yaml) => {
      const { out, codes, summary } = await build(site(yaml));
      expect([TWINS.filter((twin) => twin in out), out['open.md'], codes]).toEqual([[], '# Text', []]);
      expect([out['robots.txt'].includes('secret'), summary.includes('secret.md')]).toEqual([false, true]);

      const dir = makeFolder(site(yaml));
      expect((await applyTo(dir)).codes).toEqual(['twin-open']);
      expect([readFiles(dir)['secret.md'], readFiles(dir)['robots.txt'].includes('secret')]).toEqual([
        '# Text',
        false,
      ]);
    },
  );

  test('stays open under llms: true, and is told where robots.txt is not ours', async () => {
    expect(blocked((await build(site('noindex: true'), { flags: { noindex: { llms: true } } })).out)).toEqual(
      [],
    );
    expect((await build(site('noindex: true'), { robotsTxt: false })).codes).toEqual(['twin-open']);
  });
});
