// What a file's path and frontmatter say of its page's address. All that comes out is folded.
import { decodePath } from '../../common/decode-path.js';
import { isMap } from '../../common/maps.js';
import { isLikelyLocale } from '../../model/locales.js';
import { pageKey } from '../../model/urls.js';
import type { Found } from './find.js';
import { fold } from './text.js';

type Data = Record<string, unknown>;

export const isLanguage = isLikelyLocale([]);

export interface Address {
  /** Its last segment. Empty for the home page of any language. */
  name: string;
  /** All of it but its language, which sources and pages hold in different places. */
  place: string;
  folders: string[];
  /** Its first folder, if that is named for one. */
  language?: string;
}

export function addressOf(path: string): Address {
  const segments = pageKey(path.replace(/\.(htm|xhtml)$/i, '.html'))
    .split('/')
    .filter(Boolean);
  const language = isLanguage(segments[0] ?? '') ? fold(segments[0] ?? '') : undefined;
  const name = language && segments.length === 1 ? '' : foldName(segments.pop() ?? '');
  const place = [...segments.filter((segment) => !isLanguage(segment)).map(foldName), name].join('/');
  return { name, place, folders: segments.map(foldName), language };
}

/** A name with no letter must not pass for the home page's. */
const foldName = (name: string) => fold(name) || name;

/** A set of names as one string, which takes a third of an array's memory. A name holds no NUL. */
export type Packed = string;
const pack = (items: readonly string[]): Packed => ['', ...new Set(items), ''].join('\0');
export const unpack = (packed: Packed): string[] => packed.split('\0').slice(1, -1);
export const isIn = (packed: Packed, item: string): boolean => packed.includes(`\0${item}\0`);

export interface Naming {
  /** The names that its page may have. */
  names: Packed;
  /** Where generators put such a file unless they are told otherwise, as `Address.place`. */
  places: Packed;
  /** The folders that its page's address may have. */
  hints: Packed;
  language?: string;
}

const DATE_PREFIX = /^(\d{4}-\d\d?-\d\d?)(?:T[\d:+Z-]+?)?[-_ ](?=.)/;
/** Folders that sort the sources, and show in no address. */
const UNADDRESSED = /^content\/|(?<=^|\/)_(posts|pages|drafts|i18n)\//g;

/** The date in the name of a post, or of its folder. */
export const dateInName = (file: string): string | undefined =>
  DATE_PREFIX.exec(
    file
      .replace(/\/index(\.[\w-]+)+$/, '')
      .split('/')
      .pop() ?? '',
  )?.[1];

const textsOf = (...values: unknown[]) =>
  values.flat().flatMap((value) => (/^(string|number)$/.test(typeof value) && `${value}`.trim()) || []);

export function namingOf({ file, root }: Found, data: Data, dates: readonly string[]): Naming {
  const folders = file.slice(root.length).replace(UNADDRESSED, '').split('/');
  const stem = folders.pop()?.replace(/\.\w+$/, '') ?? '';
  const above = root.split('/').slice(-3, -1);
  const [, bare = stem, suffix = ''] = /^(.+)\.([a-z][\w-]*)$/is.exec(stem) ?? [];
  const language = [suffix, ...textsOf(data.lang, data.language), ...above, ...folders].find(isLanguage);

  const pathOf = (name: string) => (/^(_?index|readme)$/i.test(name) ? folders : [...folders, name]);
  const plain = pathOf(isLanguage(suffix) || /^_?index$/.test(bare) ? bare : stem);
  const [last = ''] = plain.slice(-1);
  const undated = last.replace(DATE_PREFIX, '');
  const [slug] = plain.length > 0 ? textsOf(data.slug) : [];
  const usual = slug
    ? [[...plain.slice(0, -1), slug]]
    : [plain, [...plain.slice(0, -1), undated], pathOf(stem)];
  // `--source content/posts` leaves a folder of the address out.
  const paths = usual.flatMap((segments) => [segments, [...above.slice(-1), ...segments]]);
  const given = textsOf(data.permalink, data.url, data.path).filter((path) => !path.includes('//'));
  const addresses = [...paths.map((segments) => segments.join('/')), ...given.map(decodePath)].map(addressOf);
  // A slash in a title becomes one in the address.
  const titles = textsOf(data.title).flatMap((title) => [title, title.slice(title.lastIndexOf('/') + 1)]);
  const others = [last, undated, undated.replace(/^\d+[-_. ]+/, ''), bare, ...titles];
  const names = pack([...addresses.map(({ name }) => name), ...others.map(foldName).filter(Boolean)]);

  const hints = [
    ...[...above, ...folders, suffix, language ?? '', ...textsOf(data.categories, data.category)].map(
      foldName,
    ),
    ...addresses.flatMap((address) => address.folders),
    ...dates.flatMap((date) => date.slice(0, 10).split('-')),
  ];
  return {
    names,
    places: pack(addresses.map(({ place }) => place)),
    hints: pack(hints),
    language: language && fold(language),
  };
}

/** What `tags/hugo` and `tag/hugo` share. Both are folded. */
export const listKey = (folder: string, term: string): string =>
  `${folder.replace(/(IES|Y|S)$/, '')}/${term}`;

/** The lists that may show the file's text, such as those of its tags. */
export function listsOf(data: Data): string[] {
  return Object.entries(isMap(data.taxonomies) ? data.taxonomies : data)
    .filter(([key, value]) => Array.isArray(value) || /^(tags?|categor(y|ies)|series)$/.test(key))
    .flatMap(([key, value]) => textsOf(value).map((term) => listKey(fold(key), fold(term))));
}
