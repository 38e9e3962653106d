// `isListed`, for one site's rules. It may run in a server or a browser.
import { isMap } from '../common/maps.js';
import type { Policy } from '../flags/policy.js';
import { FlagReader } from '../flags/read.js';
import { intentOf, leaves } from '../model/intent.js';
import { type AstroEntry, type EntryPlaces, fileOfEntry, keyOfEntry, liveEntryOf } from './astro/entry.js';

export interface ListRules extends Pick<Policy, 'table' | 'aliases'> {
  /** Astro's entries that leave feeds, by key or by file. Their schemas may have dropped the flag. */
  astro?: EntryPlaces & { unlisted: string[] };
}

export function listFilter({ table, aliases, astro }: ListRules): (entry: object) => boolean {
  const reader = new FlagReader(table, aliases);
  const unlisted = new Set(astro?.unlisted);
  const isKnownUnlisted = (entry: AstroEntry) =>
    !!astro && (unlisted.has(keyOfEntry(entry)) || unlisted.has(fileOfEntry(entry, astro)));
  return (entry) => {
    if (!isMap(entry)) return true;
    if (typeof entry.collection === 'string' && isKnownUnlisted(entry as unknown as AstroEntry)) return false;
    const source = reader.read(frontmatterOf(entry), '', []);
    return !leaves(intentOf([source], { table, staging: false }), 'feeds');
  };
}

/** Hosts wrap a page's frontmatter in an object of their own. */
function frontmatterOf(entry: Record<string, unknown>): Record<string, unknown> {
  const wrapped = [
    liveEntryOf(entry)?.data,
    entry.frontmatter,
    entry.frontMatter,
    isMap(entry.metadata) && entry.metadata.frontMatter,
    ['collection', 'id', 'inputPath'].some((key) => key in entry) && entry.data,
    'default' in entry && entry.metadata,
  ];
  return wrapped.find(isMap) ?? entry;
}
