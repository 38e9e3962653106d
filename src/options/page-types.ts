export const CHANGE_FREQUENCIES = [
  'always',
  'hourly',
  'daily',
  'weekly',
  'monthly',
  'yearly',
  'never',
] as const;

/** The fields of Google's video sitemaps. It needs `contentLoc` or `playerLoc`. URLs may be relative to the page. */
export interface SitemapVideo {
  thumbnailLoc: string;
  /** At most 100 characters. */
  title: string;
  description: string;
  contentLoc?: string;
  playerLoc?: string;
  /** In seconds. */
  duration?: number;
  expirationDate?: string | Date;
  /** From 0 to 5. */
  rating?: number;
  viewCount?: number;
  publicationDate?: string | Date;
  tag?: string[];
  familyFriendly?: boolean;
  /** Countries, such as `{ allow: ['IE', 'GB'] }`. */
  restriction?: { allow: string[] } | { deny: string[] };
  requiresSubscription?: boolean;
  uploader?: string;
  platform?: Partial<Record<'allow' | 'deny', ('web' | 'mobile' | 'tv')[]>>;
  live?: boolean;
}

/** The fields of Google's news sitemaps. */
export interface SitemapNews {
  publication: { name: string; language: string };
  publicationDate: string | Date;
  title: string;
}

export interface SitemapEntry {
  /** The page's full URL, percent-encoded. */
  url: string;
  /** When the page last changed: `2026-05-06`, or a time with its zone. */
  lastmod?: string | Date;
  changefreq?: (typeof CHANGE_FREQUENCIES)[number];
  /** From 0 to 1. */
  priority?: number;
  /** URLs of the page's images. */
  images?: string[];
  videos?: SitemapVideo[];
  news?: SitemapNews;
  /** The page in each language, itself included. */
  alternates?: { hreflang: string; url: string }[];
}

/** What a page can ask for, in frontmatter, in the `pages` option or in `Astro.locals.crawlmark`. */
export interface PageFlags {
  /** Keep the page out of search results and the sitemap. It stays crawlable, so that the tag is read. */
  noindex?: boolean;
  /** Only for those who have the link: `noindex`, and out of the sitemap, feeds and site search. */
  unlisted?: boolean;
  /** A printer copy: `noindex`, disallowed, and out of the sitemap, feeds and site search. */
  printerFriendly?: boolean;
  /** A design on trial: `noindex, nofollow`, disallowed, and out of the sitemap, feeds and site search. */
  draftDesign?: boolean;
  /** A draft that is built anyway: `noindex, nofollow`, out of the sitemap, feeds and site search, and not named in robots.txt. */
  draft?: boolean;
  /** A retired design: `noindex`, out of the sitemap, and crawlable so that it leaves the results. */
  oldDesign?: boolean;
  /** Ask crawlers not to follow the page's links. */
  nofollow?: boolean;
  /** Rules for the robots tag, such as `'noarchive, max-snippet:50'`. `false` means `noindex`. */
  robots?: string | string[] | boolean | Record<string, boolean | string | number>;
  /** `true` blocks the page in robots.txt; `false` lifts a flag's block. */
  disallow?: boolean;
  /** `false` leaves the page out of the sitemap; an object gives its entry these values. */
  sitemap?: boolean | Omit<SitemapEntry, 'url' | 'alternates'>;
  /** When the page last changed. */
  lastmod?: string | Date;
  /** A flag of your own, from the `flags` option. */
  [flag: string]: unknown;
}
