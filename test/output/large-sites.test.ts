// Past a certain size, a second thread reads ahead and renames run in parallel. Neither may show in the result.
import fs from 'node:fs';
import os from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { readFacts } from '../../src/html/facts.js';
import { DiskFolder } from '../../src/output/disk-folder.js';
import { ask } from '../../src/output/helper.js';
import { scanMeanwhile } from '../../src/output/scan-meanwhile.js';
import { standalonePage } from '../../src/output/site.js';
import { Urls } from '../../src/pages/urls.js';
import { configure, Run } from '../../src/pipeline.js';
import { crawlmark } from '../support/command.js';
import { flagged, makeFolder, page, readFiles, writeFiles } from '../support/files.js';
import { listedPaths, SITE } from '../support/judges.js';
import { applyTo, build, errorsOf, placed } from '../support/pipeline.js';
import { eventually } from '../support/project.js';

// A helper that is running already takes part in smaller sites.
beforeAll(() => {
  ask('scanPages', []);
});
afterEach(() => vi.restoreAllMocks());

const OWN_NOINDEX = '<meta name="robots" content="noindex">';
const KINDS = [
  page(),
  page('', OWN_NOINDEX),
  flagged('draftDesign: true'),
  page(`<link rel="canonical" href="${SITE}/é/">`),
  `<!-- noindex: true -->${page()}`,
  Buffer.from(`\uFEFF${page(OWN_NOINDEX)}`, 'utf16le'),
  page('<meta name="robots" content="noindx">'),
];
const PAGES = 1400;
const FILES = Object.fromEntries(
  Array.from({ length: PAGES }, (_, n) => [`é-${n}/index.html`, KINDS[n % KINDS.length]]),
);
const hasSecondCore = os.availableParallelism() > 1;

test.runIf(hasSecondCore)(
  'the helper reads ahead, but leaves alone each page that may hold a flag',
  async () => {
    const folder = new DiskFolder(makeFolder(FILES));
    await eventually(async () => {
      const scanned = folder.scanAhead(Object.keys(FILES));
      scanned(0);
      await setTimeout(100);
      const tags = KINDS.map((_, kind) => scanned(700 + kind)).map((facts) => facts && !!facts.robotsTags);
      expect(tags).toEqual([false, true, undefined, false, undefined, true, true]);
    });
  },
);

test.runIf(hasSecondCore)('a host wakes the helper early only for a large site', async () => {
  vi.resetModules();
  const { expectPages } = await import('../../src/output/look-ahead.js');
  const { isHelperRunning } = await import('../../src/output/helper.js');
  expectPages(11_999);
  expect(isHelperRunning()).toBe(false);
  expectPages(12_000);
  expect(isHelperRunning()).toBe(true);
});

test.runIf(hasSecondCore)('fetching the files of edits changes none, and holds up no later job', async () => {
  const dir = makeFolder(FILES);
  const before = readFiles(dir);
  const folder = new DiskFolder(dir);
  for (const file of folder.list()) folder.edit(file, (bytes) => [bytes, '!']);
  const answer = ask('scanPages', [page()]);
  await eventually(() => expect(answer()).toEqual([readFacts(page())]));
  expect(readFiles(dir)).toEqual(before);
  folder.commit();
  expect(Object.values(readFiles(dir))).toEqual(Object.values(before).map((text) => `${text}!`));
});

test('a large folder comes out as it does in memory, in a first run and a later one', async () => {
  const dir = makeFolder(FILES);
  const inMemory = await build(FILES, {}, { isOnlyCopy: true });
  await applyTo(dir, { staging: true });
  const { diagnostics } = await applyTo(dir);
  expect(readFiles(dir)).toEqual(inMemory.out);
  expect(listedPaths(inMemory.out['sitemap.xml'])).toHaveLength((PAGES / KINDS.length) * 3);
  const misplaced = (found) => found.map(placed).filter((one) => one.startsWith('flag-misplaced'));
  expect(misplaced(diagnostics)).toEqual(misplaced(inMemory.diagnostics));
  expect(misplaced(diagnostics)).toHaveLength(PAGES / KINDS.length);
});

