import type { Diagnostic, Place } from '../diagnostics/diagnostic.js';
import type { SitemapEntry } from '../options/page-types.js';

/** What a page says about its sitemap entry. */
export interface Listing extends Omit<SitemapEntry, 'url' | 'lastmod' | 'alternates'> {
  /** Every such date that it gives, the most telling first: one of them may lie in the future. */
  modified?: string[];
  published?: string[];
}

/** Named flags, `disallow` and `sitemap` are booleans; `robots` is its rules. */
export type FlagValue = boolean | string[];

/** One place where flags stand: a file's frontmatter, a route's exports, a `pages` rule. Plain JSON. */
export interface FlagSource {
  /** The file from the project's root, or the option. */
  file: string;
  flags: Record<string, FlagValue>;
  lines?: Record<string, number | undefined>;
  listing?: Listing;
  /** A glob, which takes in files that nobody had in mind. */
  isGlob?: boolean;
  /** The page has set these as it rendered. */
  isComputed?: boolean;
}

/** A collection entry, or another file that is no page itself. */
export interface ContentEntry extends FlagSource {
  /** Its id, and its slug if it has one. */
  names: string[];
  /** Mistakes in its flags. They are errors only if it has a page: it may be a template, or the site's settings. */
  problems?: Diagnostic[];
}

export const restricts = (flag: string, value: FlagValue | undefined) =>
  Array.isArray(value) ? value.length > 0 : value === (flag !== 'sitemap');

/** The keys by which a source restricts its page. `noindex: false` and its like restrict nothing. */
export const activeFlags = ({ flags }: FlagSource): string[] =>
  Object.keys(flags).filter((flag) => restricts(flag, flags[flag]));

/** Where the source has the flag already, the stricter value stays. */
export function addFlag(source: FlagSource, flag: string, value: FlagValue, line?: number): void {
  const standing = source.flags[flag];
  if (!restricts(flag, standing)) {
    source.flags[flag] = value;
    source.lines = { ...source.lines, [flag]: line };
  } else if (Array.isArray(standing) && Array.isArray(value)) {
    source.flags[flag] = [...new Set([...standing, ...value])];
  }
}

/** Two readings of one file as one source. Of their sitemap values, those of the first count first. */
export function joinSources<First extends FlagSource>(first: First, second: Omit<FlagSource, 'file'>): First {
  const joined = {
    ...first,
    flags: { ...first.flags },
    listing: joinListings([first.listing, second.listing]),
  };
  for (const [flag, value] of Object.entries(second.flags))
    if (restricts(flag, value) || !(flag in joined.flags))
      addFlag(joined, flag, value, second.lines?.[flag] ?? first.lines?.[flag]);
  return joined;
}

/** The first value of each kind counts, and dates add up. */
export function joinListings(listings: readonly (Listing | undefined)[]): Listing | undefined {
  let joined: Record<string, unknown> | undefined;
  for (const listing of listings)
    for (const key in listing) {
      const value = listing[key as keyof Listing];
      if (value === undefined) continue;
      joined ??= {};
      const isDates = key === 'modified' || key === 'published';
      joined[key] =
        isDates && joined[key] ? (joined[key] as unknown[]).concat(value) : (joined[key] ?? value);
    }
  return joined;
}

export function placeOf(source: FlagSource, key: string): Place {
  return { file: source.file, line: source.lines?.[key] };
}
