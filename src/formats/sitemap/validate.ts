import { isHreflangCode } from '../../common/language.js';
import { SITEMAP_DETAILS } from '../../flags/sitemap-details.js';
import type { Item, ParsedSitemap } from './parse.js';
import { EXTENSIONS, MAX_SITEMAP_BYTES, MAX_URL_LENGTH, SITEMAP_NAMESPACE } from './render.js';

/** The first thing that makes a search engine refuse the file, and where it is. */
export function problemOf(
  xml: string,
  { root, namespace, items, broken }: ParsedSitemap,
): [problem: string, at?: number] | undefined {
  const markup = (root ? xml : '').replace(
    /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)/g,
    ({ length }) => ' '.repeat(length),
  );
  const ampersand = markup.search(/&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/);
  if (/^(\xEF\xBB\xBF)?\s+<\?xml\s/.test(xml)) return ['something stands before the XML declaration'];
  if (ampersand >= 0) return ['an & must be written as &amp;', ampersand];
  if (broken) return broken;
  if (root && namespace !== SITEMAP_NAMESPACE)
    return [`<${root}> needs xmlns="${SITEMAP_NAMESPACE}"`, markup.indexOf(`<${root}`)];
  if (items.length === 0) return ['it is empty'];
  if (items.length > 50_000 || xml.length > MAX_SITEMAP_BYTES)
    return ['one file may hold 50,000 URLs and 50 MB'];
  for (const item of items) {
    const problem = problemOfItem(item);
    if (problem) return [problem, item.start];
  }
  return undefined;
}

/** The first value that a search engine passes over, in a file that it reads. */
export function flawOf(
  xml: string,
  { items, rootTag }: ParsedSitemap,
): [flaw: string, at: number] | undefined {
  const root = xml.slice(rootTag?.start ?? 0, rootTag?.end ?? 0);
  for (const [prefix, namespace] of Object.entries(EXTENSIONS)) {
    const at = xml.indexOf(`<${prefix}:`);
    const declared = new RegExp(`xmlns:${prefix}\\s*=\\s*["']([^"']*)`).exec(
      root + xml.slice(at, at + 300),
    )?.[1];
    if (at >= 0 && declared !== namespace)
      return [`<${prefix}:…> needs xmlns:${prefix}="${namespace}"`, rootTag?.start ?? 0];
  }
  for (const { start, fields, children } of items) {
    if (
      fields.lastmod &&
      !/^[\d-]+(T\d\d:[0-5]\d(:[0-5]\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)|Z|[+-]\d\d:\d\d)?$/.test(fields.lastmod)
    )
      return ['a time in lastmod must be whole and have a zone, as in 2026-05-06T10:00:00Z', start];
    const code = children
      .map(({ attributes }) => attributes.hreflang)
      .find((one) => one !== undefined && !isHreflangCode(one));
    if (code !== undefined) return [`hreflang="${code}" is no language code`, start];
  }
  return undefined;
}

function problemOfItem({ fields: { loc = '', lastmod, changefreq, priority } }: Item): string | undefined {
  if (!/^https?:\/\/[^ \t\r\n]+$/i.test(loc) || loc.length > MAX_URL_LENGTH)
    return 'loc must be a full URL of under 2,048 characters';
  if (lastmod !== undefined && !isW3cDate(lastmod)) return 'lastmod must be a date such as 2026-05-06';
  for (const [key, value] of Object.entries({ changefreq, priority })) {
    const { read, expected } = SITEMAP_DETAILS[key as 'changefreq' | 'priority'];
    if (value !== undefined && read(value) === undefined) return `${key} must be ${expected}`;
  }
  return undefined;
}

function isW3cDate(date: string): boolean {
  if (!/^\d{4}-\d\d-\d\d(T|Z|[+-]|$)/.test(date)) return /^\d{4}(-\d\d)?$/.test(date);
  try {
    return Temporal.PlainDate.from(date.slice(0, 10)).year >= 1000;
  } catch {
    return false;
  }
}
