import type { Entry } from '../flags/source.js';
import type { FlagTable } from '../flags/table.js';
import type { Locale } from './locales.js';
import { candidatesOn, isSubject, ownerByPath, ownerOfRoot, type View, withoutLocale } from './ownership.js';

export interface Content<Seen extends View> {
  views: readonly Seen[];
  /** Every collection entry and Markdown file that is not itself a page, by key. */
  entries: ReadonlyMap<string, Entry>;
  locales: readonly Locale[];
  table: FlagTable;
}

export interface Placement {
  /** For each view in turn, the key of the entry that it is about. */
  owners: (string | undefined)[];
  /** The entries whose pages don't carry their names. Borrowed keys don't count there. */
  unnamed: Set<string>;
}

/** A view's index, and the entry that it may be about. */
type Claim = [index: number, entry: string];

/** Finds the entry that each page is about. */
export function placeEntries({ views, locales }: Content<View>): Placement {
  const featured: Claim[] = [];
  const unmatched = new Map<number, View>();
  const owners = views.map((view, index) => {
    if (view.sightings.length === 0) return undefined;
    const owner = ownerByPath(view, locales);
    if (owner && (owner.shown || !owner.inList)) return owner.entry;
    if (owner) featured.push([index, owner.entry]);
    unmatched.set(index, view);
    return undefined;
  });

  // Only these can be claimed from here on, and they are few.
  const claimable = new Set(
    [...unmatched.values()].flatMap((view) => view.sightings.map(({ entry }) => entry)),
  );
  const taken = new Set(owners.filter((entry) => entry !== undefined && claimable.has(entry)));
  const ownIfPageless = (claims: Claim[]) => {
    for (const [index, entry] of claims.filter(([, entry]) => !taken.has(entry))) {
      owners[index] = entry;
      taken.add(entry);
      unmatched.delete(index);
    }
  };
  // A tag page may pick one post from its list, and share that post's name. The post has a page of its own then.
  ownIfPageless(featured);
  ownIfPageless(
    [...unmatched].flatMap(([index, view]): Claim[] => {
      const owner = ownerOfRoot(view, locales);
      return owner ? [[index, owner.entry]] : [];
    }),
  );
  const byProps = ownersByProps([...unmatched], taken, locales);
  ownIfPageless(byProps);
  return { owners, unnamed: new Set(byProps.map(([, entry]) => entry)) };
}

/** The flags that an entry gives to the pages that it owns. */
export function flagsOfOwner(key: string, { entries, table }: Content<View>, { unnamed }: Placement): Entry {
  const entry = entries.get(key) ?? { file: key, asks: {}, names: [] };
  if (!unnamed.has(key)) return entry;
  const asks = Object.entries(entry.asks).filter(([flag]) => !table[flag]?.borrowed);
  return { ...entry, asks: Object.fromEntries(asks) };
}

/** For entries whose slug a theme has changed: the page of a dynamic route that is handed the entry and shows it. */
function ownersByProps(
  views: [index: number, view: View][],
  taken: ReadonlySet<string | undefined>,
  locales: readonly Locale[],
): Claim[] {
  const claims = views
    .filter(([, { params }]) => params.length > 0)
    .map(([index, view]) => {
      const claimants = candidatesOn(view).filter((one) => isSubject(one) && !taken.has(one.entry));
      return { index, view, entries: claimants.map(({ entry }) => entry) };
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
  return claims.flatMap(({ index, entries }): Claim[] => {
    const [owner, rival] = entries.filter((entry) => !banners.has(entry));
    return owner !== undefined && rival === undefined ? [[index, owner]] : [];
  });
}
