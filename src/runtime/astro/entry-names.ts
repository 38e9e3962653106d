import { belowRoot } from '../../common/paths.js';
import type { AstroEntry } from './watch.js';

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
