import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { placeOf, raisedKeys } from '../flags/source.js';
import { groupBy } from '../maps.js';
import { isHtmlFile, isIndexFile, pageKey } from '../pages/urls.js';
import type { Known } from './mark-page.js';
import type { Site } from './site.js';

/**
 * Plugins move pages up out of their source folder (`pages/a.html` to `a.html`), or into a folder of their own
 * (`a/index.html`). What the host knew of such a page goes with it. A flagged page that we can't find is an error.
 */
export function followMoves(known: Map<string, Known>, files: readonly string[], site: Site): Diagnostic[] {
  if (files.filter((file) => known.has(file)).length === known.size) return [];
  const present = new Set(files);
  const missing = [...known].filter(([file]) => !present.has(file));
  const isUnclaimed = (file: string) => isHtmlFile(file) && !known.has(file) && site.sourceOf(file) === file;
  const unclaimed = groupBy(files.filter(isUnclaimed), pageKey);

  return missing.flatMap(([file, page]) => {
    known.delete(file);
    const segments = pageKey(file).split('/');
    const keys = segments.slice(1).map((_, index) => `/${segments.slice(index + 1).join('/')}`);
    const key = [...keys, ...(isIndexFile(file) ? ['/'] : [])].find(
      (one) => unclaimed.get(one)?.length === 1,
    );
    const moved = key && unclaimed.get(key)?.pop();
    if (moved) known.set(moved, { ...page, facts: undefined });
    const flags = moved
      ? []
      : page.sources.flatMap((source) => raisedKeys(source).map((flag) => placeOf(source, flag)));
    return flags.slice(0, 1).map((place) => diagnose('page-missing', place, file));
  });
}
