import type { Place } from '../diagnostics/diagnostic.js';
import type { ListName } from '../flags/table.js';
import { lookUp } from '../model/look-up.js';
import { LIST_REASONS } from '../model/reasons.js';
import type { Recorded, RecordedFlag } from '../model/record.js';
import type { Answer, SiteModel, Verdict } from '../model/site-model.js';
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
  /** Its flags, where the record of the build tells them. */
  flags: RecordedFlag[];
  crawl: Explained;
  index: Explained;
  sitemap: Explained;
  /** The other lists that it has left. Without the record, a folder shows that only of site search. */
  left: ListName[];
}

export function explain(model: SiteModel, url: string, agent: string, recorded?: Recorded): Explanation {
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
  const noGroup = model.robotsTxt.text
    ? `${agent} obeys only a group that names it.`
    : 'There is no robots.txt.';
  return {
    path: address,
    agent,
    file: page.file,
    flags: known?.flags ?? page.intent.origins.map(({ flag, file, line }) => ({ flag, file, line })),
    crawl: worded(verdict.crawl, group && model.robotsTxt.text ? whyCrawl(verdict, group) : noGroup),
    index: worded(verdict.index, whyIndex(verdict)),
    sitemap: worded(listing, whyList(verdict, new Urls(model.urls).urlOf(page.path), model)),
    left: (known?.left ?? page.left ?? []).filter((list) => !isHeld(list)),
  };
}

function whyCrawl({ crawl: { reason, detail, yes } }: Verdict, group: string): string {
  if (reason === 'no-rule') return `No rule in the group for ${group} matches.`;
  if (reason === 'flag') return `Blocked by ${detail}.`;
  return `${yes ? 'Allowed' : 'Blocked'} by a rule in the group for ${group}.`;
}

function whyIndex({ crawl, index: { reason, detail } }: Verdict): string {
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
    absent: 'The folder has no file for this address.',
    redirect: `It redirects to ${detail}.`,
    'canonical-elsewhere': `Nothing forbids it, but it names ${detail} as its canonical.`,
  }[reason];
}

function whyList({ list: { yes, reason, detail } }: Verdict, url: string, { sitemaps }: SiteModel): string {
  if (yes) return `It is listed as ${detail ?? url}.`;
  if (sitemaps.maker === 'nobody') return 'There is no sitemap.';
  return ['absent', 'not-in-own-sitemap'].includes(reason)
    ? 'No sitemap lists it.'
    : `No sitemap lists it (${LIST_REASONS[reason]}).`;
}
