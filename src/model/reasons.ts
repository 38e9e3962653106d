import type { ListName } from '../flags/table.js';
import type { ListReason } from './site-model.js';

/** Each reason for the sitemap's answer, in the words that every message and view uses. */
export const LIST_REASONS: Record<ListReason, string> = {
  listed: 'listed',
  'no-document': 'no document',
  'error-page': 'an error page',
  redirect: 'a redirect',
  flag: 'flagged',
  staging: 'staging is on',
  'robots-txt': 'blocked by robots.txt',
  tag: 'noindex',
  header: 'noindex by a header',
  fallback: 'an untranslated fallback',
  stale: 'left from an earlier build',
  'canonical-elsewhere': 'canonical elsewhere',
  'canonical-other-host': 'canonical on the other host',
  file: 'not HTML',
  'on-demand': 'known only on demand',
  absent: 'no such page',
  'url-too-long': 'its URL is too long',
  'shared-address': 'a page at the same address is left out',
  transform: 'dropped by transform, which must return its entry',
  'not-in-own-sitemap': "the site's own sitemap leaves it out",
  'no-sitemap': 'there is no sitemap',
};

export const LIST_WORDS: Record<ListName, string> = {
  feeds: 'feeds',
  search: 'site search',
  llms: 'llms files',
};

/** `a, b and c`. */
export const inWords = (items: readonly string[]): string =>
  items.join(', ').replace(/, (?=[^,]*$)/, ' and ');

/** `flagged: 3; a redirect: 1`, the commonest first. */
export const countByReason = (reasons: readonly ListReason[]): string =>
  [...Map.groupBy(reasons, (reason) => reason)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([reason, { length }]) => `${LIST_REASONS[reason]}: ${length}`)
    .join('; ');
