import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import robotsParser from 'robots-parser';
import { SITE } from './sites.mjs';

export const REPOSITORY = path.resolve(import.meta.dirname, '../..');
export const contender = (name) => path.join(import.meta.dirname, 'contenders', name);

export const sizes = (...usual) => process.env.SIZES?.split(',').map(Number) ?? usual;
export const rounds = (pages) => Number(process.env.ROUNDS ?? (pages > 20_000 ? 1 : pages > 1000 ? 5 : 9));
export const label = (pages) => pages.toLocaleString('en');

/** By default inside the checkout, where the hosts and the peers resolve. */
export function withFolder(use, parent = path.join(REPOSITORY, '.cache')) {
  fs.mkdirSync(parent, { recursive: true });
  const dir = fs.mkdtempSync(path.join(parent, 'bench-'));
  try {
    return use(dir);
  } finally {
    fs.rmSync(dir, { recursive: true });
  }
}

/** Runs a fresh process. `whole` is its wall time; `spent` is what its stopwatch counted. */
export function measure(args, { cwd = undefined, env = {} } = {}) {
  // Or the run would wait behind the writing of the site that was just generated.
  spawnSync('sync');
  const start = performance.now();
  const options = {
    cwd,
    env: {
      ...process.env,
      ASTRO_TELEMETRY_DISABLED: '1',
      XDG_CACHE_HOME: `${REPOSITORY}/.cache/records`,
      ...env,
    },
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: 20 * 60_000,
  };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', contender('stopwatch.mjs'), ...args],
    options,
  );
  const whole = performance.now() - start;
  assert.equal(status, 0, stdout.slice(-2000) + stderr);
  return { whole, stdout, ...JSON.parse([...stdout.matchAll(/MEASURED (.*)/g)].at(-1)[1]) };
}

/** Runs the contenders in turns, and gives each one's medians. */
export function inTurns(rounds, runs) {
  const results = Array.from({ length: rounds }, () => Object.values(runs).map((run) => run()));
  const median = (index, key) => results.map((round) => round[index][key]).sort((a, b) => a - b)[rounds >> 1];
  const medians = (index) =>
    Object.fromEntries(['whole', 'spent', 'megabytes'].map((key) => [key, median(index, key)]));
  return Object.fromEntries(Object.keys(runs).map((name, index) => [name, medians(index)]));
}

export function printRow(name, ours, theirs, key = 'whole') {
  const time = (result) => `${Math.round(result[key]).toLocaleString('en')} ms`;
  const memory = `${Math.round(ours.megabytes)} / ${Math.round(theirs.megabytes)}`;
  console.log(
    `| ${name} | ${time(ours)} | ${time(theirs)} | ${(ours[key] / theirs[key]).toFixed(2)} | ${memory} |`,
  );
}

export function countListed(dir) {
  const sitemaps = fs.readdirSync(dir).filter((file) => /^sitemap.*\.xml$/.test(file));
  return sitemaps.reduce(
    (sum, file) => sum + fs.readFileSync(path.join(dir, file), 'utf8').split('<url>').length - 1,
    0,
  );
}

/** Holds crawlmark's output to the count of open pages, and one blocked and one open page to their flags. */
export function assertRight(dir, listed, blocked, open) {
  const robots = robotsParser(`${SITE}/robots.txt`, fs.readFileSync(path.join(dir, 'robots.txt'), 'utf8'));
  const state = (page) => [
    robots.isAllowed(`${SITE}/${page}`),
    /content="noindex/.test(fs.readFileSync(path.join(dir, page, 'index.html'), 'utf8')),
  ];
  assert.deepEqual([countListed(dir), state(blocked), state(open)], [listed, [false, true], [true, false]]);
}
