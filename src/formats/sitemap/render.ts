import { isMap } from '../../common/maps.js';
import type { SitemapEntry } from '../../options/page-types.js';

/** Tells our sitemaps from the site's own, so that the next run replaces them. */
export const OUR_MARK = '<!-- Written by crawlmark, and replaced on each run. -->';
/** Tells `check` that a URL with no file is no mistake. */
export const SERVED_MARK = '<!-- no file -->';

export interface ListedEntry extends SitemapEntry {
  /** A server renders it, or another application. */
  isServed?: boolean;
}

export const MAX_URL_LENGTH = 2047;
export const MAX_SITEMAP_BYTES = 50 * 1024 * 1024;
export const SITEMAP_NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9';

const PROLOGUE = `<?xml version="1.0" encoding="UTF-8"?>\n${OUR_MARK}\n`;
/** Room for the prologue and the root element. */
const FRAME_BYTES = 512;

const MOST_NEWS = 1000;

export const EXTENSIONS = {
  xhtml: 'http://www.w3.org/1999/xhtml',
  image: 'http://www.google.com/schemas/sitemap-image/1.1',
  video: 'http://www.google.com/schemas/sitemap-video/1.1',
  news: 'http://www.google.com/schemas/sitemap-news/0.9',
};

const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

/** Gives ASCII alone, so that a character is a byte. What XML can't hold at all becomes a space. */
export const escapeXml = (text: string): string =>
  text.replace(/[&<>"']|[^ -~]/gu, (character) =>
    /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/u.test(character)
      ? ' '
      : `&${ENTITIES[character] ?? `#${character.codePointAt(0)}`};`,
  );

/** The groups of entries that fill one file each. */
export function fillFiles(entries: readonly SitemapEntry[], entryLimit: number): SitemapEntry[][] {
  const files: SitemapEntry[][] = [];
  let [bytes, news] = [0, 0];
  for (const entry of entries) {
    const size = sizeOf(entry);
    news += entry.news ? 1 : 0;
    const last = files.at(-1);
    if (!last || last.length === entryLimit || bytes + size > MAX_SITEMAP_BYTES || news > MOST_NEWS) {
      files.push([]);
      [bytes, news] = [FRAME_BYTES, entry.news ? 1 : 0];
    }
    files.at(-1)?.push(entry);
    bytes += size;
  }
  return files;
}

const sizeOf = (entry: SitemapEntry) => renderEntry(entry).length;

export function renderUrlset(entries: readonly SitemapEntry[]): string {
  const items = entries.map(renderEntry).join('');
  return `${PROLOGUE}<urlset xmlns="${SITEMAP_NAMESPACE}"${declarationsFor(items)}>\n${items}</urlset>\n`;
}

/** The `xmlns` attributes that some markup needs, but for those that `root` has. */
export const declarationsFor = (xml: string, root = ''): string =>
  Object.entries(EXTENSIONS)
    .filter(([prefix]) => xml.includes(`<${prefix}:`) && !root.includes(`xmlns:${prefix}=`))
    .map(([prefix, namespace]) => ` xmlns:${prefix}="${namespace}"`)
    .join('');

// The schema takes no exponent, which is how JavaScript prints a small number.
export const asDecimal = (value: number): string => value.toFixed(4).replace(/0{1,3}$/, '');

function renderEntry(entry: ListedEntry): string {
  const { url, lastmod, changefreq, priority, alternates } = entry;
  let xml = `<url><loc>${escapeXml(url)}</loc>`;
  if (lastmod) xml += `<lastmod>${lastmod}</lastmod>`;
  if (changefreq) xml += `<changefreq>${changefreq}</changefreq>`;
  if (priority !== undefined) xml += `<priority>${asDecimal(priority)}</priority>`;
  for (const link of alternates ?? []) {
    xml += `<xhtml:link rel="alternate" hreflang="${escapeXml(link.hreflang)}" href="${escapeXml(link.url)}"/>`;
  }
  return `${xml}${renderMedia(entry)}${entry.isServed ? SERVED_MARK : ''}</url>\n`;
}

export function renderMedia({ images, videos, news }: Omit<SitemapEntry, 'url'>): string {
  return (
    element(
      'image',
      'image',
      images?.map((loc) => ({ loc })),
    ) +
    element('video', 'video', videos) +
    element('news', 'news', news)
  );
}

/** A value in the terms of one of Google's extensions. A list repeats the element. */
function element(prefix: string, key: string, value: unknown): string {
  if (value === undefined) return '';
  if (Array.isArray(value)) return value.map((one) => element(prefix, key, one)).join('');
  const name = `${prefix}:${key.replace(/[A-Z]/g, '_$&').toLowerCase()}`;
  if (!isMap(value)) {
    const text =
      typeof value === 'boolean'
        ? value
          ? 'yes'
          : 'no'
        : key === 'rating'
          ? asDecimal(Number(value))
          : `${value}`;
    return `<${name}>${escapeXml(text)}</${name}>`;
  }
  const names = value.allow ?? value.deny;
  if (Array.isArray(names))
    return `<${name} relationship="${Object.keys(value)}">${names.join(' ')}</${name}>`;
  return `<${name}>${Object.entries(value)
    .map((field) => element(prefix, ...field))
    .join('')}</${name}>`;
}

export function renderIndex(urls: readonly string[]): string {
  const items = urls.map((url) => `<sitemap><loc>${escapeXml(url)}</loc></sitemap>\n`);
  return `${PROLOGUE}<sitemapindex xmlns="${SITEMAP_NAMESPACE}">\n${items.join('')}</sitemapindex>\n`;
}
