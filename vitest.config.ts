import { defineConfig } from 'vitest/config';

const builds = { testTimeout: 120_000, hookTimeout: 240_000 };

// Tests under test/hosts run in both projects. Those named *.hosts.test.ts need more than this checkout installs.
export default defineConfig({
  test: {
    maxConcurrency: 2,
    maxWorkers: 2,
    projects: [
      { test: { ...builds, name: 'quick', include: ['test/**/*.test.ts'], exclude: ['**/*.hosts.test.ts'] } },
      {
        test: {
          ...builds,
          name: 'hosts',
          include: ['test/hosts/**/*.test.ts'],
          env: { CRAWLMARK_HOSTS: '1' },
          globalSetup: 'test/support/install-hosts.ts',
        },
      },
    ],
  },
});
