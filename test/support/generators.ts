// Generators that are programs of their own. `.ci/run` installs them.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CLI } from './command.js';
import { wanted } from './toolchains.js';

export const HUGO = { build: ['hugo'], folder: 'public', source: 'content' };
export const JEKYLL = { build: ['jekyll', 'build'], folder: '_site', source: '.' };

/** Some releases of Hugo write a blank line before the XML declaration, which the judges refuse. */
export const HUGO_SITEMAPS = Object.fromEntries(
  [
    ['sitemap', 'urlset', '{{ range .Pages }}<url><loc>{{ .Permalink }}</loc></url>{{ end }}'],
    [
      'sitemapindex',
      'sitemapindex',
      '{{ range . }}<sitemap><loc>{{ .SitemapAbsURL }}</loc></sitemap>{{ end }}',
    ],
  ].map(([name, root, items]) => [
    `layouts/_default/${name}.xml`,
    `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${items}</${root}>`,
  ]),
);

/** They need no packages beside the site. */
const BARE = { dir: path.join(os.tmpdir(), 'crawlmark-generators') };
fs.mkdirSync(BARE.dir, { recursive: true });
fs.writeFileSync(path.join(BARE.dir, 'package.json'), '{}');

export const generatorDrivers = (name, driver) =>
  wanted(name) ? [{ name, toolchain: BARE, ...driver }] : [];

export function generate([program, ...args], dir) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: dir,
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
    encoding: 'utf8',
  });
  if (status !== 0)
    throw new Error(error ? `${program} must be on the PATH: ${error.message}` : stdout + stderr);
}

/** Builds, and runs `apply` if the site has crawlmark's options. */
export async function applyAfter({ build, folder, source }, project) {
  generate(build, project.dir);
  const config = 'crawlmark.config.mjs';
  if (!fs.existsSync(path.join(project.dir, config))) return { status: 0, log: '', codes: [] };
  return project.run([CLI, 'apply', folder, '--source', source, '--config', config]);
}
