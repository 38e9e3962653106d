import { isConfigured, type Locale, splitLocale } from './locales.js';

/** How one entry figures on one page. */
export interface Sighting {
  /** The entry's key among the site's entries. */
  entry: string;
  collection: string;
  /** Its id, and its slug if it has one. */
  names: string[];
  /** It is in the page's props, and not only inside an array. */
  inProps?: boolean;
  /** It is inside an array prop. */
  inList?: boolean;
  /** Its body is output. */
  shown?: boolean;
}

/** What a host saw while it rendered one page. */
export interface View {
  /** The page's key: its decoded path below the base. */
  key: string;
  route: string;
  /** The values of the route's parameters. A fixed route has none. */
  params: string[];
  sightings: Sighting[];
}

/** The entries that a page could be about, as opposed to those it lists. */
export function candidatesOn({ sightings }: View): Sighting[] {
  const bodies = new Map<string, number>();
  const shownInProps = new Set<string>();
  for (const { collection, shown, inProps } of sightings) {
    if (shown) bodies.set(collection, (bodies.get(collection) ?? 0) + 1);
    if (shown && inProps) shownInProps.add(collection);
  }
  return sightings.filter(({ collection, shown, inProps, inList }) => {
    // Beside an entry that is passed and shown, one that is only passed is its neighbour.
    if (inProps) return shown || !shownInProps.has(collection);
    return shown && !inList && bodies.get(collection) === 1;
  });
}

/** The entry whose name ends the page's path or one of its parameters. The longest name wins. */
export function ownerByPath(view: View, locales: readonly Locale[]): Sighting | undefined {
  let owner: Sighting | undefined;
  let best = 0;
  for (const candidate of candidatesOn(view)) {
    const length = matchingLength(candidate.names, view, locales);
    const score = length && length * 4 + (candidate.shown ? 2 : 0) + (candidate.inProps ? 1 : 0);
    if (score > best) [owner, best] = [candidate, score];
  }
  return owner;
}

/** The entry named `index`, `home` or nothing, on the root page of a locale. */
export function ownerOfRoot(view: View, locales: readonly Locale[]): Sighting | undefined {
  if (withoutLocale(view.key, locales) !== '/') return undefined;
  return candidatesOn(view).find(({ names }) =>
    names.some((name) => /^\/(home)?$/.test(withoutLocale(asPath(name), locales))),
  );
}

/** The owner as far as one page can tell, without the rest of the site. */
export function ownerByName(view: View, locales: readonly Locale[]): Sighting | undefined {
  return ownerByPath(view, locales) ?? ownerOfRoot(view, locales);
}

/** Whether an entry with these names would own the page, if the page showed it. */
export function isNamedFor(
  names: string[],
  { key, params }: Pick<View, 'key' | 'params'>,
  locales: readonly Locale[],
): boolean {
  const sightings = [{ entry: '', collection: '', names, shown: true }];
  return ownerByName({ key, params, route: '', sightings }, locales) !== undefined;
}

/** The length of the longest of these names that ends the view's path or a parameter, in whole segments. */
function matchingLength(names: string[], view: View, locales: readonly Locale[]): number {
  const endings = [view.key, ...view.params.map((value) => `/${value}`)].map(fold);
  let longest = 0;
  for (const name of names) {
    const path = asPath(name);
    const bare = withoutLocale(path, locales);
    if (bare === '/') continue;
    for (const spelling of [path, bare]) {
      if (endings.some((ending) => ending.endsWith(spelling))) longest = Math.max(longest, spelling.length);
    }
  }
  return longest;
}

export function withoutLocale(key: string, locales: readonly Locale[]): string {
  return locales.length === 0 ? key : splitLocale(key, isConfigured(locales))[1];
}

const fold = (text: string) => text.normalize().toLowerCase();

function asPath(name: string): string {
  return (
    fold(`/${name}`)
      .replace(/^\/\//, '/')
      .replace(/(\/index)?(\.(mdx?|mdoc|markdown))?\/?$/, '') || '/'
  );
}
