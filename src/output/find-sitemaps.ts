import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { decodePath } from '../flags/decode-path.js';
import { isSameSite, type Urls } from '../pages/urls.js';
import { toText } from '../robots-txt/bytes.js';
import type { RobotsFile } from '../robots-txt/parse.js';
import type { ParsedSitemap } from '../sitemap/parse.js';
import type { Folder } from './folder.js';

/** The path of a URL on this site. With or without `www.`, in either scheme. */
export function pathOnSite(link: string, urls: Urls): string | undefined {
  const exact = urls.pathOfLink(link);
  if (exact !== undefined) return exact;
  const url = urls.resolve(link);
  if (!url || (urls.origin && !isSameSite(url.origin, urls.origin))) return undefined;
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

/** A sitemap that was built for another address, such as localhost, says nothing of these pages. */
export function checkOrigin(file: string, { root, items }: ParsedSitemap, urls: Urls): Diagnostic[] {
  const first = items[0]?.fields.loc;
  const isForeign =
    root === 'urlset' &&
    first &&
    urls.origin &&
    !items.some(({ fields }) => pathOnSite(fields.loc ?? '', urls));
  return isForeign
    ? [diagnose('sitemap-other-site', { file }, toText(first), `${urls.origin}${urls.base}`)]
    : [];
}
