import { isMap } from '../common/maps.js';
import { nearestWord, plainKey } from '../diagnostics/suggest.js';
import { type FlagTable, GENERAL_KEYS, MODIFIED_KEYS, PUBLISHED_KEYS } from './table.js';

/** A key of the site's own that has a flag's meaning. */
export interface Alias {
  /** The keys that lead to it, as `plainKey` spells them, joined by dots. */
  path: string;
  flag: string;
  inverts: boolean;
}

/** A value in someone's data that speaks to us, or is meant to. */
export interface Setting {
  /** The keys that lead to it, as they were typed. */
  path: string[];
  value: unknown;
  /** Our name for it. */
  name?: string;
  /** The name that its key is a slip for. */
  meant?: string;
  inverts?: boolean;
  /** It stands under a key of the site's, so a mistake in it stops no build. */
  isSiteKey?: boolean;
}

type Meaning = Pick<Setting, 'name' | 'meant'>;

/** Where themes keep a page's settings for search engines. */
export const isThemeKey = (key: string): boolean => /^(seo|meta|metadata|extra|params)$/i.test(key);

/** Words in their own right, though one letter from `draft` or `unlisted`. */
const NO_SLIPS = /^([cgk]?raft|drift|daft|enlisted)$/i;

/** Knows which keys of frontmatter, exports and locals are ours. */
export class FlagKeys {
  readonly #names: Map<string, string>;
  readonly #aliases: Map<string, Alias>;
  readonly #aliasParents: Set<string>;
  /** Every entry of a collection has the same keys, and looking for a slip is slow. */
  readonly #meanings = new Map<string, Meaning>();

  constructor(
    readonly table: FlagTable,
    aliases: readonly Alias[] = [],
  ) {
    const names = [...MODIFIED_KEYS, ...PUBLISHED_KEYS, ...GENERAL_KEYS, ...Object.keys(table)];
    this.#names = new Map(names.map((name) => [plainKey(name), name]));
    this.#aliases = new Map(aliases.map((alias) => [alias.path, alias]));
    this.#aliasParents = new Set(
      aliases.flatMap(({ path }) => [...path.matchAll(/\./g)].map(({ index }) => path.slice(0, index))),
    );
  }

  /** What a key is to us, aliases aside: one of ours, a slip for one, or nothing. */
  meaningOf(key: string): Meaning {
    let meaning = this.#meanings.get(key);
    if (!meaning) {
      const name = this.#names.get(plainKey(key));
      const known = name || NO_SLIPS.test(key) ? [] : [...Object.keys(this.table), ...GENERAL_KEYS];
      meaning = {
        name,
        meant: nearestWord(key, known) ?? nearestWord(key.replace(/ed$/, ''), known.filter(this.isOursAlone)),
      };
      this.#meanings.set(key, meaning);
    }
    return meaning;
  }

  /** Whether this is the name of a flag, as that of a date isn't. */
  readonly isFlag = (name = ''): boolean => Object.hasOwn(this.table, name) || GENERAL_KEYS.includes(name);

  /** Sites use `draft`, `unlisted` and most names of dates for their own ends too. */
  readonly isOursAlone = (name = ''): boolean => this.isFlag(name) && !this.table[name]?.isCommonKey;

  /** Whether the key, at the top level, can flag a page. */
  isFlagKey(key: string): boolean {
    return this.#aliases.has(plainKey(key)) || this.isFlag(this.#names.get(plainKey(key)));
  }

  /** The same at any depth. */
  endsFlag(key: string): boolean {
    return this.isFlagKey(key) || this.#aliases.keys().some((path) => path.endsWith(`.${plainKey(key)}`));
  }

  /** Whether flags may stand inside the key. */
  mayHoldFlags(key: string): boolean {
    return isThemeKey(key) || this.#aliasParents.has(plainKey(key));
  }

  /** Those at the top level come first. */
  settingsIn(data: Record<string, unknown>, parents: string[] = []): Setting[] {
    const here: Setting[] = [];
    const below: Setting[][] = [];
    for (const [key, value] of Object.entries(data)) {
      const path = [...parents, key];
      const id = this.#aliases.size > 0 ? path.map(plainKey).join('.') : '';
      const alias = this.#aliases.get(id);
      if (alias) {
        here.push({ path, value, name: alias.flag, inverts: alias.inverts, isSiteKey: true });
        continue;
      }
      const holdsAliases = this.#aliasParents.has(id);
      if (isMap(value) && (holdsAliases || (parents.length === 0 && isThemeKey(key))))
        below.push(this.settingsIn(value, path));

      // TOML reads `seo.noindex` as a key inside another, and people type it in YAML too.
      const [outer = '', inner, deeper] = parents.length === 0 && key.includes('.') ? key.split('.') : path;
      const isNested = inner !== undefined && deeper === undefined && isThemeKey(outer);
      const { name, meant } = this.meaningOf(isNested ? inner : key);
      if (isNested ? !this.isOursAlone(name ?? meant) : parents.length > 0 || !(name ?? meant)) continue;
      // An alias may stand inside a key of ours, as in `sitemap: { disable: true }`.
      const isOurs = ([held]: [string, unknown]) => !this.#aliases.has(`${id}.${plainKey(held)}`);
      const rest =
        holdsAliases && isMap(value) ? Object.fromEntries(Object.entries(value).filter(isOurs)) : value;
      here.push({ path, value: rest, name, meant, isSiteKey: isNested });
    }
    return below.length > 0 ? here.concat(...below) : here;
  }
}
