import { count } from '../diagnostics/wording.js';
import type { Matcher } from '../robots-txt/match.js';
import { parseSitemap } from '../sitemap/parse.js';
import { pruneSitemap } from '../sitemap/prune.js';
import { fileAt } from './find-sitemaps.js';
import { decodeUtf8 } from './folder.js';
import { urlJudge } from './listing.js';
import type { Plan } from './site.js';

/** Takes the pages that may not be listed out of the site's own sitemaps. Gives the files that are left. */
export function pruneOwnSitemaps(
  plan: Plan,
  sitemaps: ReadonlyMap<string, string>,
  matcher: Matcher,
): Set<string> {
  const { folder, urls } = plan.site;
  const isRuledOut = urlJudge(plan, matcher);
  const mustGo = (link: string) => isRuledOut(decodeUtf8(link));

  const left = new Set(sitemaps.keys());
  const parsed = [...sitemaps].map(([file, xml]) => ({ file, xml, sitemap: parseSitemap(xml) }));
  const isEmptied = (link: string) =>
    sitemaps.has(fileAt(link, urls) ?? '') && !left.has(fileAt(link, urls) ?? '');
  for (const root of ['urlset', 'sitemapindex']) {
    for (const { file, xml, sitemap } of parsed.filter(({ sitemap }) => sitemap.root === root)) {
      const pruned = pruneSitemap(xml, sitemap, root === 'urlset' ? mustGo : isEmptied);
      if (pruned.xml === undefined) {
        folder.remove(file);
        left.delete(file);
      } else if (pruned.xml !== xml) {
        folder.write(file, pruned.xml);
      }
      if (root !== 'urlset') continue;
      const outcome =
        pruned.xml === undefined
          ? 'removed, as no URL is left'
          : `kept, with ${count(pruned.removed, 'URL')} taken out`;
      plan.written.push(`${file} (the site's own sitemap: ${outcome})`);
    }
  }
  return left;
}
