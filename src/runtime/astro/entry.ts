import { belowRoot } from '../../common/paths.js';

export interface AstroEntry {
  collection: string;
  id: string;
  filePath?: string;
  data?: object;
  rendered?: { html?: string };
  render?: () => Promise<Rendered>;
  /** It is of a live collection, and `data` is as the loader gave it. */
  isLive?: boolean;
}

export interface Rendered {
  Content?: unknown;
}

/** Astro copies a live entry as it applies the schema, and a key like this one survives that. */
export const LIVE = Symbol.for('crawlmark live entry');

export const liveEntryOf = (value: object): AstroEntry | undefined =>
  (value as Record<symbol, AstroEntry>)[LIVE];

export interface EntryPlaces {
  root: string;
  /** Of legacy collections, from the root. */
  contentDir: string;
}

export const keyOfEntry = ({ collection, id }: AstroEntry): string => `${collection}:${id}`;

export function fileOfEntry(
  { collection, id, filePath, isLive }: AstroEntry,
  { root, contentDir }: EntryPlaces,
): string {
  if (isLive) return `${collection} (${id})`;
  return filePath ? belowRoot(root, filePath) : `${contentDir}${collection}/${id}`;
}
