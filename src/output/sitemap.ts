import { isDeepStrictEqual } from 'node:util';
import { diagnose } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import type { SitemapEntry } from '../options/page-types.js';
import { parseOptions } from '../options/parse.js';
import type { SitemapOptions } from '../options/schema.js';
import { groupBy } from '../pages/group-by.js';
import { OUR_MARK, renderIndex, renderUrlsets } from '../sitemap/render.js';
import { fileAt, findSitemaps, isMainSitemap, namedSitemaps } from './find-sitemaps.js';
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
  const { site, options, diagnostics } = plan;
  const own = findSitemaps(site.folder, plan.files, rules.own, site.urls);
  for (const [file, xml] of own) {
    if (!xml.slice(0, 200).includes(OUR_MARK)) continue;
    own.delete(file);
    if (!file.includes('/')) site.folder.remove(file);
  }
  if (!options.sitemap) return { files: [] };

  const { filename } = options.sitemap;
  const isIndex = (file: string) => own.get(file)?.includes('sitemapindex');
  const mains = [...own]
    .filter(([file, xml]) => file === filename || isMainSitemap(file, xml))
    .map(([file]) => file);
  const endpoint = site.onDemand?.find(
    ({ pattern }) => pattern === `/${filename}` || isMainSitemap(pattern.slice(1), ''),
  );
  const left = own.size > 0 && (await import('./own-sitemaps.js')).pruneOwnSitemaps(plan, own, rules.matcher);
  if (mains.length > 0 || endpoint) {
    if (!isDeepStrictEqual(options.sitemap, parseOptions({}).sitemap))
      diagnostics.push(diagnose('sitemap-option-unused', {}));
    if (endpoint) diagnostics.push(diagnose('sitemap-on-demand', { file: endpoint.file }));
    const main = endpoint?.pattern.slice(1) ?? mains.find(isIndex) ?? mains[0];
    return {
      files: [],
      main: !options.staging && (endpoint || (left && main && left.has(main))) ? main : undefined,
    };
  }

  if (options.staging) return { files: [] };
  if (!site.urls.origin) {
    diagnostics.push(diagnose('site-missing', {}));
    return { files: [] };
  }
  const inTheWay = site.folder.read(filename)?.trim();
  if (inTheWay && !inTheWay.includes(OUR_MARK)) {
    const problem = "it is no sitemap, and crawlmark won't overwrite it";
    diagnostics.push({
      ...diagnose('sitemap-invalid', { file: site.sourceOf(filename) }, problem),
      severity: 'warning',
    });
    return { files: [] };
  }
  const entries = await collectEntries(plan, options.sitemap, rules.matcher);
  if (entries.length > 0) return writeOurs(plan, entries, options.sitemap, rules);
  const reasons = groupBy(plan.pages, (page) => whyUnlisted(page, rules.matcher));
  reasons.delete('no document');
  const why = [...reasons].map(([reason, pages]) => `${count(pages.length, 'page')}: ${reason}`).join('; ');
  diagnostics.push(diagnose('sitemap-empty', {}, why || 'the site has none'));
  return { files: [] };
}

function writeOurs(
  plan: Plan,
  entries: SitemapEntry[],
  { filename, entryLimit }: SitemapOptions,
  rules: SiteRules,
): Sitemaps {
  const { folder, urls } = plan.site;
  const urlsets: string[] = [];
  for (const { pieces, isLast } of renderUrlsets(entries, entryLimit)) {
    const file =
      isLast && urlsets.length === 0
        ? filename
        : filename.replace(/(-index)?\.xml$/, `-${urlsets.length}.xml`);
    folder.write(file, pieces);
    urlsets.push(file);
  }
  const isLinked = [...plan.sitemapLinks, ...namedSitemaps(rules.own)].some((link) => {
    return link.endsWith(`/${COMMON_INDEX}`) && (!URL.canParse(link) || fileAt(link, urls) === COMMON_INDEX);
  });
  const indexes = [...new Set([filename, ...(isLinked ? [COMMON_INDEX] : [])])].filter(
    (file) => !urlsets.includes(file),
  );
  for (const file of indexes)
    folder.write(file, renderIndex(urlsets.map((part) => urls.origin + urls.fileAddress(part))));
  plan.written.push(
    `${filename} (${count(entries.length, 'URL')}${urlsets.length > 1 ? ` in ${urlsets.length} files` : ''})`,
  );
  return { files: [...urlsets, ...indexes], main: filename };
}
