// What other plugins do to pages between the host's making them and our last step.
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { placeOf, raisedKeys } from '../flags/source.js';
import { groupBy } from '../maps.js';
import type { Page } from '../pages/page.js';
import { isHtmlFile, isIndexFile, pageKey } from '../pages/urls.js';
import type { Known } from './mark-page.js';
import type { Site } from './site.js';

/**
 * Plugins move pages up out of their source folder (`pages/a.html` to `a.html`), or into a folder of their own
 * (`a/index.html`). What the host knew of such a page goes with it. A flagged page that we can't find is reported.
 */
export function followMoves(
  marked: ReadonlyMap<string, Page>,
  known: Map<string, Known>,
  files: readonly string[],
  site: Site,
): Diagnostic[] {
  if (files.filter((file) => known.has(file)).length === known.size) return [];
  const present = new Set(files);
  // A copy that went before we saw it has taken its frontmatter along.
  const missing = [...known].filter(
    ([file, { isCopy }]) => !present.has(file) && (!isCopy || marked.has(file)),
  );
  const isUnclaimed = (file: string) => isHtmlFile(file) && !known.has(file) && site.sourceOf(file) === file;
  const unclaimed = groupBy(files.filter(isUnclaimed), pageKey);

  return missing.flatMap(([file, page]) => {
    known.delete(file);
    const segments = pageKey(file).split('/');
    const keys = segments.slice(1).map((_, index) => `/${segments.slice(index + 1).join('/')}`);
    const key = [...keys, ...(isIndexFile(file) ? ['/'] : [])].find((one) => {
      const [found, rival] = unclaimed.get(one) ?? [];
      // What stood beside a copy is another page.
      return found && !rival && !(page.isCopy && marked.has(found));
    });
    const moved = key && unclaimed.get(key)?.pop();
    if (moved) known.set(moved, { ...page, facts: undefined, size: undefined });
    const flags = moved
      ? []
      : page.sources.flatMap((source) => raisedKeys(source).map((flag) => placeOf(source, flag)));
    // A site may well leave a part of its public folder out.
    const severity = page.isCopy ? 'warning' : 'error';
    return flags.slice(0, 1).map((place) => ({ ...diagnose('page-missing', place, file), severity }));
  });
}

/**
 * Plugins also rewrite pages: one may add a noindex, or drop our tag. So a marked page is marked again, from its
 * file, unless it took no tag and still has the size that it was rendered with.
 */
export function forgetChanged(
  marked: Map<string, Page>,
  known: Map<string, Known>,
  files: readonly string[],
  { folder }: Site,
): void {
  const present = files.filter((file) => marked.has(file));
  const sizes = folder.sizes(present);
  present.forEach((file, index) => {
    const before = known.get(file);
    const isUntagged = marked.get(file)?.verdict.robots.length === 0;
    if (before?.size && before.size === sizes[index] && isUntagged) return;
    marked.delete(file);
    if (before) known.set(file, { ...before, facts: undefined });
  });
}
