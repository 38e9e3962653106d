import type { Folder } from '../output/folder.js';
import { type UrlSettings, Urls } from '../pages/urls.js';

/** How a finished folder is served, as far as its own sitemap shows: the origin, and how pages are spelled. Sitemaps that hold `skip` don't count. */
export function guessUrls(folder: Folder, site: string | undefined, skip?: string): UrlSettings {
  const sitemaps = ['sitemap.xml', 'sitemap-0.xml']
    .map((file) => folder.read(file)?.slice(0, 100_000))
    .filter((xml) => !skip || !xml?.includes(skip));
  const listed = [...sitemaps.join().matchAll(/<url>\s*<loc>\s*([^<\s]+)/g)].flatMap(
    ([, loc = '']) => URL.parse(loc) ?? [],
  );
  const { base } = new Urls({ site });
  const bare = listed.map(({ pathname }) => pathname.slice(base.length)).filter((path) => /[^/]$/.test(path));
  return {
    site: site ?? listed[0]?.origin,
    cleanUrls: bare.some((path) => folder.has(`${path}.html`)),
    folderSlash: !bare.some((path) => folder.has(`${path}/index.html`)),
  };
}
