import { isMap } from '../common/maps.js';
import { type Code, type Details, type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { plainKey } from '../diagnostics/suggest.js';
import { asDates, readDate } from './dates.js';
import { FlagKeys, type Setting } from './keys.js';
import { SITEMAP_DETAILS } from './sitemap-details.js';
import { addFlag, type FlagSource, type FlagValue, joinListings, type Listing, restricts } from './source.js';
import { MODIFIED_KEYS, PUBLISHED_KEYS } from './table.js';
import { meantDirective, readBoolean, readDirectives, unquote } from './values.js';

/** Turns frontmatter, exports, locals and `pages` rules into sources. */
export class FlagReader extends FlagKeys {
  read(
    data: Record<string, unknown>,
    file: string,
    diagnostics: Diagnostic[],
    lineOf: (path: readonly string[]) => number | undefined = () => undefined,
  ): FlagSource {
    const source: FlagSource = { file, flags: {} };
    const dates = new Map<string, string>();
    const spellings = new Map<string, { key: string; value: FlagValue }>();
    for (const setting of this.settingsIn(data)) {
      const { path, name, meant, isSiteKey } = setting;
      const [key, value] = [path.join('.'), unquote(setting.value)];
      if (value === undefined || value === null || value === '') continue;
      const report: Report = (code, ...details) => {
        const found = diagnose(code, { file, line: lineOf(path) }, ...details);
        diagnostics.push(isSiteKey ? { ...found, severity: 'warning' } : found);
      };

      if (!name) {
        if (meant && this.#isMeantAs(meant, value)) report('flag-misspelt', key, meant);
      } else if (name === 'lastmod' || !this.isFlag(name)) {
        const date = name === 'lastmod' ? readLastmod(value, report) : readDate(value);
        if (date && !dates.has(name)) dates.set(name, date);
      } else if (name === 'sitemap' && isMap(value)) {
        const { isDisabled, ...listing } = readListing(value, report);
        source.listing = { ...listing, ...source.listing };
        if (isDisabled) addFlag(source, name, false, lineOf(path));
      } else {
        const read = this.#readValue({ ...setting, value }, name, report);
        if (read === undefined) continue;
        const earlier = isSiteKey ? undefined : spellings.get(name);
        if (earlier && `${earlier.value}` !== `${read}`) report('flag-conflict', earlier.key, key);
        if (!isSiteKey) spellings.set(name, { key, value: read });
        // Finding a line is slow, and a CMS writes `draft: false` on every post.
        addFlag(source, name, read, restricts(name, read) ? lineOf(path) : undefined);
      }
    }
    if (dates.size === 0) return source;
    const datesOf = (keys: string[]) =>
      keys.map((key) => dates.get(key)).filter((date) => date !== undefined);
    const [modified, published] = [datesOf(MODIFIED_KEYS), datesOf(PUBLISHED_KEYS)];
    source.listing = joinListings([source.listing, { modified, published }]);
    return source;
  }

  #readValue(
    { path, value, inverts, isSiteKey }: Setting,
    name: string,
    report: Report,
  ): FlagValue | undefined {
    const key = path.join('.');
    const on = readBoolean(value);
    if (name === 'robots' && !(inverts && on === undefined)) {
      const { rules, unreadable } = readDirectives(inverts ? !on : value);
      for (const word of unreadable.slice(0, 5)) {
        const meant = meantDirective(word);
        if (meant) report('flag-misspelt', `${word}`, meant);
        else report('value-unreadable', key, word, 'rules such as "noindex, nofollow" or "max-snippet:50"');
      }
      return rules;
    }
    if (on !== undefined) return inverts ? !on : on;
    // `published: '!draft'` also meets the posts on which that key is a date.
    if (isSiteKey ? readDate(value) : !this.isOursAlone(name)) return undefined;
    if (name === 'sitemap') report('value-unreadable', key, value, `false, or a map of ${LISTING_KEYS}`);
    else report('flag-value', key, value);
    return undefined;
  }

  /** Keeps a site's own `robot: R2-D2` from being taken for a slip. */
  #isMeantAs(name: string, value: unknown): boolean {
    if (name === 'lastmod') return readDate(value) !== undefined;
    if (!this.isOursAlone(name)) return readBoolean(value) === true;
    return readBoolean(value) !== undefined || (name === 'robots' && readDirectives(value).rules.length > 0);
  }
}

type Report = <C extends Code>(code: C, ...details: Details<C>) => void;

const LISTING_KEYS = 'changefreq, priority, lastmod, images, videos and news';

function readLastmod(value: unknown, report: Report): string | undefined {
  const date = readDate(value);
  if (!date) report('lastmod-invalid', value);
  return date;
}

function readListing(map: Record<string, unknown>, report: Report): Listing & { isDisabled?: boolean } {
  const listing: ReturnType<typeof readListing> = {};
  for (const [key, given] of Object.entries(map)) {
    const name = plainKey(key);
    const value = unquote(given);
    if (value === undefined || value === null || value === '') continue;
    if (name === 'lastmod') {
      listing.modified = asDates(readLastmod(value, report));
    } else if (name === 'disable') {
      // Hugo's way to say `sitemap: false`.
      listing.isDisabled = readBoolean(value);
      if (listing.isDisabled === undefined)
        report('value-unreadable', `sitemap.${key}`, value, 'true or false');
    } else if (Object.hasOwn(SITEMAP_DETAILS, name)) {
      const detail = SITEMAP_DETAILS[name as keyof typeof SITEMAP_DETAILS];
      const read = detail.read(value);
      if (read === undefined) report('value-unreadable', `sitemap.${key}`, value, detail.expected);
      else Object.assign(listing, { [name]: read });
    } else {
      report('value-unreadable', 'sitemap', key, `false, or a map of ${LISTING_KEYS}`);
    }
  }
  return listing;
}
