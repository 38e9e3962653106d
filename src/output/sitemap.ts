import { diagnose } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import { groupBy } from '../maps.js';
import type { SitemapEntry } from '../options/page-types.js';
import type { SitemapOptions } from '../options/schema.js';
import { OUR_MARK, renderIndex, renderUrlsets } from '../sitemap/render.js';
import { fileAt, findSitemaps, namedSitemaps } from './find-sitemaps.js';
import { collectEntries, whyUnlisted } from './listing.js';
import type { SiteRules } from './robots.js';
import type { Plan } from './site.js';

/** Starlight's pages, many themes and astro-robots-txt point here. */
const COMMON_INDEX = 'sitemap-index.xml';

export interface Sitemaps {
  /** The files that we wrote. */
  files: string[];
  /** The one that robots.txt should name. */
  main?: string;
}

/** Writes our sitemap, or prunes the site's own. Either way, what we wrote in an earlier run goes. */
export async function writeSitemaps(plan: Plan, rules: SiteRules): Promise<Sitemaps> {
  const { site, options } = plan;
  const own = findSitemaps(site.folder, plan.files, rules.own, site.urls);
  for (const [file, xml] of own) {
    if (!xml.slice(0, 200).includes(OUR_MARK)) continue;
    own.delete(file);
    if (!file.includes('/')) site.folder.remove(file);
  }
  if (!options.sitemap) return { files: [] };

  const mayHaveOwn = own.size > 0 || site.onDemand?.some(({ pattern }) => pattern.endsWith('.xml'));
  const theirs =
    mayHaveOwn &&
    (await import('./own-sitemaps.js')).keepOwnSitemaps(plan, own, options.sitemap, rules.matcher);
  if (options.staging) return { files: [] };
  if (theirs) return theirs;

  const entries = await entriesOrReason(plan, options.sitemap, rules);
  return entries.length > 0 ? writeOurs(plan, entries, options.sitemap, rules) : { files: [] };
}

async function entriesOrReason(
  plan: Plan,
  options: SitemapOptions,
  { matcher }: SiteRules,
): Promise<SitemapEntry[]> {
  const { site, pages, diagnostics } = plan;
  const { origin } = site.urls;
  if (!origin) {
    diagnostics.push(diagnose('site-missing', {}));
    return [];
  }
  const astray = pages.filter(
    ({ unlisted, verdict }) => unlisted === 'canonical on the other host' && verdict.listed,
  );
  if (astray.length > 0)
    diagnostics.push(
      diagnose(
        'canonical-other-host',
        {},
        astray.map(({ path }) => path),
        origin,
      ),
    );

  const entries = await collectEntries(plan, options, matcher);
  if (entries.length === 0) {
    const reasons = groupBy(
      pages,
      (page) => whyUnlisted(page, matcher) ?? 'dropped by transform, which must return its entry',
    );
    reasons.delete('no document');
    const why = [...reasons].map(([reason, alike]) => `${count(alike.length, 'page')}: ${reason}`).join('; ');
    diagnostics.push(diagnose('sitemap-empty', {}, why || 'the build has made none'));
  }
  return entries;
}

function writeOurs(
  plan: Plan,
  entries: SitemapEntry[],
  { filename, entryLimit }: SitemapOptions,
  rules: SiteRules,
): Sitemaps {
  const { folder, urls, sourceOf } = plan.site;
  const write = (file: string, content: string | string[]) => {
    const standing = folder.read(file)?.trim();
    if (standing && !standing.includes(OUR_MARK))
      plan.diagnostics.push(diagnose('sitemap-name-taken', { file: sourceOf(file) }));
    else folder.write(file, content);
  };
  const urlsets: string[] = [];
  for (const { pieces, isLast } of renderUrlsets(entries, entryLimit)) {
    const isOnly = isLast && urlsets.length === 0;
    const file = isOnly ? filename : filename.replace(/(-index)?\.xml$/, `-${urlsets.length}.xml`);
    write(file, pieces);
    urlsets.push(file);
  }

  const pointsToIndex = (link: string) =>
    link.endsWith(`/${COMMON_INDEX}`) && (!URL.canParse(link) || fileAt(link, urls) === COMMON_INDEX);
  const isLinked = [...plan.sitemapLinks, ...namedSitemaps(rules.own)].some(pointsToIndex);
  const indexes = [...new Set([filename, isLinked ? COMMON_INDEX : filename])].filter(
    (file) => !urlsets.includes(file),
  );
  for (const file of indexes)
    write(file, renderIndex(urlsets.map((part) => urls.origin + urls.fileAddress(part))));

  const parts = urlsets.length > 1 ? ` in ${urlsets.length} files` : '';
  plan.written.push(`${filename} (${count(entries.length, 'URL')}${parts})`);
  return { files: [...urlsets, ...indexes], main: filename };
}
