import { isConfigured, type Locale, splitLocale } from './locales.js';

/** How one entry figures on one page. */
export interface Sighting {
  /** The entry's key among the site's entries. */
  entry: string;
  collection: string;
  /** Its id, and its slug if it has one. */
  names: string[];
  /** It is a prop of the page, or inside an object that is one. */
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
  if (sightings.length === 1 && sightings.every(isSubject)) return sightings;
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

/** The page was handed this entry and shows it. */
export const isSubject = ({ inProps, shown }: Pick<Sighting, 'inProps' | 'shown'>): boolean =>
  !!inProps && !!shown;

/** One that `asPath` leaves as it is. */
const PLAIN_NAME = /^(?:\/(?!index$)[a-z\d_-]+)+$/;

/** The entry whose name ends the page's path or, failing that, one of its parameters. */
export function ownerByPath(view: View, locales: readonly Locale[]): Sighting | undefined {
  const candidates = candidatesOn(view);
  // Most pages have one candidate, whose id plainly ends their path.
  const id = candidates.length === 1 ? `/${candidates[0]?.names[0] ?? ''}` : '';
  if (PLAIN_NAME.test(id) && view.key.endsWith(id) && withoutLocale(id, locales) !== '/')
    return candidates[0];
  const matches = [];
  for (const candidate of candidates) {
    const spellings = spellingsOf(candidate, locales);
    const inPath = longestEnding(spellings, [view.key]);
    // In `/[category]/[slug]`, the category's name is no claim against the post that the page shows.
    const mayUseParams = !inPath && (isSubject(candidate) || !candidates.some(isSubject));
    const length = mayUseParams ? longestEnding(spellings, [...view.params, view.params.join('/')]) : inPath;
    if (length > 0)
      matches.push({ candidate, endsPath: Number(inPath > 0), shown: Number(!!candidate.shown), length });
  }
  return matches.sort((a, b) => b.endsPath - a.endsPath || b.shown - a.shown || b.length - a.length)[0]
    ?.candidate;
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
  const sightings = [{ entry: '', collection: '', names, shown: true, inProps: true }];
  return ownerByName({ key, params, route: '', sightings }, locales) !== undefined;
}

/** An entry's names as the ends of paths: as they are, and as themes shorten them. */
export function spellingsOf(
  sighting: Pick<Sighting, 'names' | 'inProps' | 'shown'>,
  locales: readonly Locale[],
): string[] {
  const spellings: string[] = [];
  for (const name of sighting.names) {
    const path = asPath(name);
    const bare = withoutLocale(path, locales);
    if (bare === '/') continue;
    const undated = bare.replace(/\/\d{4}-\d\d-\d\d[-_](?=[^/]+$)/, '/');
    spellings.push(path, bare, undated);
    // Without its folder a name says little, so it counts only where all else points to this entry.
    if (isSubject(sighting)) spellings.push(undated.slice(undated.lastIndexOf('/')));
  }
  return spellings;
}

/** The length of the longest spelling that ends one of these, in whole segments. */
function longestEnding(spellings: readonly string[], paths: readonly string[]): number {
  let longest = 0;
  for (const path of paths) {
    const ending = fold(`/${path}`);
    for (const spelling of spellings)
      if (ending.endsWith(spelling)) longest = Math.max(longest, spelling.length);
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
