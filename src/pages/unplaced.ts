import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { type Entry, placeOf, raisedKeys, type Source } from '../flags/source.js';
import { append, groupBy } from '../maps.js';
import type { Content, Placement } from './entries.js';
import { isLikelyLocale, type Locale, splitLocale } from './locales.js';
import { isNamedFor, spellingsOf, type View } from './ownership.js';

export interface Surroundings<Seen extends View> extends Content<Seen> {
  /** Whether a route that is rendered on demand, out of the build's sight, could be an entry's page. */
  hasUnseenPages: boolean;
  /** The page's flags from everywhere but entries. */
  otherSources(view: Seen): Source[];
  /** The page's path as a `pages` rule would name it. */
  label(view: Seen): string;
}

/** Reports the flags of entries that found no page, or too many. */
export function reportUnplaced<Seen extends View>(
  site: Surroundings<Seen>,
  { owners, unnamed }: Placement,
): Diagnostic[] {
  const { views, entries, locales, table, label } = site;
  const found: Diagnostic[] = [];
  const flagged = new Map<string | undefined, { id: string; entry: Entry; pages: Seen[] }>();
  entries.forEach((entry, id) => {
    if (raisedKeys(entry).length > 0 || entry.problems?.length) flagged.set(id, { id, entry, pages: [] });
  });
  views.forEach((view, index) => {
    flagged.get(owners[index])?.pages.push(view);
  });

  const homeless = new Map<string, { entry: Entry; keys: string[] }>();
  for (const { id, entry, pages } of flagged.values()) {
    for (const problem of entry.problems ?? [])
      found.push(pages.length > 0 ? problem : { ...problem, severity: 'warning' });
    if (entry.asks.printerFriendly && spansRoutes(pages, locales)) {
      found.push(diagnose('print-flag-on-entry', placeOf(entry, 'printerFriendly'), pages.map(label)));
    }
    const keys = raisedKeys(entry).filter(
      (key) => pages.length === 0 || (unnamed.has(id) && table[key]?.borrowed),
    );
    if (keys.length > 0) homeless.set(id, { entry, keys });
  }
  if (homeless.size === 0) return found;

  const shownOn = new Map<string, Seen[]>();
  for (const view of views) {
    for (const { entry, shown } of view.sightings)
      if (shown && homeless.has(entry)) append(shownOn, entry, view);
  }
  // A page that reads an entry in a way we can't see, as text or through getEntry, still carries its name.
  const lastSegment = (path: string) => path.slice(path.lastIndexOf('/')).toLowerCase();
  const unownedByName = groupBy(
    views.filter((_, index) => owners[index] === undefined),
    ({ key }) => lastSegment(key),
  );
  const namesakesOf = ({ names }: Entry) =>
    [...new Set(spellingsOf({ names }, locales).map(lastSegment))]
      .flatMap((segment) => unownedByName.get(segment) ?? [])
      .filter((view) => isNamedFor(names, view, locales));

  const onDemand = new Set<string>();
  const judge = (id: string, entry: Entry, key: string): Diagnostic | undefined => {
    const shown = shownOn.get(id);
    const suspects = shown ?? namesakesOf(entry);
    const paths = suspects
      .filter((view) => !site.otherSources(view).some(({ asks }) => key in asks))
      .map(label);
    const value = key === 'robots' ? `'${entry.asks[key]}'` : `${entry.asks[key]}`;
    if (suspects.length > 0 && paths.length === 0) return undefined;
    if (shown && !table[key]?.borrowed && !site.hasUnseenPages)
      return diagnose('entry-owns-no-page', placeOf(entry, key), key, value, paths);
    // A draft that is not built is as it should be.
    if (paths.length === 0 && key === 'draft') return undefined;
    if (paths.length > 0 || !site.hasUnseenPages || entry.names.length === 0) {
      return diagnose('flag-reaches-no-page', placeOf(entry, key), key, value, paths, entry.file);
    }
    onDemand.add(entry.file);
    return undefined;
  };
  for (const [id, { entry, keys }] of homeless)
    found.push(...keys.flatMap((key) => judge(id, entry, key) ?? []));
  return onDemand.size > 0 ? [...found, diagnose('entry-on-demand', {}, [...onDemand])] : found;
}

/** Whether, within one locale, the pages come from more than one route. */
function spansRoutes(pages: View[], locales: readonly Locale[]): boolean {
  if (pages.length < 2) return false;
  const routes = new Map<string, string>();
  return pages.some(({ key, route }) => {
    const [locale] = splitLocale(key, isLikelyLocale(locales));
    const first = routes.get(locale) ?? route;
    routes.set(locale, first);
    return first !== route;
  });
}
