// The evidence that one file made one page, and how two such claims compare.
import type { SourceFile } from './file.js';
import { isIn, listKey } from './names.js';
import type { OpenPage, Site } from './site.js';
import { type Sampled, shareShown } from './text.js';

export interface Claim {
  file: SourceFile;
  page: string;
  /** Name and text agree, or the file names the page. Only such a claim can win. */
  holds: boolean;
  /** The file names another page, of which this may be a copy. */
  isCopy: boolean;
  /** How well the page's folders and language fit the file's. Only good for comparing. */
  fit: number;
  /** The page stands where generators put such a file. */
  isInPlace: boolean;
  /** Whether the page bears the file's title, if it has one. */
  hasTitle?: boolean;
  /** How much of the file's text the page shows, if it has any: as a share, and in letters. */
  share?: number;
  letters: number;
}

/** Shortcodes and conditions keep a part of many files from their own pages. */
const ENOUGH = 0.6;
/** Shares that differ by less are close. */
const MARGIN = 0.2;
/** So few letters may be on any page. */
const FEW_LETTERS = 24;
const NAMED_FIT = 1000;

const isSameLanguage = (left: string, right: string) => left.slice(0, 2) === right.slice(0, 2);

/** Undefined if the page can't be the file's. The caller has seen that their names agree. */
export function claimOf(file: SourceFile, sampled: Sampled, page: OpenPage, site: Site): Claim | undefined {
  const isNamed = file.named === page.file;
  const isInPlace = isNamed || isIn(file.places, page.place);
  const isList = !isInPlace && site.lists.has(listKey(page.folders.at(-1) ?? '', page.name));
  if (!isNamed && (page.isRedirect || isList || isOfOtherLanguage(file, page, site))) return undefined;

  const hasTitle = file.title === undefined ? undefined : page.titles.includes(file.title);
  const share = sampled.size > 0 ? shareShown(sampled, page.text) : undefined;
  // Many themes give every page one `lang`, so it weighs least.
  const byLang =
    file.language && page.lang && !page.folders.includes(file.language)
      ? Number(isSameLanguage(file.language, page.lang)) || -1
      : 0;
  const byFolders = page.folders.filter((folder) => isIn(file.hints, folder)).length;
  // Where several files name one page, the generator writes it last from any of them. Only the text can tell.
  const fit = isNamed ? NAMED_FIT : 4 * byFolders + 2 * Number(isInPlace) + byLang;

  // Of a file with no body, such as a section's, the title is all the text there is.
  const textAgrees =
    share === undefined
      ? isInPlace && !!hasTitle
      : share >= ENOUGH && (sampled.size > FEW_LETTERS || isInPlace || !!hasTitle);
  // What isn't built is often a copy of a page that is, or takes the address of one.
  const agrees = file.isUnbuilt ? textAgrees && byLang >= 0 && !!share : textAgrees || isNamed;
  const isCopy = !!file.named && !isNamed;
  if (isCopy && !(share === undefined ? hasTitle : textAgrees)) return undefined;
  return {
    file,
    page: page.file,
    holds: agrees && !isCopy,
    isCopy,
    fit,
    isInPlace,
    hasTitle,
    share,
    letters: (share ?? 0) * sampled.size,
  };
}

/** `it` and `ml` may be mere folders, but then both sides have them. */
function isOfOtherLanguage(file: SourceFile, page: OpenPage, { languages }: Site): boolean {
  if (!file.language || page.folders.includes(file.language)) return false;
  if (languages.has(file.language)) return true;
  return !!page.language && !isIn(file.hints, page.language) && !isSameLanguage(file.language, page.language);
}

const hasBetterTitle = (one: Claim, other: Claim) => one.hasTitle === true && other.hasTitle === false;

/** A short file may be whole on the page of a longer one, so it takes more letters too. */
function hasBetterText({ share = 0, letters }: Claim, other: Claim): boolean {
  const theirs = other.share ?? Number(other.fit === NAMED_FIT);
  return share - theirs >= MARGIN && (letters >= other.letters || theirs < ENOUGH);
}

export const showsMore = (one: Claim, other: Claim) =>
  hasBetterTitle(one, other) || hasBetterText(one, other);

/** Better in some way and worse in none. Evidence that points both ways settles nothing. */
const outranks = (one: Claim, other: Claim) =>
  one.fit >= other.fit && !showsMore(other, one) && (one.fit > other.fit || showsMore(one, other));

/** Of two pages for one file. A better address isn't enough: the other may be a copy, which a flag must not miss. */
export const isBetterPage = (one: Claim, other: Claim): boolean =>
  outranks(one, other) && showsMore(one, other);

/** Of two files for one page. */
export function isBetterFile(one: Claim, other: Claim): boolean {
  if (one.file.isUnbuilt === other.file.isUnbuilt)
    return outranks(one, other) || (other.file.isLeftOut && !one.file.isLeftOut && !outranks(other, one));
  if (other.file.isUnbuilt) return !isBetterFile(other, one);
  // A language isn't enough: some sites show the original where a translation isn't published.
  return outranks(one, other) && (showsMore(one, other) || (one.isInPlace && !other.isInPlace));
}

/** Whether the page may be the loser's after all, should that file have no other: its text may be unfit to tell. */
export function castsDoubt(loser: Claim, winner: Claim): boolean {
  if (loser.isCopy) return false;
  if (loser.file.isUnbuilt !== winner.file.isUnbuilt)
    return winner.file.isUnbuilt && (loser.holds || loser.isInPlace || loser.fit >= winner.fit);
  if (loser.holds) return winner.file.isUnbuilt;
  const fitsAsWell = loser.fit === winner.fit || (winner.file.isUnbuilt && loser.isInPlace);
  return loser.fit > winner.fit || (fitsAsWell && !!loser.hasTitle && loser.share === undefined);
}
