import { diagnose } from '../diagnostics/diagnostic.js';
import type { Options } from '../options/schema.js';
import type { Page } from '../pages/page.js';
import { isMisnamedRobotsTxt } from '../robots-txt/lint.js';
import { isCompressed } from './compressors.js';
import type { Marking } from './mark-page.js';
import { decideOnDemand } from './on-demand.js';
import type { Plan } from './site.js';

/** Files that steer crawlers or the host, which no flag may touch. */
const STEERING_FILE = /^(robots\.txt|_headers|_redirects|[^/]*sitemap[^/]*\.xml)(\.(gz|br|zst))?$/;

/** Adds the files that are no HTML, and what is served on demand, to the pages that `marked` holds at their files' indexes. */
export function makePlan(
  marked: readonly (Page | undefined)[],
  files: readonly string[],
  options: Options,
  marking: Marking,
): Plan {
  const { site, policy, rules, diagnostics, sitemapLinks, fragments, lifted } = marking;
  const verdictFor = (key: string) => rules.decide(key).verdict;
  // A server sends `a.html.gz` at the address of `a.html`.
  const isCompressedCopy = (file: string) =>
    isCompressed(file) && site.folder.has(file.replace(/\.\w+$/, ''));
  const built: Page[] = [];
  files.forEach((file, index) => {
    const page = marked[index];
    if (page) built.push(page);
    else if (isMisnamedRobotsTxt(file))
      diagnostics.push({
        ...diagnose('robots-misnamed', { file: site.sourceOf(file) }),
        severity: 'warning',
      });
    else if (!STEERING_FILE.test(file) && !isCompressedCopy(file)) {
      built.push({
        file,
        path: site.urls.fileAddress(file),
        verdict: verdictFor(file),
        unlisted: 'no document',
      });
    }
  });
  if (fragments.size > 0) diagnostics.push(diagnose('fragment-untagged', {}, [...fragments]));
  if (lifted.length > 0) diagnostics.push(diagnose('tags-lifted', {}, lifted));

  const { pages, routes } = decideOnDemand(site, built, policy, rules);
  return {
    site,
    options,
    policy,
    files,
    pages: built.concat(pages),
    routes,
    sitemapLinks,
    verdictFor,
    diagnostics,
    written: [],
  };
}
