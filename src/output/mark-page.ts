import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { readDate } from '../flags/dates.js';
import type { Policy } from '../flags/policy.js';
import type { FlagReader } from '../flags/read.js';
import type { Source } from '../flags/source.js';
import { type PageFacts, readFacts } from '../html/facts.js';
import { restoreTags, setRobotsTag } from '../html/robots-tag.js';
import { describePage, isVerificationFile, joinListings, type Page } from '../pages/page.js';
import type { PagesRules } from '../pages/rules.js';
import { decide } from '../pages/verdict.js';
import { openPage, takeFrontmatter } from './page-file.js';
import type { Site } from './site.js';

export interface Marking {
  site: Site;
  policy: Policy;
  reader: FlagReader;
  rules: PagesRules;
  diagnostics: Diagnostic[];
  sitemapLinks: Set<string>;
}

/** What the host knows of the page. A file that it only copied has none of this. */
export interface Known {
  sources: Source[];
  facts?: PageFacts;
}

/** Decides one HTML page, and stages its tag. Undefined if the file is not there. */
export function markPage(file: string, known: Known | undefined, marking: Marking): Page | undefined {
  const { site, policy, reader, rules, diagnostics } = marking;
  const own = known?.sources ?? [];
  let sources = [...own, ...rules.sourcesFor(file)];
  let verdict = decide(sources, policy);
  let facts = known?.facts;
  let sourceFile = own[0]?.file;

  if (!facts || verdict.robots.length > 0) {
    const bytes = site.folder.read(file);
    if (bytes === undefined) return undefined;
    const text = openPage(bytes);
    let html = site.isOnlyCopy && text.html.includes('crawlmark') ? restoreTags(text.html) : text.html;
    let hasFrontmatter = false;
    if (!known) {
      sourceFile = site.sourceOf(file);
      const taken = takeFrontmatter(sourceFile, { ...text, html }, reader, diagnostics, site.isOnlyCopy);
      html = taken.html;
      hasFrontmatter = taken.source !== undefined;
      if (taken.source) {
        sources = [taken.source, ...sources];
        verdict = decide(sources, policy);
      }
    }
    facts = readFacts(html, text.decode);
    facts.isDocument ||= hasFrontmatter || !!known?.facts?.isDocument;
    // A fragment lands inside another page, and a verification file must keep its bytes. Only a flag tags those.
    const takesTag = verdict.reasons.length > 0 || (facts.isDocument && !isVerificationFile(file));
    if (verdict.robots.length > 0 && takesTag)
      html = setRobotsTag(html, facts, verdict.robots, site.isOnlyCopy);
    if (html !== text.html) site.folder.write(file, text.toBytes(html));
  }

  if (facts.sitemap) marking.sitemapLinks.add(facts.sitemap);
  const { path, unlisted, alternates, lang } = describePage(file, facts, site, (twin) =>
    site.folder.has(twin),
  );
  const listing = joinListings(sources, {
    lastmod: readDate(facts.modified),
    published: readDate(facts.published),
  });
  return {
    file,
    path,
    verdict,
    unlisted: site.shells?.includes(file) ? 'no document' : unlisted,
    listing,
    sourceFile,
    alternates,
    lang,
  };
}
