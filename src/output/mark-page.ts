import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { readDate } from '../flags/dates.js';
import type { Policy } from '../flags/policy.js';
import type { FlagReader } from '../flags/read.js';
import type { Source } from '../flags/source.js';
import { type PageFacts, readFacts, rereadFacts } from '../html/facts.js';
import { restoreTags, setRobotsTag } from '../html/robots-tag.js';
import { describePage, isVerificationFile, joinListings, type Page } from '../pages/page.js';
import type { Decision, PagesRules } from '../pages/rules.js';
import { reportStrays } from '../pages/strays.js';
import { decide, type Verdict } from '../pages/verdict.js';
import type { Change } from './folder.js';
import { takeFrontmatter } from './page-file.js';
import { openPage } from './page-text.js';
import type { Rendered, Site } from './site.js';

export interface Marking {
  site: Site;
  policy: Policy;
  reader: FlagReader;
  rules: PagesRules;
  diagnostics: Diagnostic[];
  /** The `href` of each `<link rel="sitemap">`. */
  sitemapLinks: Set<string>;
  /** Files that a glob asked a tag for, but that are no pages. */
  fragments: Set<string>;
  /** Files that have lost the tag of an earlier run. */
  lifted: string[];
}

/** What is known of a page beside its file. Of a file that the host only copied, that is at most its frontmatter. */
export interface Known extends Pick<Rendered, 'sources' | 'facts' | 'size' | 'isDocument' | 'isError'> {
  isCopy?: boolean;
}

export const knownCopy = (frontmatter: Source): Known => ({
  sources: [frontmatter],
  isDocument: true,
  isCopy: true,
});

interface Decided extends Decision {
  facts: PageFacts;
  frontmatter?: Source;
}

/** Decides one HTML page, and stages its tag. `scanned` may spare reading it. Undefined if the file is not there. */
export function markPage(
  file: string,
  known: Known | undefined,
  scanned: PageFacts | undefined,
  marking: Marking,
): Page | undefined {
  const { site, rules } = marking;
  const sourceFile = known ? known.sources[0]?.file : site.sourceOf(file);
  const given = rules.decide(file, known?.sources);
  let decided: Decided | undefined;
  const atHand = known?.facts ?? scanned;
  if (atHand && known?.isDocument) atHand.isDocument = true;
  if (known?.facts) decided = tagInPlace(file, given, known.facts, marking);
  else if (scanned && !hasOurTag(scanned) && given.verdict.robots.length === 0)
    decided = { sources: given.sources, verdict: given.verdict, facts: scanned };
  else decided = rewrite(file, given, known, sourceFile ?? file, marking);
  if (!decided) return undefined;

  const { sources, verdict, facts, frontmatter } = decided;
  if (facts.sitemap) marking.sitemapLinks.add(facts.sitemap);
  const { path, unlisted, alternates, lang } = describePage(file, facts, site);
  reportStrays(decided, marking.policy.table, marking.diagnostics);
  const hasDates = facts.modified ?? facts.published;
  const dates = hasDates
    ? { lastmod: readDate(facts.modified), published: readDate(facts.published) }
    : undefined;
  const listing = joinListings(sources, dates);
  return {
    file,
    path,
    verdict,
    unlisted: site.shells?.includes(file) ? 'no document' : known?.isError ? 'an error page' : unlisted,
    listing,
    sourceFile,
    frontmatter,
    alternates,
    lang,
  };
}

const hasOurTag = ({ robotsTags }: PageFacts) => robotsTags?.some(({ isOurs }) => isOurs);

/** For a page that the host has just written from memory. A plugin may have changed its file since. */
function tagInPlace(
  file: string,
  { sources, verdict }: Decision,
  inMemory: PageFacts,
  marking: Marking,
): Decided | undefined {
  if (verdict.robots.length === 0) return { sources, verdict, facts: inMemory };
  const { folder } = marking.site;
  let facts = inMemory;
  // Unless its flags have unlisted the page, what the file has become may yet do so.
  if (verdict.listed || !inMemory.isDocument) {
    const bytes = folder.read(file);
    if (bytes === undefined) return undefined;
    const { html, decode } = openPage(bytes);
    facts = readFacts(html, decode);
    facts.isDocument ||= inMemory.isDocument;
  }
  const isMissing =
    takesTag(file, facts, verdict, marking) && !folder.edit(file, tagger(verdict.robots, facts));
  return isMissing ? undefined : { sources, verdict, facts };
}

function tagger(robots: readonly string[], earlier: PageFacts): Change {
  return (bytes) => {
    const { html, decode, toBytes } = openPage(bytes);
    const facts = rereadFacts(earlier, html, decode);
    // Joining the rest of the page to its start would copy it.
    const start = html.slice(0, facts.end);
    const tagged = setRobotsTag(start, facts, robots);
    return tagged === start ? undefined : [tagged, html.slice(facts.end)].map(toBytes);
  };
}

/** A file that the host has only copied may hold frontmatter, which is taken out. */
function rewrite(
  file: string,
  given: Decision,
  known: Known | undefined,
  sourceFile: string,
  marking: Marking,
): Decided | undefined {
  const { site, policy, reader, diagnostics } = marking;
  const bytes = site.folder.read(file);
  if (bytes === undefined) return undefined;
  const { html: original, decode, toBytes } = openPage(bytes);
  let facts = readFacts(original, decode);
  const wasTagged = site.isOnlyCopy && hasOurTag(facts);
  const restored = wasTagged ? restoreTags(original) : original;
  const taken =
    !known || known.isCopy
      ? takeFrontmatter(
          sourceFile,
          { html: restored, decode },
          reader,
          known ? [] : diagnostics,
          site.isOnlyCopy,
        )
      : undefined;
  const frontmatter = known ? undefined : taken?.source;
  let html = taken?.html ?? restored;
  if (html !== original) facts = readFacts(html, decode);
  facts.isDocument ||= !!(frontmatter || known?.isDocument);

  const sources = frontmatter ? [frontmatter, ...given.sources] : given.sources;
  const verdict = frontmatter ? decide(sources, policy) : given.verdict;
  if (takesTag(file, facts, verdict, marking))
    html = setRobotsTag(html, facts, verdict.robots, site.isOnlyCopy);
  else if (wasTagged && verdict.robots.length === 0) marking.lifted.push(file);
  if (html !== original) site.folder.write(file, toBytes(html));
  return { sources, verdict, facts, frontmatter };
}

/** A fragment would carry the tag into another page, and a verification file must keep its bytes. So no glob tags them. */
function takesTag(
  file: string,
  facts: PageFacts,
  { robots, reasons }: Verdict,
  { fragments }: Marking,
): boolean {
  if (robots.length === 0) return false;
  if ((facts.isDocument && !isVerificationFile(file)) || reasons.some(({ source }) => !source.isBroad))
    return true;
  if (reasons.length > 0) fragments.add(file);
  return false;
}
