// Eleventy never empties its output folder, and may build only a part of the site. So we keep, in the cache, which
// source made each file there. It may be missing or damaged, and then only a whole build knows the site.
import { nameForFolder, readCaches, writeCache } from '../../files/cache.js';
import type { Flagged } from './cascade.js';

export interface Made extends Flagged {
  input: string;
  /** As Eleventy gives it. A passthrough copy has none. */
  url?: string;
  /** Its source no longer makes it. */
  isStale?: boolean;
  /** Of a robots.txt or a sitemap, as we left it. */
  digest?: string;
}

export interface Ledger {
  /** Stands for the options by which the flags were read and the tags written. */
  policy: string;
  /** By their names in the output folder. */
  files: Record<string, Made>;
}

const fileFor = (dir: string) => ({ name: `eleventy-${nameForFolder(dir)}`, format: 1 });

export const readLedger = (dir: string): Ledger | undefined => readCaches<Ledger>(fileFor(dir), '.')[0];
export const saveLedger = (dir: string, ledger: Ledger): void => writeCache(fileFor(dir), '.', dir, ledger);
