import { defineConfig } from 'vitest/config';

const builds = { testTimeout: 120_000, hookTimeout: 240_000 };

// The quick project has the real builds that cover most. The hosts project has them all, on every version.
const QUICK_BUILDS = [
  'readme',
  'scripts',
  'astro/collections',
  'astro/content-config',
  'astro/pages',
  'astro/server',
  'vite/plain',
];
export default defineConfig({
  test: {
    // Keeps the records of the tests' sites out of the user's own cache.
    env: { XDG_CACHE_HOME: `${import.meta.dirname}/.cache/records` },
    maxConcurrency: 2,
    maxWorkers: 2,
    projects: [
      {
        test: {
          ...builds,
          name: 'quick',
          include: [
            'test/*.test.ts',
            'test/!(hosts)/**/*.test.ts',
            ...QUICK_BUILDS.map((name) => `test/hosts/${name}.test.ts`),
          ],
        },
      },
      {
        test: {
          ...builds,
          name: 'hosts',
          include: ['test/hosts/**/*.test.ts'],
          env: { CRAWLMARK_HOSTS: '1' },
          // A dev server learns of an edit through the host's file watchers, which may miss one on a busy machine.
          retry: 2,
          globalSetup: 'test/support/install-hosts.ts',
        },
      },
    ],
  },
});