test('pages that change between the two steps are judged as if they had been built so', async () => {
  const names = Object.keys(FILES);
  const dir = makeFolder(Object.fromEntries(names.map((name) => [name, page()])));
  const rendered = names.map((name) => ({
    ...standalonePage(name, []),
    facts: readFacts(page()),
    size: page().length,
  }));
  const config = configure({ site: SITE, pages: { '/*7': { draftDesign: true } } });
  const site = { urls: new Urls({ site: SITE }), locales: [], root: dir, sourceOf: (file) => file };
  const run = new Run(config, { ...site, folder: new DiskFolder(dir), rendered });
  run.markPages(names);

  const later = Object.fromEntries(names.map((name, n) => [name, KINDS[[0, 1, 3][n % 3]]]));
  writeFiles(dir, later);
  // As for a host that serves `/é-0` from a file of that name.
  fs.rmSync(`${dir}/é-0`, { recursive: true });
  writeFiles(dir, { 'é-0': page() });
  await run.finish();

  const { 'é-0/index.html': moved, ...stayed } = later;
  const fresh = makeFolder({ ...stayed, 'é-0': moved });
  await new Run(config, { ...site, folder: new DiskFolder(fresh) }).finish();
  expect(readFiles(dir)).toEqual(readFiles(fresh));
  const open = names.filter((_, n) => n > 0 && n % 3 === 0 && n % 10 !== 7);
  expect(listedPaths(readFiles(dir)['sitemap.xml'])).toHaveLength(open.length);
});

test('the command says the same where a thread is refused, or dies', () => {
  const threadsAre = (worker) => {
    const preload = `${makeFolder({ 'a.mjs': `import threads from 'node:worker_threads';\nthreads.Worker = ${worker};` })}/a.mjs`;
    return { NODE_OPTIONS: `--import ${pathToFileURL(preload)}` };
  };
  const plain = Array.from({ length: 11_000 }, (_, n) => [`${n}/index.html`, page()]);
  const dir = makeFolder({ ...FILES, ...Object.fromEntries(plain) });
  const [usual, ...others] = [
    {},
    threadsAre("class { constructor() { throw new Error('Refused'); } }"),
    threadsAre("class extends threads.Worker { constructor() { super('throw 1', { eval: true }); } }"),
  ].map((env) => [
    crawlmark(['apply', dir, '--site', SITE, '--json'], { env }),
    crawlmark(['check', dir, '--json'], { env }),
  ]);
  expect(others).toEqual([usual, usual]);
  const exits = threadsAre('class { constructor() { process.exit(9); } }');
  expect(crawlmark(['check', dir], { env: exits }).status).toBe(hasSecondCore ? 9 : usual[1].status);
  const misspelt = JSON.parse(usual[1].stdout).diagnostics.filter(({ code }) => code === 'tag-misspelt');
  expect([usual[0].status, misspelt.length]).toEqual([0, PAGES / KINDS.length]);
});

test('a rename that fails among many is reported, and leaves no staged file', async () => {
  const dir = makeFolder(Object.fromEntries(Object.entries(FILES).slice(0, 1000)));
  const { renameSync } = fs;
  const failing = (from, to) => {
    if (to.includes('é-702/')) throw new Error('EACCES: permission denied, rename');
    renameSync(from, to);
  };
  vi.spyOn(fs, 'renameSync').mockImplementation(failing);
  vi.spyOn(fs.promises, 'rename').mockImplementation(async (from, to) => failing(from, to));
  expect(await errorsOf(applyTo(dir))).toEqual(['file-access é-702/index.html']);
  expect(Object.keys(readFiles(dir)).filter((file) => file.includes('staged'))).toEqual([]);
});

test.each([500, 0])('each page in memory gets its own facts (the helper has %i ms)', async (time) => {
  const text = 'Text '.repeat(1000);
  const kinds = [
    (link) => page(link, text),
    (link) => page(link, text + OWN_NOINDEX),
    (link) => page(`<script>'</head>'; // ${text}</script>${link}`),
    (link) => page(link, text).replace('</head>', ''),
    (link) => link,
  ];
  const pages = Array.from({ length: 1050 }, (_, n) => kinds[n % 5](`<link rel="canonical" href="/é-${n}">`));
  const factsOf = scanMeanwhile(pages);
  await setTimeout(time);
  const later = pages.with(500, pages[500] + OWN_NOINDEX);
  const backwards = [...later.entries()].reverse();
  expect(backwards.map(([index, html]) => ({ ...factsOf(index, html), readFrom: undefined }))).toEqual(
    backwards.map(([, html]) => readFacts(html)),
  );
});
