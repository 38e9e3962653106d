// Astro and Vite, beside the plugins that crawlmark replaces.
import assert from 'node:assert/strict';
import fs from 'node:fs';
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
import { openPages, write, writeAstroSite, writePages } from './sites.mjs';

function astroBuild(cwd, name, env = {}) {
  // A cache each: Astro would clear a shared one at every turn.
  const config = `import config from ${JSON.stringify(contender('astro-config.mjs'))};\nexport default { ...config, cacheDir: '.${name}' };`;
  write(cwd, 'astro.config.mjs', config);
  fs.rmSync(`${cwd}/dist`, { recursive: true, force: true });
  return measure([`${REPOSITORY}/node_modules/.bin/astro`, 'build', '--silent'], {
    cwd,
    env: { CONTENDER: name, NODE_OPTIONS: '--max-old-space-size=8192', ...env },
  });
}

export function astro() {
  const cases = [
    ...sizes(100, 5000).map((pages) => ({ pages })),
    { pages: sizes(5000).at(-1), hasOther: true },
    { pages: sizes(50_000).at(-1), locales: ['', 'fr/', 'de/'] },
  ];
  for (const { pages, locales, hasOther } of cases) {
    withFolder((cwd) => {
      writeAstroSite(cwd, { pages, locales });
      const build = (name) => () => {
        const result = astroBuild(cwd, name, { LOCALES: `${locales?.length}`, HAS_OTHER: `${hasOther}` });
        if (name === 'peer') assert.equal(countListed(`${cwd}/dist`), pages);
        else assertRight(`${cwd}/dist`, openPages(pages), `blog/post-${locales ? 9 : 27}/`, 'blog/post-0/');
        return result;
      };
      const { ours, peer } = inTurns(rounds(pages), { ours: build('crawlmark'), peer: build('peer') });
      const setting = locales ? ' in three locales' : hasOther ? ' with another integration' : '';
      printRow(`astro build, ${label(pages)}${setting}`, ours, peer);
    });
  }
}

export function vite() {
  for (const pages of sizes(2000)) {
    withFolder((cwd) => {
      writePages(cwd, { pages });
      const build = (name) => () => {
        const result = measure([contender('vite-build.mjs'), name, `${pages}`], { cwd });
        if (name === 'peer') assert.equal(countListed(`${cwd}/dist`), pages);
        else assertRight(`${cwd}/dist`, openPages(pages), 'blog/post-27/', 'blog/post-0/');
        return result;
      };
      const { ours, peer } = inTurns(rounds(pages), { ours: build('crawlmark'), peer: build('peer') });
      printRow(`vite build, ${label(pages)}`, ours, peer);
    });
  }
}

const OPEN_ENTRIES = 100;

export function requests() {
  for (const entries of sizes(10, 10_000)) {
    withFolder((cwd) => {
      writeAstroSite(cwd, {
        pages: OPEN_ENTRIES + entries,
        flagged: (n) => n >= OPEN_ENTRIES,
        isOnDemand: true,
      });
      const serve = (name) => {
        astroBuild(cwd, name, { ADAPTER: 'node' });
        fs.renameSync(`${cwd}/dist`, `${cwd}/${name}`);
        return () => measure([contender('requests.mjs'), name, `${OPEN_ENTRIES}`], { cwd });
      };
      const { ours, none, empty } = inTurns(rounds(entries), {
        ours: serve('crawlmark'),
        none: serve('none'),
        empty: serve('empty'),
      });
      printRow(`2,000 on-demand requests, ${label(entries)} flagged entries`, ours, none, 'spent');
      printRow("the same with an empty middleware in crawlmark's place", empty, none, 'spent');
    });
  }
}
