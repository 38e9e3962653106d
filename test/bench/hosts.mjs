// Each other host, beside its build without crawlmark. They are installed as for the host tests.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { runnerImport } from 'vite';
import {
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
import { openPages, post, SITE, write } from './sites.mjs';

const LATEST = /^(vitepress-2|ssg-28|sveltekit-3|router-8|eleventy-3|docusaurus-3)$/;

// The tests' helpers clean up after a test, and here there is none.
const noVitest = {
  name: 'no-vitest',
  enforce: 'pre',
  transform: (code) => code.replace(/import \{(.*)\} from 'vitest';/, 'const {$1} = { afterAll() {} };'),
};
const load = async (file) =>
  (await runnerImport(`${REPOSITORY}/test/support/${file}`, { plugins: [noVitest] })).module;

export async function hosts() {
  process.env.CRAWLMARK_HOSTS = '1';
  process.env.CRAWLMARK_ONLY ??= LATEST.source;
  (await load('install-hosts.ts')).default();
  const files = fs.readdirSync(`${REPOSITORY}/test/support/drivers`);
  const drivers = (await Promise.all(files.map((file) => load(`drivers/${file}`)))).flatMap(
    (one) => one.default,
  );
  const oneEach = [...Map.groupBy(drivers, ({ toolchain }) => toolchain.name).values()].map(
    ([first]) => first,
  );
  for (const pages of sizes(1000)) for (const driver of oneEach) compare(driver, pages);
}

function compare({ name, toolchain, files, run, folder }, amount) {
  const names = Array.from({ length: amount }, (_, n) => (n ? `blog/post-${n}` : 'index'));
  const site = {
    pages: Object.fromEntries(names.map((one, n) => [one, post(n)])),
    head: '<meta name="robots" content="index">',
    copied: {},
  };
  withFolder((dir) => {
    const build = (options) => {
      const cwd = `${dir}/${options ? 'ours' : 'none'}`;
      const manifest = fs.readFileSync(`${toolchain.dir}/package.json`);
      for (const [file, content] of Object.entries({
        'package.json': manifest,
        ...files({ ...site, options }),
      }))
        write(cwd, file, content);
      return () => {
        fs.rmSync(`${cwd}/${folder}`, { recursive: true, force: true });
        const result = run({
          run: ([program, ...args]) =>
            measure([`${toolchain.dir}/node_modules/.bin/${program}`, ...args], { cwd }),
        });
        if (options) assert.equal(countListed(`${cwd}/${folder}`), openPages(amount));
        return result;
      };
    };
    const { ours, none } = inTurns(rounds(amount), {
      ours: build(JSON.stringify({ site: SITE })),
      none: build(undefined),
    });
    printRow(`${name}, ${label(amount)}`, ours, none);
  }, `${toolchain.dir}/.cache`);
}
