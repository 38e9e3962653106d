import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { fillFiles } from '../../formats/sitemap/render.js';
import type { SitemapEntry } from '../../options/page-types.js';
import type { SitemapOptions } from '../../options/schema.js';
import { globFinder } from '../glob-finder.js';
import type { OurSitemap } from '../site-model.js';
import type { Urls } from '../urls.js';
import { LAST_SECTION, partName } from './names.js';

/** Which entry goes into which file. */
export function divideEntries(
  entries: readonly SitemapEntry[],
  { filename, entryLimit, sections }: SitemapOptions,
  urls: Urls,
  problems: Diagnostic[],
): OurSitemap['parts'] {
  const partsOf = (name: string, some: readonly SitemapEntry[]) =>
    fillFiles(some, entryLimit).map((filled, number, all) => ({
      file: all.length > 1 ? partName(name, number) : name,
      entries: filled,
    }));
  const names = Object.keys(sections);
  if (names.length === 0) return partsOf(filename, entries);

  const globs = Object.entries(sections).flatMap(([name, written]) =>
    written.map((glob) => [name, glob] as const),
  );
  const sectionOf = globFinder(globs, urls);
  const bySection = Map.groupBy(entries, ({ url }) => sectionOf(url) ?? LAST_SECTION);
  for (const name of names)
    if (!bySection.has(name)) problems.push(diagnose('sitemap-section-empty', {}, name));
  return [...new Set([...names, LAST_SECTION])].flatMap((name) =>
    partsOf(partName(filename, name), bySection.get(name) ?? []),
  );
}
