// The promises, on one site, for every host. What is particular to a host has tests of its own.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { afterHydration, reportAt } from '../support/browser.js';
import { crawlmark } from '../support/command.js';
import {
  crawler,
  feedTitles,
  ignoredAt,
  listedPaths,
  robotsTags,
  SITE,
  withoutMarks,
} from '../support/judges.js';
import { eventually, Project } from '../support/project.js';

const drivers = Object.values(import.meta.glob('../support/drivers/*.ts', { eager: true })).flatMap(
  (module) => module.default,
);

const LAYOUT_RULE = 'max-image-preview:large';
const HEAD = `<meta name="robots" content="index, follow, ${LAYOUT_RULE}">`;
/** Each page's frontmatter, the restrictions in its tag, and what else it is out of. */
const PAGES = {
  index: ['', '', ''],
  'blog/open': ['noindex: false', '', ''],
  'blog/quiet': ['noindex: yes', 'noindex', 'sitemap llms'],
  'blog/old': ['Old_Design: true', 'noindex', 'sitemap llms'],
  friends: ['hideMe: true', 'noindex', 'sitemap llms feeds'],
  print: ['printerFriendly: true', 'noindex', 'sitemap llms feeds crawl'],
  printers: ['', '', ''],
  trial: ['draftDesign: true', 'noindex nofollow', 'sitemap llms feeds crawl'],
  ruled: ['', 'noindex nofollow', 'sitemap llms feeds'],
  links: ['nofollow: true', 'nofollow', ''],
  prices: ['robots: noarchive', 'noarchive', ''],
  calendar: ['disallow: true', '', 'sitemap llms crawl'],
  colophon: ['sitemap: false', '', 'sitemap'],
};
const NAMES = Object.keys(PAGES);
const OPTIONS = { site: SITE, aliases: { hideMe: 'unlisted' }, pages: { '/ruled': { draft: true } } };
const keptIn = (place) => NAMES.filter((name) => !PAGES[name][2].includes(place));
const restrictionsOf = (contents) =>
  [...new Set(contents.flatMap((content) => content.split(/, */)))]
    .filter((rule) => !/^(index|follow)$/.test(rule))
    .sort();
const askedOf = (name) => [...PAGES[name][1].split(' ').filter(Boolean), LAYOUT_RULE].sort();

