import { isDeepStrictEqual } from 'node:util';
import { diagnose } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import { parseOptions } from '../options/parse.js';
import type { SitemapOptions } from '../options/schema.js';
import type { Matcher } from '../robots-txt/match.js';
import { parseSitemap } from '../sitemap/parse.js';
import { pruneSitemap } from '../sitemap/prune.js';
import { checkOrigin, fileAt } from './find-sitemaps.js';
import { decodeUtf8 } from './folder.js';
import { urlJudge } from './listing.js';
import type { Plan } from './site.js';
import type { Sitemaps } from './sitemap.js';

/** Prunes the sitemaps that the site makes itself. Undefined if none of them is the whole site's, so that we write one. */
export function keepOwnSitemaps(
  plan: Plan,
  own: ReadonlyMap<string, string>,
  options: SitemapOptions,
  matcher: Matcher,
): Sitemaps | undefined {
  const { site, diagnostics } = plan;
  const isIndex = (file: string) => !!own.get(file)?.slice(0, 4096).includes('sitemapindex');
  // One for the site's news, or for its shop, is not the whole site's.
  const isMain = (file: string) =>
    !file.includes('/') &&
    (file === options.filename || isIndex(file) || /^sitemap([-_]?(index|\d+))?\.xml$/i.test(file));
  const mains = [...own.keys()].filter(isMain);
  const endpoint = site.onDemand?.find(({ pattern }) => isMain(pattern.slice(1)));
  const removed = prune(plan, own, matcher);
  if (mains.length === 0 && !endpoint) return undefined;

  if (!isDeepStrictEqual(options, parseOptions({}).sitemap))
    diagnostics.push(diagnose('sitemap-option-unused', {}));
  if (endpoint) diagnostics.push(diagnose('sitemap-on-demand', { file: endpoint.file }));
  const left = mains.filter((file) => !removed.has(file));
  return { files: [], main: endpoint?.pattern.slice(1) ?? left.find(isIndex) ?? left[0] };
}

/** Gives the files that are removed, since nothing is left in them. */
function prune(plan: Plan, own: ReadonlyMap<string, string>, matcher: Matcher): Set<string> {
  const { folder, urls, isOnlyCopy = false, sourceOf } = plan.site;
  const isRuledOut = urlJudge(plan, matcher);
  const removed = new Set<string>();
  const parsed = [...own].map(([file, xml]) => ({ file, xml, sitemap: parseSitemap(xml) }));
  // Indexes go last, once it is known which of their parts are left.
  const isIndex = ({ sitemap }: (typeof parsed)[number]) => Number(sitemap.root !== 'urlset');
  for (const one of parsed.sort((a, b) => isIndex(a) - isIndex(b))) {
    const { file, xml, sitemap } = one;
    const mustGo = (link: string) =>
      isIndex(one) ? removed.has(fileAt(link, urls) ?? '') : isRuledOut(decodeUtf8(link));
    const pruned = pruneSitemap(xml, sitemap, mustGo);
    plan.diagnostics.push(...checkOrigin(sourceOf(file), sitemap, urls));
    if (pruned.xml !== undefined) {
      if (pruned.xml !== xml) folder.write(file, pruned.xml);
      if (!isIndex(one))
        plan.written.push(
          `${file} (the site's own sitemap: kept, with ${count(pruned.removed, 'URL')} taken out)`,
        );
      continue;
    }
    if (isOnlyCopy || !plan.options.staging)
      plan.diagnostics.push(diagnose('sitemap-all-excluded', { file: sourceOf(file) }, isOnlyCopy));
    if (isOnlyCopy) continue;
    folder.remove(file);
    removed.add(file);
  }
  return removed;
}
