import { type Diagnostic, diagnose, lineAt } from '../diagnostics/diagnostic.js';
import { readDate } from '../flags/dates.js';
import { SITEMAP_DETAILS } from '../flags/values.js';
import { append } from '../maps.js';
import { checkOrigin, fileAt, pathOnSite } from '../output/find-sitemaps.js';
import { decodeUtf8 } from '../output/folder.js';
import type { Page } from '../pages/page.js';
import { queryOf } from '../pages/urls.js';
import { placeOfLine } from '../robots-txt/lint.js';
import { MAX_URL_LENGTH } from '../sitemap/entries.js';
import type { Item, ParsedSitemap } from '../sitemap/parse.js';
import { MAX_SITEMAP_BYTES, SITEMAP_NAMESPACE } from '../sitemap/render.js';
import type { BuiltSite } from './built-site.js';

/** `unlisted` holds each HTML file that a sitemap may not list, with the reason. */
export function checkSitemaps(
  site: BuiltSite,
  unlisted: ReadonlyMap<string, Page['unlisted']>,
  hasListable: boolean,
): Diagnostic[] {
  const found: Diagnostic[] = [];
  const seen = new Set<string>();
  for (const { file, xml, parsed } of site.sitemaps()) {
    seen.add(file);
    const place = (at: number) => ({ file, line: lineAt(xml, at) });
    const [problem, at = 0] = problemOf(xml, parsed) ?? [];
    if (problem) found.push(diagnose('sitemap-invalid', place(at), problem));

    found.push(...checkOrigin(file, parsed, site.urls));

    const wrong = new Map<string, { path: string; start: number }[]>();
    for (const { fields, start } of parsed.items) {
      const loc = decodeUtf8(fields.loc ?? '');
      const path = fields.loc && pathOnSite(loc, site.urls);
      if (!path) continue;
      const target = site.fileFor(path);
      const isBlocked = site.matcher.searchBlocker(path + queryOf(loc));
      const why = isBlocked ? 'blocked by robots.txt' : target ? unlisted.get(target) : 'absent';
      if (parsed.root === 'urlset' && why) append(wrong, why, { path, start });
      else if (why === 'absent') found.push(diagnose('sitemap-missing', place(start), path));
    }
    for (const [why, items] of wrong) {
      const [paths, first] = [items.map(({ path }) => path), place(items[0]?.start ?? 0)];
      found.push(
        why === 'absent'
          ? diagnose('sitemap-lists-absent', first, paths)
          : diagnose('sitemap-lists-excluded', first, why, paths),
      );
    }
  }

  const named = site.robots.lines.filter(({ kind }) => kind === 'sitemap');
  for (const line of named) {
    const file = fileAt(decodeUtf8(line.value), site.urls);
    // A sitemap in a folder that this build doesn't have is another application's.
    const isElsewhere =
      file?.includes('/') && !site.files.some((name) => name.startsWith(file.replace(/[^/]*$/, '')));
    if (file && !site.has(file) && !isElsewhere)
      found.push(diagnose('sitemap-missing', placeOfLine('robots.txt', line), `/${file}`));
  }
  if (site.has('sitemap.xml') && !seen.has('sitemap.xml')) {
    found.push(
      diagnose('sitemap-invalid', { file: 'sitemap.xml' }, 'it holds neither a urlset nor a sitemapindex'),
    );
  } else if (seen.size === 0 && named.length === 0 && hasListable) {
    found.push(diagnose('sitemap-missing', {}, `${site.urls.base}sitemap.xml`));
  }
  return found;
}

/** The first thing that makes a search engine refuse the file, and where it is. */
function problemOf(
  xml: string,
  { root, namespace, items, broken }: ParsedSitemap,
): [string, number?] | undefined {
  const markup = xml.replace(/<!--[\s\S]*?-->|<!\[CDATA\[[\s\S]*?\]\]>/g, ({ length }) => ' '.repeat(length));
  const ampersand = markup.search(/&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/);
  if (/^(\xEF\xBB\xBF)?\s+<\?xml\s/.test(xml)) return ['something stands before the XML declaration'];
  if (ampersand >= 0) return ['an & must be written as &amp;', ampersand];
  if (broken) return broken;
  if (namespace !== SITEMAP_NAMESPACE)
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

function problemOfItem({ fields: { loc = '', lastmod, changefreq, priority } }: Item): string | undefined {
  if (!/^https?:\/\/\S+$/.test(loc) || loc.length > MAX_URL_LENGTH)
    return 'loc must be a full URL of under 2,048 characters';
  const isW3cDate = (date: string) =>
    /^\d{4}(-\d\d)?$/.test(date) ||
    (/^\d{4}-\d\d-\d\d(T|Z|[+-]|$)/.test(date) && readDate(date.slice(0, 10)));
  if (lastmod !== undefined && !isW3cDate(lastmod)) return 'lastmod must be a date such as 2026-05-06';
  for (const [key, value] of Object.entries({ changefreq, priority })) {
    const { read, expected } = SITEMAP_DETAILS[key as 'changefreq' | 'priority'];
    if (value !== undefined && read(value) === undefined) return `${key} must be ${expected}`;
  }
  return undefined;
}
