// Any folder of HTML, whoever built it.

import path from 'node:path';
import { decodePath } from '../common/decode-path.js';
import type { Folder } from '../files/folder.js';
import { OUR_MARK } from '../formats/sitemap/render.js';
import type { Built } from '../model/built.js';
import { type UrlStyle, Urls } from '../model/urls.js';

/** A command's project is the working folder. Vercel's build output shows by its name. */
function placesOf({ dir }: Folder): Pick<Built, 'dir' | 'root' | 'projectDir' | 'adapter'> {
  const wroteTo = /^(.*[/\\])\.vercel[/\\]output[/\\]static$/s.exec(path.resolve(dir ?? ''))?.[1];
  return {
    dir,
    root: dir ?? '.',
    projectDir: '.',
    adapter: wroteTo ? { name: 'vercel', wroteTo } : undefined,
  };
}

/** For `check` and `why`, which only look. */
export const publishedFolder = (folder: Folder, site?: string): Built => ({
  kind: 'published',
  ...placesOf(folder),
  urls: guessUrlStyle(folder, site),
});

/** For `apply`. What we wrote in an earlier run must not decide this one. */
export const onlyCopy = (folder: Folder, site?: string): Built => ({
  kind: 'only-copy',
  ...placesOf(folder),
  urls: { cleanUrls: guessUrlStyle(folder, site, OUR_MARK).cleanUrls },
});

/** The folders that all listed URLs start with, and that most of them must lose to find their files. */
function baseOfListed(listed: readonly URL[], folder: Folder): string {
  const paths = listed.slice(0, 100).map(({ pathname }) => decodePath(pathname));
  const foundBelow = (base: string) =>
    paths
      .map((one) => one.slice(base.length).replace(/\/$/, ''))
      .filter((name) => [name, `${name}.html`, path.posix.join(name, 'index.html')].some(folder.has)).length;
  const first = `${paths[0]}/`;
  const bases = [...first.matchAll(/\//g)].map(({ index }) => first.slice(0, index + 1));
  const shared = bases.filter((base) => paths.every((one) => `${one}/`.startsWith(base)));
  // A site below /blog/ may have a folder of that name too.
  const least = Math.max(paths.length / 2, foundBelow('/'));
  return shared.find((base) => foundBelow(base) > least) ?? '/';
}

/** How a finished folder is served, as far as its own sitemap shows: the origin, the base, and how pages are spelled. Sitemaps that hold `skip` don't count. */
function guessUrlStyle(folder: Folder, site: string | undefined, skip?: string): UrlStyle {
  const sitemaps = folder.files
    .filter((file) => /^sitemap(-[\w-]+)?\.xml$/.test(file) && !/-[1-9]\d*\.xml$/.test(file))
    .sort((a, b) => a.length - b.length)
    .map((file) => folder.read(file)?.slice(0, 100_000))
    .filter((xml) => !skip || !xml?.includes(skip));
  const all = [...sitemaps.join().matchAll(/<url>\s*<loc>\s*([^<\s]+)/g)].flatMap(
    ([, loc = '']) => URL.parse(loc) ?? [],
  );
  // Where locales have domains of their own, robots.txt tells which is the site's.
  const robotsTxt = folder.read('robots.txt') ?? '';
  const origins = [...new Set(all.map(({ origin }) => origin))];
  const origin = origins.find((one) => robotsTxt.includes(`${one}/`)) ?? origins[0];
  const listed = all.filter((url) => url.origin === origin);
  // A Sitemap line that leads to this folder's own sitemap by a longer path shows the base.
  const named = [...robotsTxt.matchAll(/^sitemap:\s*https?:\/\/[^/]+(\/\S*\/)([^/\s]+)\s*$/gim)];
  const [, prefix = '/'] =
    named.find(
      ([, path = '', name = '']) =>
        folder.has(name) &&
        !folder.files.some((file) => file.startsWith(path.slice(1))) &&
        listed.every(({ pathname }) => `${pathname}/`.startsWith(path)),
    ) ?? [];
  const home =
    site ?? (listed[0] && listed[0].origin + (prefix === '/' ? baseOfListed(listed, folder) : prefix));
  const { base } = new Urls({ site: home });
  const bare = listed.map(({ pathname }) => pathname.slice(base.length)).filter((path) => /[^/]$/.test(path));
  return {
    site: home,
    cleanUrls: bare.some((path) => folder.has(`${path}.html`)),
    folderSlash: !bare.some((path) => folder.has(`${path}/index.html`)),
  };
}
