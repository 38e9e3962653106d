/** The places other than the sitemap in which a build publishes a page. */
export const LIST_NAMES = ['feeds', 'search', 'llms'] as const;
export type ListName = (typeof LIST_NAMES)[number];

/** False takes a page out of that list. Pages that are noindex or disallowed leave `llms` unless it is true. */
export interface Flag extends Partial<Record<ListName, boolean>> {
  /** Rules for the page's robots tag. */
  robots: string[];
  disallow?: boolean;
  /** False leaves the page out of the sitemap. `noindex` and Disallow do that by themselves. */
  sitemap?: boolean;
  /** Sites use this key for their own ends too, so it never stops a build. */
  isCommonKey?: boolean;
  /** robots.txt must not publish the page's address unasked. */
  hidesAddress?: boolean;
}

export type FlagTable = Record<string, Flag>;

const HIDDEN = { feeds: false, search: false };

/**
 * A crawler that may not fetch a page never reads its tag. So pages that must leave the results stay
 * crawlable, and only those that are not worth a visit are disallowed.
 */
export const NAMED_FLAGS = {
  noindex: { robots: ['noindex'] },
  unlisted: { robots: ['noindex'], ...HIDDEN, isCommonKey: true, hidesAddress: true },
  printerFriendly: { robots: ['noindex'], ...HIDDEN, disallow: true },
  draftDesign: { robots: ['noindex', 'nofollow'], ...HIDDEN, disallow: true },
  draft: { robots: ['noindex', 'nofollow'], ...HIDDEN, isCommonKey: true, hidesAddress: true },
  oldDesign: { robots: ['noindex'] },
  nofollow: { robots: ['nofollow'] },
} satisfies FlagTable;

/** Our keys that are not named flags. */
export const GENERAL_KEYS = ['robots', 'disallow', 'sitemap', 'lastmod'];

/** Keys that say when a page last changed, the most trusted first. */
export const MODIFIED_KEYS = [
  'lastmod',
  'updatedDate',
  'updatedAt',
  'updateDate',
  'lastUpdated',
  'modDatetime',
  'modified',
  'last_modified_at',
  'lastModified',
  'updated',
];

export const PUBLISHED_KEYS = [
  'pubDate',
  'publishDate',
  'pubDatetime',
  'publishedAt',
  'publishedDate',
  'datePublished',
  'published',
  'date',
];