describe.each(drivers)('$name', (driver) => {
  const { fileOf, pathOf, sourceOf, folder, notices = [], extraPaths = [] } = driver;
  const text = (name, yaml) =>
    `---\ntitle: The ${name} page\n${yaml}\n---\n\nThis is all about ${name}, and about nothing else.\n`;
  const items = NAMES.map((name) => `<item><title>${name}</title><link>${SITE}${pathOf(name)}</link></item>`);
  const copied = {
    'robots.txt':
      '# Our own\nUser-agent: *\nDisallow: /own/\n\nUser-agent: SomeBot\nDisallow: /own/\nDisallow: /theirs/\n',
    'news.rss': `<rss version="2.0"><channel><title>All</title>${items.join('\n')}</channel></rss>`,
    'llms.txt': NAMES.map((name) => `- [${name}](${pathOf(name)})\n`).join(''),
  };
  const filesFor = (options, changes = {}) => {
    const pages = NAMES.map((name) => [name, text(name, changes[name] ?? PAGES[name][0])]);
    return driver.files({
      pages: Object.fromEntries(pages),
      head: HEAD,
      copied,
      options: options && JSON.stringify(options),
    });
  };
  let project;
  let first;
  const build = async (...given) => {
    project.write(filesFor(...given));
    const result = await driver.run(project);
    expect(result.status, result.log).toBe(0);
    return { ...result, out: project.read(folder) };
  };
  const tagsIn = (out, name) => robotsTags(out[fileOf(name)]).map(({ content }) => content);

  beforeAll(async () => {
    project = new Project(driver.toolchain, {});
    first = await build(OPTIONS);
  });

  test('a flagged page has one answer, and a sound site no warning', () => {
    for (const name of NAMES) {
      expect(restrictionsOf(tagsIn(first.out, name)), name).toEqual(askedOf(name));
      expect(new Set(tagsIn(first.out, name)).size, name).toBe(1);
    }
    expect(first.codes).toEqual(notices);
  });

  test("robots.txt blocks exactly the disallowed pages, beside the site's own rules", () => {
    for (const [agent, own] of [
      ['OtherBot', '/own/'],
      ['SomeBot', '/theirs/'],
    ]) {
      const { mayFetch } = crawler(first.out['robots.txt'], agent);
      expect([NAMES.filter((name) => mayFetch(pathOf(name))), mayFetch(own)]).toEqual([
        keptIn('crawl'),
        false,
      ]);
    }
  });

  test('the sitemap lists the indexable pages, and robots.txt names it', () => {
    const [url] = crawler(first.out['robots.txt']).sitemaps;
    const listed = listedPaths(first.out[url.slice(SITE.length + 1)], { validate: false });
    expect(listed.sort()).toEqual([...keptIn('sitemap').map(pathOf), ...extraPaths].sort());
  });

  test('a hidden page is hidden everywhere', () => {
    expect(feedTitles(first.out['news.rss'])).toEqual(keptIn('feeds'));
    expect(NAMES.filter((name) => !ignoredAt(first.out[fileOf(name)]))).toEqual(keptIn('feeds'));
    expect(first.out['llms.txt'].match(/(?<=\[).*(?=\])/g)).toEqual(keptIn('llms'));
  });

  test('the summary and the commands agree with the build', () => {
    expect(first.log).toContain(`${sourceOf('trial')} (draftDesign) → ${pathOf('trial')}`);
    const run = (...args) => crawlmark(args, { cwd: project.dir });
    expect(run('check', folder, '--strict').stdout).toBe('No mistakes found.\n');
    expect(run('why', pathOf('trial')).stdout).toContain(`Hidden by draftDesign in ${sourceOf('trial')}`);
  });

  test.runIf(driver.isHydrated)("the answer stands once the page's scripts have run", async () => {
    for (const name of ['trial', 'blog/open']) {
      const dir = path.join(project.dir, folder);
      const { tags, problems } = await afterHydration(dir, '/', pathOf(name).slice(1), driver.isHydrated);
      expect([restrictionsOf(tags), problems], name).toEqual([askedOf(name), []]);
    }
  });

  test.runIf(driver.dev)('the dev server shows the tags, the site files and the report', async () => {
    const server = await project.serve(driver.dev);
    const tagsAt = async (name) =>
      robotsTags((await server.get(pathOf(name))).text).map(({ content }) => content);
    await eventually(async () => expect(restrictionsOf(await tagsAt('trial'))).toContain('noindex'));
    expect(restrictionsOf(await tagsAt('blog/open'))).not.toContain('noindex');
    const { mayFetch } = crawler((await server.get('/robots.txt')).text);
    expect(NAMES.filter((name) => mayFetch(pathOf(name)))).toEqual(keptIn('crawl'));
    const { rows, problems } = await reportAt(`${server.origin}/_crawlmark`);
    const listed = rows.flatMap((row) => /^(\S+) Listed/.exec(row)?.[1] ?? []);
    expect([listed.sort(), problems]).toEqual([[...keptIn('sitemap').map(pathOf), ...extraPaths].sort(), []]);

    project.write(filesFor(OPTIONS, { trial: '' }));
    await eventually(async () => expect(restrictionsOf(await tagsAt('trial'))).not.toContain('noindex'));
    server.stop();
  });

  test('a build over the last one follows changed flags, and a slip is told with its line', async () => {
    const { out, log } = await build(OPTIONS, {
      trial: '',
      printers: 'noidex: true',
      links: 'draftDesign: true',
    });
    expect([restrictionsOf(tagsIn(out, 'trial')), ignoredAt(out[fileOf('trial')])]).toEqual([
      [LAYOUT_RULE],
      undefined,
    ]);
    const { mayFetch } = crawler(out['robots.txt']);
    expect([mayFetch(pathOf('trial')), mayFetch(pathOf('links'))]).toEqual([true, false]);
    expect(log).toMatch(new RegExp(`${RegExp.escape(sourceOf('printers'))}:3: .*\\[flag-misspelt\\]`));
  });

  test('a bad value stops the build, and names its place', async () => {
    project.write(filesFor(OPTIONS, { links: 'noindex: perhaps' }));
    const { status, log } = await driver.run(project);
    expect([status === 0, log]).toEqual([false, expect.stringContaining(`${sourceOf('links')}:3`)]);
  });

  test('nothing else changes', async () => {
    fs.rmSync(path.join(project.dir, folder), { recursive: true, force: true });
    const { out } = await build(undefined);
    for (const name of NAMES) {
      const isChanged = PAGES[name][1] !== '';
      const [ours, plain] = [first.out, out].map((files) =>
        (isChanged ? withoutMarks : String)(files[fileOf(name)]),
      );
      expect(ours, name).toBe(plain);
    }
  });
});
