// The seven promises, over generated sites.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { flagged, makeFolder, page, readFiles, writeFiles } from './support/files.js';
import { AGENTS, generatedSite, seeded } from './support/generated-sites.js';
import { crawler, listedPaths, robotsTags, sitemapItems, tagOf, withoutMarks } from './support/judges.js';
import { applyTo, build } from './support/pipeline.js';
import { SUPPLIES } from './support/supply.js';

const holds = (arbitraries, check, runs = 60) =>
  fc.assert(fc.asyncProperty(...arbitraries, check), seeded(runs));

describe.each(Object.entries(SUPPLIES))('%s', (_name, supply) => {
  test('1. a flagged page has one tag, in its head, with every restriction and no contradiction', () =>
    holds([generatedSite], async (site) => {
      const { pages } = site;
      const { out } = await supply(site);
      for (const { file, rules } of pages.filter(({ asked }) => asked.length > 0)) {
        const words = tagOf(out[file]).split(', ');
        expect(words.filter((word) => word !== 'index' && word !== 'follow').sort()).toEqual(
          [...rules].sort(),
        );
        expect(words.filter((word) => words.includes(`no${word}`))).toEqual([]);
      }
    }));

  test('2. robots.txt blocks each disallowed page for every crawler, and changes no other verdict', () =>
    holds(
      [generatedSite],
      async (site) => {
        const { options, pages, robotsTxt, assetPaths } = site;
        const { out } = await supply(site);
        const addresses = (isBlocked) =>
          pages.filter((one) => one.isBlocked === isBlocked).flatMap(({ path, address }) => [path, address]);
        const withQueries = (paths) => paths.flatMap((path) => [path, `${path}?page=2`]);
        const others = withQueries([
          ...addresses(false),
          ...assetPaths,
          '/robots.txt',
          `${new URL(options.site).pathname}sitemap.xml`,
        ]);
        for (const agent of AGENTS) {
          const [before, after] = [crawler(robotsTxt, agent), crawler(out['robots.txt'], agent)];
          expect(withQueries(addresses(true)).filter(after.mayFetch)).toEqual([]);
          expect(others.map(after.mayFetch)).toEqual(others.map(before.mayFetch));
        }
        expect(out['robots.txt']).not.toMatch(/^Disallow: \/(docs\/?)?\r?$/m);
      },
      120,
    ));

  test('3. the sitemap lists every indexable page once, and nothing else', () =>
    holds(
      [generatedSite],
      async (site) => {
        const { options, pages, robotsTxt } = site;
        const { out, model } = await supply(site);
        const isCrawlable = (path) =>
          ['SomeBot', 'Googlebot'].some((agent) => crawler(robotsTxt, agent).mayFetch(path));
        const expected = pages.filter(
          (one) =>
            !one.isBlocked && !one.isUnlisted && !one.rules.includes('noindex') && isCrawlable(one.path),
        );
        expect(out['sitemap.xml'] ? listedPaths(out['sitemap.xml']) : []).toEqual(
          expected.map(({ path }) => path).sort(),
        );
        expect(crawler(out['robots.txt']).sitemaps).toEqual(
          expected.length > 0 ? [`${options.site}sitemap.xml`] : [],
        );
        const saidListed = model.pages.filter(({ verdict }) => verdict.list.yes);
        expect(saidListed.map(({ path }) => path).sort()).toEqual(expected.map(({ path }) => path).sort());
      },
      40,
    ));

  test('4. every flag either shows in the summary with its page, or is reported with its file', () =>
    holds([generatedSite, fc.subarray(['/a', '/print/**', '/nowhere/', '/*.png'])], async (site, globs) => {
      const { options, pages } = site;
      const rules = Object.fromEntries(globs.map((glob) => [glob, { noindex: true }]));
      const entries = { 'lost.md': { file: 'lost.md', flags: { noindex: true }, names: ['lost'] } };
      const { outcomes, diagnostics } = await supply(
        { ...site, options: { ...options, pages: rules } },
        { entries },
      );
      for (const { file, path } of pages.filter(({ flags }) => flags.length > 0)) {
        const own = outcomes.find(({ source }) => source.replace(/^(src|\.\.\/[^/]+)\//, '') === file);
        expect(own.paths).toEqual([path]);
      }
      expect(diagnostics).toContainEqual(
        expect.objectContaining({ code: 'flag-reaches-no-page', file: 'lost.md' }),
      );
      for (const glob of globs) {
        const isReported = diagnostics.some(
          ({ code, message }) => message.includes(`'${glob}'`) || code === 'file-needs-header',
        );
        expect(isReported || outcomes.some(({ source }) => source === `pages['${glob}']`), glob).toBe(true);
      }
    }));

  test("5. unflagged pages keep every byte, flagged ones all but the tag, and robots.txt all the site's lines", () =>
    holds([generatedSite], async (site) => {
      const { pages, robotsTxt } = site;
      const { out } = await supply(site);
      for (const { file, html, asked } of pages) {
        if (asked.length === 0) expect(out[file]).toBe(html);
        else expect(withoutMarks(out[file])).toBe(withoutMarks(html));
      }
      const theirs = out['robots.txt'].replace(/^# crawlmark: start[\s\S]*?# crawlmark: end\r?\n/gm, '');
      expect(theirs.trimEnd()).toBe(robotsTxt.trimEnd());
    }));

  test('6. the same flags give the same bytes, however the host hands them over', () =>
    holds([generatedSite], async (site) => {
      expect((await supply(site)).out).toEqual((await build(site.files, site.options)).out);
    }));
});

test('6. file order does not show, and a run over earlier output gives what a first run would', () =>
  holds(
    [generatedSite, fc.nat(), fc.boolean()],
    async ({ files, options, pages }, pick, staging) => {
      const fresh = makeFolder(Object.fromEntries(Object.entries(files).reverse()));
      await applyTo(fresh, options);

      // The earlier run had other options and another flag, and one page fewer.
      const { file: added, source } = pages[pick % pages.length];
      const reused = makeFolder({ ...files, [added]: undefined, 'gone.html': flagged('draftDesign: true') });
      const robotsTxt = { groups: [{ userAgent: 'Slurp', crawlDelay: 1 }] };
      await applyTo(reused, {
        ...options,
        staging,
        robotsTxt,
        headers: true,
        sitemap: { entryLimit: 1 },
        pages: { '/a*': { draftDesign: true } },
      });
      writeFiles(reused, { [added]: source, 'gone.html': undefined });
      await applyTo(reused, options);
      expect(readFiles(reused)).toEqual(readFiles(fresh));
    },
    60,
  ));

const hostile = fc
  .array(
    fc.constantFrom(
      '\n',
      '\r',
      '\u2028',
      '"',
      "'",
      '<',
      '>',
      '&',
      ']]>',
      '#',
      ' ',
      '\\',
      'Disallow: ',
      'é',
      '\0',
      '$',
      'a',
      '# crawlmark: end',
    ),
    { minLength: 1, maxLength: 6 },
  )
  .map((parts) => `x${parts.join('')}x`);

test("7. users' text starts no line, and leaves no attribute or element", () =>
  holds(
    [hostile, hostile, hostile],
    async (name, comment, value) => {
      const images = `sitemap: { images: [${JSON.stringify(`/${value}.png`).replace('\u2028', '\\u2028')}] }`;
      const ownTag = `<meta name="robots" content="${value.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}">`;
      const files = {
        [`${name}.html`]: flagged('draftDesign: true', page(ownTag)),
        [`open/${name}.html`]: `---\n${images}\n---\n${page()}`,
      };
      const { out } = await build(files, {
        headers: true,
        robotsTxt: { groups: [{ userAgent: 'Slurp', comment }] },
      });

      const lines = (file) => out[file].split(/[\r\n\u2028]/).filter((line) => line && !line.startsWith('#'));
      expect(lines('robots.txt').map((line) => /^[\w-]+(?=: \S+$)/.exec(line)?.[0])).toEqual([
        'User-agent',
        'Disallow',
        'User-agent',
        'Disallow',
        'Sitemap',
      ]);
      expect(out['robots.txt'].match(/^# crawlmark: end/gm)).toHaveLength(1);
      expect(lines('_headers')).toEqual([
        expect.stringMatching(/^\/\S+$/),
        '  X-Robots-Tag: noindex, nofollow',
      ]);
      expect(robotsTags(out[`${name}.html`])).toHaveLength(1);
      expect(withoutMarks(out[`${name}.html`])).toBe(page());
      const [item, ...others] = sitemapItems(out['sitemap.xml']);
      expect([decodeURIComponent(new URL(item.loc).pathname), item.images.length, others]).toEqual([
        `/open/${name}.html`,
        1,
        [],
      ]);
    },
    100,
  ));

test.each([{}, { sitemap: false }])(
  'a blocked /sitemap page leaves /sitemap.xml open, though none is written (%o)',
  async (options) => {
    const { out } = await build(
      { 'sitemap.html': flagged('disallow: true') },
      { site: 'https://example.com', cleanUrls: true, ...options },
    );
    expect(['/sitemap', '/sitemap.xml'].map(crawler(out['robots.txt'], 'SomeBot').mayFetch)).toEqual([
      false,
      true,
    ]);
  },
);
