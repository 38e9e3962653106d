import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { readDate } from '../flags/dates.js';
import type { Policy } from '../flags/policy.js';
import type { FlagReader } from '../flags/read.js';
import type { Source } from '../flags/source.js';
import { type PageFacts, readFacts } from '../html/facts.js';
import { restoreTags, setRobotsTag } from '../html/robots-tag.js';
import { cached } from '../pages/group-by.js';
import { describePage, isVerificationFile, joinListings, type Page } from '../pages/page.js';
import type { PagesRules } from '../pages/rules.js';
import { decide, type Verdict } from '../pages/verdict.js';
import { openPage, takeFrontmatter } from './page-file.js';
import type { Site } from './site.js';

export interface Marking {
  site: Site;
  policy: Policy;
  reader: FlagReader;
  rules: PagesRules;
  /** Of the pages that only `rules` speak of. */
  verdicts: Map<readonly Source[], Verdict>;
  diagnostics: Diagnostic[];
  /** The `href` of each `<link rel="sitemap">`. */
  sitemapLinks: Set<string>;
  /** Files that a glob asked a tag for, but that are no pages. */
  fragments: string[];
  /** Files that have lost the tag of an earlier run. */
  lifted: string[];
}

/** What the host knows of the page. A file that it only copied has none of this. */
export interface Known {
  sources: Source[];
  facts?: PageFacts;
}

interface Decided {
  sources: readonly Source[];
  verdict: Verdict;
  facts: PageFacts;
}

/** Decides one HTML page, and stages its tag. Undefined if the file is not there. */
export function markPage(file: string, known: Known | undefined, marking: Marking): Page | undefined {
  const { site, policy, rules } = marking;
  const sourceFile = known ? known.sources[0]?.file : site.sourceOf(file);
  const ofRules = rules.sourcesFor(file);
  const given = known?.sources.length ? known.sources.concat(ofRules) : ofRules;
  const soFar = {
    sources: given,
    verdict:
      given === ofRules
        ? cached(marking.verdicts, given, () => decide(given, policy))
        : decide(given, policy),
  };
  const needsNoReading = known?.facts &&
    soFar.verdict.robots.length === 0 && { sources: given, verdict: soFar.verdict, facts: known.facts };
  const decided = needsNoReading || rewrite(file, soFar, known ?? sourceFile ?? file, marking);
  if (!decided) return undefined;

  const { sources, verdict, facts } = decided;
  if (facts.sitemap) marking.sitemapLinks.add(facts.sitemap);
  const { path, unlisted, alternates, lang } = describePage(file, facts, site);
  const hasDates = facts.modified ?? facts.published;
  const dates = hasDates
    ? { lastmod: readDate(facts.modified), published: readDate(facts.published) }
    : undefined;
  const listing = joinListings(sources, dates);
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

/** `origin` is what the host knows, or the name of the file that it copied, which may hold frontmatter. */
function rewrite(
  file: string,
  given: Omit<Decided, 'facts'>,
  origin: Known | string,
  marking: Marking,
): Decided | undefined {
  const { site, policy, reader, diagnostics } = marking;
  const bytes = site.folder.read(file);
  if (bytes === undefined) return undefined;
  const { html: original, decode, toBytes } = openPage(bytes);
  let facts = readFacts(original, decode);
  const wasTagged = site.isOnlyCopy && facts.robotsTags?.some(({ isOurs }) => isOurs);
  const restored = wasTagged ? restoreTags(original) : original;
  const taken =
    typeof origin === 'string'
      ? takeFrontmatter(origin, { html: restored, decode }, reader, diagnostics, site.isOnlyCopy)
      : undefined;
  let html = taken?.html ?? restored;
  if (html !== original) facts = readFacts(html, decode);
  facts.isDocument ||= typeof origin === 'string' ? !!taken?.source : !!origin.facts?.isDocument;

  const sources = taken?.source ? [taken.source, ...given.sources] : given.sources;
  const verdict = taken?.source ? decide(sources, policy) : given.verdict;
  if (verdict.robots.length === 0) {
    if (wasTagged) marking.lifted.push(file);
  } else if (
    (facts.isDocument && !isVerificationFile(file)) ||
    verdict.reasons.some(({ source }) => !source.isBroad)
  ) {
    html = setRobotsTag(html, facts, verdict.robots, site.isOnlyCopy);
  } else if (verdict.reasons.length > 0) {
    // A fragment would carry the tag into another page, and a verification file must keep its bytes.
    marking.fragments.push(file);
  }
  if (html !== original) site.folder.write(file, toBytes(html));
  return { sources, verdict, facts };
}
