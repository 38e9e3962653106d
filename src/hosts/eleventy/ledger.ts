// Eleventy never empties its output folder, and may build only a part of the site. So we keep, in the cache, which
// source made each file there. It may be missing or damaged, and then only a whole build knows the site.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { toByteString } from '../../common/bytes.js';
import { readIfThere } from '../../files/access.js';
import { commit } from '../../files/commit.js';
import { openFolder } from '../../files/folder.js';
import { digestOf } from '../../model/pages/moves.js';
import { cacheFolder } from '../../model/record.js';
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

/** Raise it when `Ledger` changes. */
const FORMAT = 1;
const sealOf = (json: string) => digestOf(FORMAT + json);
const nameFor = (dir: string) => `eleventy-${digestOf(path.resolve(dir)).replace(/\W/g, '')}`;

export function readLedger(dir: string): Ledger | undefined {
  try {
    const text = readIfThere(path.join(cacheFolder('.', dir), nameFor(dir)), 'utf8') ?? '';
    const [seal, json = ''] = text.split('\n');
    return seal === sealOf(json) ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}

export function saveLedger(dir: string, ledger: Ledger): void {
  const [cache, json] = [cacheFolder('.', dir), JSON.stringify(ledger)];
  try {
    mkdirSync(cache, { recursive: true });
    commit(openFolder(cache), [{ file: nameFor(dir), content: toByteString(`${sealOf(json)}\n${json}`) }]);
  } catch {
    // A read-only cache fails no build. The next partial one will say what it lacks.
  }
}
