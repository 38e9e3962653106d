import type { Entry } from '../flags/source.js';
import type { FlagTable } from '../flags/table.js';
import { append } from '../maps.js';
import type { Locale } from './locales.js';
import { candidatesOn, isSubject, ownerByPath, ownerOfRoot, type View, withoutLocale } from './ownership.js';

export interface Content<Seen extends View> {
  views: readonly Seen[];
  /** Every collection entry and Markdown file that is not itself a page, by key. */
  entries: ReadonlyMap<string, Entry>;
  locales: readonly Locale[];
  table: FlagTable;
}

export interface Placement<Seen extends View> {
  /** The flags that each page takes from the entry it is about. */
  owners: Map<Seen, Entry>;
  /** Each entry's pages. */
  pagesOf: Map<string, Seen[]>;
  /** The entries whose pages don't carry their names. Borrowed keys don't count there. */
  unnamed: Set<string>;
}

/** Finds the entry that each page is about. */
export function placeEntries<Seen extends View>({
  views,
  entries,
  locales,
  table,
}: Content<Seen>): Placement<Seen> {
  const owners = new Map<Seen, Entry>();
  const pagesOf = new Map<string, Seen[]>();
  const own = (view: Seen, key: string, entry = entries.get(key)) => {
    owners.set(view, entry ?? { file: key, asks: {}, names: [] });
    append(pagesOf, key, view);
  };
  const ownIfPageless = (claims: [Seen, string][]) => {
    for (const [view, key] of claims.filter(([, key]) => !pagesOf.has(key))) own(view, key);
  };
  const unmatched: Seen[] = [];
  const unowned = () => unmatched.filter((view) => !owners.has(view));

  const featured: [Seen, string][] = [];
  for (const view of views) {
    if (view.sightings.length === 0) continue;
    const owner = ownerByPath(view, locales);
    const isFeatured = owner?.inList && !owner.shown;
    if (isFeatured) featured.push([view, owner.entry]);
    if (owner && !isFeatured) own(view, owner.entry);
    else unmatched.push(view);
  }
  // A tag page may pick one post from its list, and share that post's name. The post has a page of its own then.
  ownIfPageless(featured);

  const roots = unowned().flatMap((view): [Seen, string][] => {
    const owner = ownerOfRoot(view, locales);
    return owner ? [[view, owner.entry]] : [];
  });
  ownIfPageless(roots);

  const unnamed = new Set<string>();
  for (const [view, key] of ownersByProps(unowned(), pagesOf, locales)) {
    unnamed.add(key);
    const entry = entries.get(key);
    const asks = Object.entries(entry?.asks ?? {}).filter(([flag]) => !table[flag]?.borrowed);
    own(view, key, entry && { ...entry, asks: Object.fromEntries(asks) });
  }
  return { owners, pagesOf, unnamed };
}

/** For entries whose slug a theme has changed: the page of a dynamic route that is handed the entry and shows it. */
function ownersByProps<Seen extends View>(
  views: Seen[],
  taken: ReadonlyMap<string, unknown>,
  locales: readonly Locale[],
): [Seen, string][] {
  const claims = views
    .filter(({ params }) => params.length > 0)
    .map((view) => {
      const claimants = candidatesOn(view).filter((one) => isSubject(one) && !taken.has(one.entry));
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
