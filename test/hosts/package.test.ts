import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { docExample } from '../support/docs.js';
import { flagged, makeFolder, REPOSITORY, readFiles } from '../support/files.js';
import { tagsOf } from '../support/judges.js';
import { HOSTS_FOLDER, wanted } from '../support/toolchains.js';

test.runIf(wanted('git'))(
  'installs from a git URL, without Astro, and does its job',
  { timeout: 300_000 },
  () => {
    const cwd = makeFolder({
      'package.json': '{ "type": "module" }',
      'vite.config.mjs': docExample('docs/vite.md', 'vite.config.mjs').replace(", 'thanks.html'", ''),
      'index.html': flagged('nofollow: true'),
    });
    const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
    run('npm', 'install', '--no-audit', 'vite@6', `git+file://${REPOSITORY}`);
    run('npx', 'vite', 'build');
    expect(tagsOf(readFiles(path.join(cwd, 'dist')))).toEqual({ 'index.html': 'nofollow' });
    expect(run('npx', 'crawlmark', 'check', 'dist', '--strict')).toBe('No mistakes found.\n');
    expect(
      ['astro', '@11ty', '@docusaurus'].filter((name) => fs.existsSync(path.join(cwd, 'node_modules', name))),
    ).toEqual([]);
  },
);

test.runIf(wanted('astro-5'))('its types take right options and locals, and refuse wrong ones', () => {
  const code = `import type { AstroIntegration } from 'astro';
import crawlmark, { type PageFlags } from 'crawlmark';
import { isListed } from 'crawlmark/lists';
import { parseRobotsTxt } from 'crawlmark/robots';
import plugin from 'crawlmark/vite';
import type { PluginOption } from 'vite';
export const integration: AstroIntegration = crawlmark();
export const option: PluginOption = plugin({
  site: new URL('https://example.com'),
  pages: { '/a': { noindex: true, internal: true, sitemap: { priority: 1 } } },
  flags: { draft: false, internal: { robots: 'noindex' } },
  robotsTxt: { groups: [{ userAgent: ['a', 'b'], disallow: '/' }], ai: { training: false } },
  sitemap: { transform: async (entry) => (entry.url.length > 9 ? { ...entry, changefreq: 'daily' } : undefined) },
  ignore: ['site-missing'],
});
export const allowed: boolean = parseRobotsTxt('').verdict('/', 'a').allowed;
export const posts: { id: string }[] = [{ id: 'a' }].filter(isListed);
// @ts-expect-error
isListed('a');
// @ts-expect-error
export const flags: PageFlags = { noindex: 'yes' };
// @ts-expect-error
crawlmark({ sitemaps: false });
// @ts-expect-error
crawlmark({ sitemap: { transform: () => ({ loc: '' }) } });`;
  const cwd = makeFolder({ 'a.mts': code }, path.join(HOSTS_FOLDER, 'astro-5/.cache'));
  const tsc = [
    path.join(REPOSITORY, 'node_modules/typescript/bin/tsc'),
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    'a.mts',
  ];
  expect(execFileSync(process.execPath, tsc, { cwd, encoding: 'utf8' })).toBe('');
});
