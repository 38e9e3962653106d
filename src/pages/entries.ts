import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { placeOf, raisedKeys, type Source } from '../flags/source.js';
import type { FlagTable } from '../flags/table.js';
import { append } from './group-by.js';
import { isLikelyLocale, type Locale, splitLocale } from './locales.js';
import { candidatesOn, ownerByPath, ownerOfRoot, type View, withoutLocale } from './ownership.js';

export interface Content<Seen extends View> {
  views: readonly Seen[];
  /** Every collection entry and Markdown file that is not itself a page, by key. */
  entries: ReadonlyMap<string, Source>;
  locales: readonly Locale[];
  table: FlagTable;
  /** Whether pages are also rendered on demand, out of the build's sight. */
  hasUnseenPages: boolean;
  /** The page's flags from everywhere but entries. */
  otherSources(view: Seen): Source[];
  /** The page's path as a `pages` rule would name it. */
  label(view: Seen): string;
}

/** Gives each page the flags of the entry it is about, and reports the flags that found no page. */
export function placeEntries<Seen extends View>(
  content: Content<Seen>,
  diagnostics: Diagnostic[],
): Map<Seen, Source> {
  const { views, entries, locales, table } = content;
  const placed = new Map<Seen, Source>();
  const owned = new Map<string, Seen[]>();
  const own = (view: Seen, entry: string, source = entries.get(entry)) => {
    placed.set(view, source ?? { file: entry, asks: {} });
    append(owned, entry, view);
  };
  const unowned = () => views.filter((view) => view.sightings.length > 0 && !placed.has(view));

  for (const view of views) {
    const owner = ownerByPath(view, locales);
    if (owner) own(view, owner.entry);
  }
  const ownedByPath = new Set(owned.keys());
  for (const view of unowned()) {
    const owner = ownerOfRoot(view, locales);
    if (owner && !ownedByPath.has(owner.entry)) own(view, owner.entry);
  }
  const certain = new Set(owned.keys());
  for (const [view, entry] of ownersByProps(unowned(), certain, locales)) {
    const source = entries.get(entry);
    const asks = Object.entries(source?.asks ?? {}).filter(([key]) => !table[key]?.borrowed);
    own(view, entry, source && { ...source, asks: Object.fromEntries(asks) });
  }

  const shownOn = new Map<string, Seen[]>();
  const flagged = new Map([...entries].filter(([, source]) => raisedKeys(source).length > 0));
  for (const view of flagged.size > 0 ? views : []) {
    for (const { entry, shown } of view.sightings)
      if (shown && flagged.has(entry)) append(shownOn, entry, view);
  }
  const onDemand: string[] = [];
  for (const [entry, source] of flagged) {
    const pages = owned.get(entry) ?? [];
    if (source.asks.printerFriendly && spansRoutes(pages, locales)) {
      diagnostics.push(
        diagnose('print-flag-on-entry', placeOf(source, 'printerFriendly'), pages.map(content.label)),
      );
    }
    for (const key of raisedKeys(source)) {
      const isBorrowed = table[key]?.borrowed;
      if (isBorrowed ? certain.has(entry) : pages.length > 0) continue;
      const shown = shownOn.get(entry) ?? [];
      const unsettled = shown.filter((view) => !content.otherSources(view).some(({ asks }) => key in asks));
      const isNormal = shown.length > 0 ? unsettled.length === 0 : key === 'draft';
      if (isNormal) continue;
      if (content.hasUnseenPages && shown.length === 0) {
        onDemand.push(source.file);
      } else if (isBorrowed || content.hasUnseenPages || shown.length === 0) {
        diagnostics.push(diagnose('flag-reaches-no-page', placeOf(source, key), key));
      } else {
        const value = key === 'robots' ? `'${source.asks[key]}'` : `${source.asks[key]}`;
        diagnostics.push(
          diagnose('entry-owns-no-page', placeOf(source, key), key, value, unsettled.map(content.label)),
        );
      }
    }
  }
  if (onDemand.length > 0) diagnostics.push(diagnose('on-demand-unnamed', {}, [...new Set(onDemand)]));
  return placed;
}

/** For entries whose slug a theme has changed: the page of a dynamic route that is handed the entry and shows it. */
function ownersByProps<Seen extends View>(
  views: Seen[],
  taken: ReadonlySet<string>,
  locales: readonly Locale[],
): [Seen, string][] {
  const claims = views
    .filter(({ params }) => params.length > 0)
    .map((view) => {
      const claimants = candidatesOn(view).filter(
        ({ entry, inProps, shown }) => inProps && shown && !taken.has(entry),
      );
      return { view, entries: claimants.map(({ entry }) => entry) };
    });
  // An entry that one route hands to several of its pages is a banner.
  const firstPage = new Map<string, string>();
  const banners = new Set<string>();
  for (const { view, entries } of claims) {
    const page = withoutLocale(view.key, locales);
    for (const entry of entries) {
      const onRoute = `${view.route}\n${entry}`;
      if ((firstPage.get(onRoute) ?? page) !== page) banners.add(entry);
      firstPage.set(onRoute, page);
    }
  }
  return claims.flatMap(({ view, entries }): [Seen, string][] => {
    const [owner, rival] = entries.filter((entry) => !banners.has(entry));
    return owner !== undefined && rival === undefined ? [[view, owner]] : [];
  });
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
