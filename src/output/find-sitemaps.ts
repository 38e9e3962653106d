import { decodePath } from '../flags/decode-path.js';
import type { Urls } from '../pages/urls.js';
import { toText } from '../robots-txt/bytes.js';
import type { RobotsFile } from '../robots-txt/parse.js';
import type { Folder } from './folder.js';

/** The path of a URL on this site. Sitemaps often differ from `site` by `www.` or by the scheme. */
export function pathOnSite(link: string, urls: Urls): string | undefined {
  const url = urls.resolve(link);
  const bareHost = (origin: string) => origin.replace(/^https?:\/\/(www\.)?/, '');
  if (!url || (urls.origin && bareHost(url.origin) !== bareHost(urls.origin))) return undefined;
  return urls.pathOf(urls.resolve(url.pathname.replace(/^\/+/, '/')));
}

export function fileAt(link: string, urls: Urls): string | undefined {
  const path = pathOnSite(link, urls);
  return path && decodePath(path.slice(urls.base.length));
}

export function namedSitemaps({ lines }: RobotsFile): string[] {
  return lines.filter(({ kind }) => kind === 'sitemap').map(({ value }) => toText(value));
}

/** The folder's sitemaps and their contents. They are known by their root element, since plugins let them take any name. */
export function findSitemaps(
  folder: Folder,
  files: readonly string[],
  robots: RobotsFile,
  urls: Urls,
): Map<string, string> {
  const named = new Set(namedSitemaps(robots).map((link) => fileAt(link, urls)));
  const sitemaps = new Map<string, string>();
  for (const file of files) {
    // A feed for each tag would be much to read, so below the top a sitemap must be called one.
    const mayBeOne = file.endsWith('.xml') && (!file.includes('/') || /sitemap/i.test(file));
    const xml = mayBeOne || named.has(file) ? folder.read(file) : undefined;
    if (xml && /<(\w+:)?(urlset|sitemapindex)[\s>]/.test(xml.slice(0, 4096))) sitemaps.set(file, xml);
  }
  return sitemaps;
}

/** Whether a sitemap is the whole site's, and not one for its news or its shop. */
export function isMainSitemap(file: string, xml: string): boolean {
  return (
    !file.includes('/') &&
    (/^sitemap([-_]?(index|\d+))?\.xml$/i.test(file) || /sitemapindex[\s>]/.test(xml.slice(0, 4096)))
  );
}
