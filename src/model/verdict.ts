// The second of the two decisions: from a page's intent and facts, and the site's rules, to its three answers.
import { toText } from '../common/bytes.js';
import { hasExpired, saysNoindex } from '../flags/directives.js';
import type { RobotsTag } from '../formats/html/facts.js';
import { MAX_URL_LENGTH } from '../formats/sitemap/render.js';
import { disallowOrigin, type Origin } from './intent.js';
import type { Answer, ListReason, Page, Verdict } from './site-model.js';
import type { Removal, SiteRules } from './site-rules.js';

export const yes = <Reason extends string>(reason: Reason, rest?: Partial<Answer>) =>
  ({ ...rest, yes: true, reason }) as Answer<Reason>;
export const no = <Reason extends string>(reason: Reason, rest?: Partial<Answer>) =>
  ({ ...rest, yes: false, reason }) as Answer<Reason>;

const flagAnswers = new WeakMap<Origin, Answer<'flag'>>();

function byFlag(origin: Origin): Answer<'flag'> {
  const answer =
    flagAnswers.get(origin) ?? no('flag', { file: origin.file, line: origin.line, detail: origin.flag });
  flagAnswers.set(origin, answer);
  return answer;
}

// Most pages get these, and share them.
const [NO_RULE, INDEXABLE, LISTED] = [yes('no-rule'), yes('indexable'), yes('listed')];

export function verdictOf(page: Page, site: SiteRules, address = page.path): Verdict {
  const removals = site.removals(page);
  const found: Findings = {
    crawl: mayCrawl(page, site, address),
    tag: findTag(page, site, 'tag', saysNoindex),
    // Where it depends on the platform, the page stays.
    removal: removals.includes(undefined) ? undefined : removals[0],
    header: removals.find((one) => one?.reason === 'header'),
  };
  return { crawl: found.crawl, index: mayIndex(page, site, found), list: mayList(page, site, found) };
}

interface Findings {
  crawl: Verdict['crawl'];
  tag?: Answer<'tag'>;
  removal?: Removal;
  /** A noindex header that at least one of the possible platforms sends. */
  header?: Removal;
}

function mayCrawl({ intent }: Page, site: SiteRules, address: string): Verdict['crawl'] {
  const rule = site.crawler.ruleFor(site.urls.addressOf(address));
  if (!rule) return NO_RULE;
  const { isOurs, ...place } = site.placeOf(rule);
  if (rule.allow) return yes('allowed', place);
  const origin = site.blocksFlagged ? disallowOrigin(intent) : undefined;
  return origin ? byFlag(origin) : no(isOurs ? 'our-rule' : 'robots-txt', { ...place, detail: rule.pattern });
}

function findTag<Reason extends string>(
  { facts, file, utf16 }: Page,
  { crawler }: SiteRules,
  reason: Reason,
  says: (rules: readonly string[]) => boolean,
): Answer<Reason> | undefined {
  const tag = facts?.robotsTags?.find(
    ({ name, rules }) => (name === 'robots' || crawler.names.includes(name)) && says(rules),
  );
  return (
    tag &&
    no(reason, { file, line: tag.line, text: utf16 ? tag.markup : toText(tag.markup), detail: tag.mark })
  );
}

/** For Yandex, a permission beats a restriction. */
export const yandexPermit = ({ facts }: Page): RobotsTag | undefined =>
  facts?.robotsTags?.find(
    ({ name, rules }) => name === 'yandex' && rules.some((rule) => /^(all|index)$/.test(rule)),
  );

function mayIndex(page: Page, site: SiteRules, { crawl, tag, removal, header }: Findings): Verdict['index'] {
  const { intent, isTagged, hasHeader, kind, leadsAway, facts, file } = page;
  if (removal && removal.reason !== 'header') return removal;
  const obeysTags = !(site.crawler.names.includes('yandex') && yandexPermit(page));
  if (saysNoindex(intent.robots) && ((isTagged && obeysTags) || hasHeader)) {
    const origin = intent.origins.find(({ robots }) => saysNoindex(robots));
    return origin ? byFlag(origin) : no('staging');
  }
  if (tag && obeysTags) return tag;
  if (header) return header;
  if (!crawl.yes) return yes('bare-url');
  if (kind === 'absent') return no('absent');
  if (leadsAway === 'redirect') return no('redirect', { file, detail: facts?.refresh });
  if (leadsAway) return yes('canonical-elsewhere', { file, detail: facts?.canonical });
  const expiring = intent.origins.find(({ robots }) => hasExpired(robots));
  return (
    (expiring && no('expired', { file: expiring.file, line: expiring.line })) ??
    findTag(page, site, 'expired', hasExpired) ??
    INDEXABLE
  );
}

/** Reasons that bar a page from every sitemap come first. */
function mayList(page: Page, { urls }: SiteRules, { crawl, tag, removal }: Findings): Verdict['list'] {
  const { kind, intent, leadsAway, facts, path, listing } = page;
  if (kind === 'fragment' || kind === 'shell') return no('no-document');
  if (kind === 'error') return no('error-page');
  if (leadsAway === 'redirect') return no('redirect', { detail: facts?.refresh });
  const origin = intent.origins.find(({ unlists }) => unlists);
  if (origin) return byFlag(origin);
  if (saysNoindex(intent.robots)) return no('staging');
  if (!crawl.yes) return no('robots-txt', crawl);
  if (tag) return tag;
  if (removal) return removal;
  if (leadsAway) return no(leadsAway, { detail: facts?.canonical });
  if (page.isStale) return no('stale');
  if (kind !== 'page' && !(kind === 'file' && listing)) return no(kind);
  return urls.urlOf(path).length > MAX_URL_LENGTH ? no('url-too-long') : LISTED;
}

const BARRING: readonly ListReason[] = [
  'no-document',
  'error-page',
  'redirect',
  'flag',
  'staging',
  'robots-txt',
  'tag',
  'header',
  'canonical-elsewhere',
];

/** Whether a page that is out of our sitemap for this reason must leave anyone else's too. */
export const barsEverySitemap = (reason: ListReason): boolean => BARRING.includes(reason);
