import type { Place } from '../diagnostics/diagnostic.js';
import { mergeDirectives } from '../flags/directives.js';
import type { ListName } from '../flags/table.js';
import { type Answerable, lookUp } from '../model/look-up.js';
import { inWords, LIST_REASONS, LIST_WORDS } from '../model/reasons.js';
import { describeFlag, flagsOf, type Recorded, type RecordedFlag } from '../model/recorded.js';
import type { Answer, Verdict } from '../model/site-model.js';
import { Urls } from '../model/urls.js';

/** One question's answer in words, with the flag, line or tag that decides it. */
export interface Explained extends Place {
  yes: boolean;
  reason: string;
  because: string;
}

export interface Explanation {
  path: string;
  agent: string;
  /** The file that is served there, if the folder has one. */
  file?: string;
  /** Its source and its flags, where the record of the build tells them. */
  source?: string;
  flags: RecordedFlag[];
  /** The rules of its robots tag. */
  robots: string[];
  crawl: Explained;
  index: Explained;
  sitemap: Explained;
  /** The other lists that it has left. Without the record, a folder shows that only of site search. */
  left: ListName[];
}

const QUESTIONS = {
  crawl: 'May be crawled',
  index: 'May be indexed',
  sitemap: 'In the sitemap',
} as const;

export const questionsOf = (explanation: Explanation): [question: string, answer: Explained][] =>
  Object.entries(QUESTIONS).map(([key, question]) => [question, explanation[key as keyof typeof QUESTIONS]]);

export const flagLines = ({ flags, crawl, index }: Explanation): string[] =>
  flags.map((flag) => `${crawl.yes && index.yes ? 'Flagged' : 'Hidden'} by ${describeFlag(flag)}`);

export const leftLines = ({ left }: Explanation): string[] =>
  left.length > 0 ? [`It is kept out of ${inWords(left.map((list) => LIST_WORDS[list]))}.`] : [];

/** The line that decides, as `robots.txt:3  Disallow: /a`. */
export const decidingLine = ({ file, line, text }: Explained): string | undefined =>
  line ? `${file}:${line}${text ? `  ${text.trim()}` : ''}` : text;

export function explain(model: Answerable, url: string, agent: string, recorded?: Recorded): Explanation {
  const { address, page, group, verdict } = lookUp(model, url, agent);
  const known = recorded?.(page.file);
  // An index that was made since the record may hold the page again.
  const isHeld = (list: ListName) =>
    model.lists.some(({ kind, held }) => kind === list && held.some(({ path }) => path === page.path));
  const worded = ({ yes, reason, file, line, text }: Answer, because: string) => ({
    yes,
    reason,
    because,
    file,
    line,
    text,
  });
  // A tag or rule that keeps it out has been shown with the answers above.
  const { yes, reason } = verdict.list;
  const listing = ['tag', 'header', 'robots-txt'].includes(reason) ? { yes, reason } : verdict.list;
  const ownRules =
    page.facts?.robotsTags?.flatMap(({ name, rules }) => (name === 'robots' ? rules : [])) ?? [];
  const noGroup = model.robotsTxt.text
    ? `${agent} obeys only a group that names it.`
    : 'There is no robots.txt.';
  return {
    path: address,
    agent,
    file: page.file,
    source:
      known?.source ?? (page.source === page.file && model.kind === 'published' ? undefined : page.source),
    flags: known?.flags ?? flagsOf(page),
    robots: mergeDirectives([...(page.isTagged ? page.intent.robots : []), ...ownRules]),
    crawl: worded(verdict.crawl, group && model.robotsTxt.text ? whyCrawl(verdict, group) : noGroup),
    index: worded(verdict.index, whyIndex(verdict, model)),
    sitemap: worded(listing, whyList(verdict, new Urls(model.urls).urlOf(page.path), model)),
    left: (known?.left ?? page.left ?? []).filter((list) => !isHeld(list)),
  };
}

function whyCrawl({ crawl: { reason, detail, yes } }: Verdict, group: string): string {
  if (reason === 'no-rule') return `No rule in the group for ${group} matches.`;
  if (reason === 'flag') return `Blocked by ${detail}.`;
  return `${yes ? 'Allowed' : 'Blocked'} by a rule in the group for ${group}.`;
}

function whyIndex({ crawl, index: { reason, detail } }: Verdict, { kind }: Answerable): string {
  const unseen = crawl.yes
    ? ''
    : ' A blocked crawler never reads that, so links from elsewhere can still get the bare URL listed.';
  return {
    indexable: 'No robots tag or header forbids it.',
    'error-page': 'The platform answers with an error.',
    flag: `It says noindex, because of ${detail}.${unseen}`,
    staging: `It says noindex, because staging is on.${unseen}`,
    tag: `It says noindex${detail === 'flag' ? ', because of a flag' : detail === 'staging' ? ', because staging is on' : ''}.${unseen}`,
    expired: 'Its unavailable_after date has passed.',
    header: `It says noindex.${unseen}`,
    'bare-url': 'Only as a bare URL: Disallow stops the fetch, not the listing.',
    absent:
      kind === 'published'
        ? 'The folder has no file for this address.'
        : 'The dev server has not seen a page at this address.',
    redirect: `It redirects to ${detail}.`,
    'canonical-elsewhere': `Nothing forbids it, but it names ${detail} as its canonical.`,
  }[reason];
}

function whyList({ list: { yes, reason, detail } }: Verdict, url: string, { sitemaps }: Answerable): string {
  if (yes) return `It is listed as ${detail ?? url}.`;
  if (sitemaps.maker === 'nobody') return 'There is no sitemap.';
  return ['absent', 'not-in-own-sitemap'].includes(reason)
    ? 'No sitemap lists it.'
    : `No sitemap lists it (${LIST_REASONS[reason]}).`;
}
