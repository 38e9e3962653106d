import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import {
  assertRight,
  contender,
  countListed,
  inTurns,
  label,
  measure,
  printRow,
  REPOSITORY,
  rounds,
  sizes,
  withFolder,
} from './measure.mjs';
import { isFlagged, openPages, post, SITE, write, writePages } from './sites.mjs';

const crawlmark = (cwd, ...args) => measure([`${REPOSITORY}/dist/cli.js`, ...args], { cwd });

/** Takes back what a run has written. */
function reset(dir, site, only) {
  for (const file of fs.globSync('{robots,sitemap,_}*', { cwd: dir })) fs.rmSync(`${dir}/${file}`);
  writePages(dir, site, only);
}

/** The commands that only look, on the folder `site` as `apply` has left it. */
function looking(cwd, pages) {
  const printing =
    (expected, ...args) =>
    () => {
      const result = crawlmark(cwd, ...args);
      assert.ok(result.stdout.includes(expected), result.stdout);
      return result;
    };
  return {
    check: printing('No mistakes found.', 'check', 'site'),
    diff: printing(`${openPages(pages)} pages compared`, 'diff', 'site/sitemap.xml', 'site'),
    report: printing(`${pages} pages: ${openPages(pages)} listed`, 'report', 'site'),
  };
}

export function commands() {
  const cases = [
    ...sizes(100, 20_000).map((pages) => ({ pages })),
    { pages: 7000, shape: 'tiny' },
    { pages: 3000, shape: 'heavy' },
  ];
  for (const site of cases) {
    withFolder((cwd) => {
      const dir = `${cwd}/site`;
      writePages(dir, site);
      const { peer, bare, ...ours } = inTurns(rounds(site.pages), {
        peer() {
          const result = measure([contender('peer-folder.mjs'), dir]);
          assert.equal(countListed(dir), site.pages);
          return result;
        },
        apply() {
          reset(dir, site, isFlagged);
          const result = crawlmark(cwd, 'apply', 'site', '--site', SITE);
          assertRight(dir, openPages(site.pages), 'blog/post-27/', 'blog/post-0/');
          return result;
        },
        ...looking(cwd, site.pages),
        bare: () => measure([contender('bare-loop.mjs'), dir]),
      });
      const name = `${label(site.pages)}${site.shape ? ` ${site.shape} pages` : ''}`;
      if (site.pages > 10_000) printRow(`apply beside vite-plugin-sitemap, ${name}`, ours.apply, peer);
      for (const [command, result] of Object.entries(ours))
        printRow(`${command} beside the bare loop, ${name}`, result, bare);
    }, os.tmpdir());
  }
}

const lines = (length, lineOf) => Array.from({ length }, (_, n) => `${lineOf(n)}\n`).join('');
const nameOf = (n) => `blog/post-${n >> 1}/${n % 2 ? 'print/' : ''}`;
const ruledPages = (pages) => Array.from({ length: 5000 }, (_, n) => Math.floor((n * pages) / 10_000) * 2);

/** Each gives its options and files, and how many pages stay listed. With `unflagged`, no page has a block. */
const GROWTH_CASES = {
  'half the pages disallowed': (pages) => ({
    options: { pages: { '/blog/*/print': { printerFriendly: true } } },
    unflagged: true,
    listed: pages / 2,
  }),
  '5,000 pages rules': (pages) => ({
    options: {
      pages: Object.fromEntries(
        ruledPages(pages).map((n, index) => [`/${nameOf(n)}${index % 5 ? 'print' : '*'}`, { noindex: true }]),
      ),
    },
    unflagged: true,
    listed: pages - 5000,
  }),
  '2,000 redirects on Netlify': () => ({
    options: { platform: 'netlify' },
    files: { _redirects: lines(2000, (n) => `/blog/old-${n}${n % 5 ? '' : '/*'} /blog/ 301!`) },
  }),
  'with --source': () => ({ args: ['--source', 'content'], unflagged: true }),
  '5% flagged': () => ({}),
};

export function growth() {
  const [small, large] = sizes(20_000, 200_000);
  const [before, after] = [small, large].map((pages) =>
    withFolder((cwd) => {
      const [dir, site] = [`${cwd}/site`, { pages, name: nameOf, hasOwnText: true }];
      writePages(dir, site);
      for (let n = 0; n < pages; n++) write(cwd, `content/${nameOf(n)}index.md`, post(n));
      const applied = Object.entries(GROWTH_CASES).map(([title, caseOf]) => {
        const { options = {}, files = {}, args = [], unflagged, listed = openPages(pages) } = caseOf(pages);
        write(cwd, 'options.json', JSON.stringify(options));
        const apply = () => {
          reset(dir, unflagged ? { ...site, flagged: () => false } : site, (n) => n % 2);
          for (const [file, text] of Object.entries(files)) write(dir, file, text);
          const result = crawlmark(cwd, 'apply', 'site', '--site', SITE, '--config', 'options.json', ...args);
          assert.equal(countListed(dir), listed);
          return result;
        };
        return [`apply, ${title}`, inTurns(rounds(large), { apply }).apply];
      });
      return { ...Object.fromEntries(applied), ...inTurns(rounds(large), looking(cwd, pages)) };
    }, os.tmpdir()),
  );
  for (const title of Object.keys(after))
    printRow(`${title}: ${label(large)} beside ${label(small)}`, after[title], before[title]);
}
