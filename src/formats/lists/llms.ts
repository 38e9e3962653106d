// llms.txt, which lists links, and the full-text files. They reach 50 MB, so they are read line by line.
import { toText } from '../../common/bytes.js';
import { grayMatter } from '../../common/lazy.js';
import type { Span } from '../../common/splices.js';
import { cutJoined, type List, type ListItem, removal } from './list.js';

export const isLlmsFile = (file: string): boolean => /(^|[/._-])llms([/._-].*)?\.txt$/is.test(file);

interface Line extends Span {
  /** Without its line break, which `end` takes in. */
  text: string;
  isFenced: boolean;
}

function* linesOf(bytes: string): Generator<Line> {
  let fence: string | undefined;
  for (const { 0: whole, 1: text = '', index } of bytes.matchAll(
    /(?:^\xEF\xBB\xBF)?([^\r\n]*)(?:\r\n?|\n|$)/g,
  )) {
    const [, marks, rest = ''] = /^[ \t]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})(.*)/.exec(text) ?? [];
    const isFenced = !!(fence ?? marks);
    if (!fence) fence = marks;
    else if (marks?.startsWith(fence) && !rest.trim() && text.trimStart().startsWith(marks))
      fence = undefined;
    const start = index + (index === 0 && whole.startsWith('\xEF\xBB\xBF') ? 3 : 0);
    yield { start, end: index + whole.length, text, isFenced };
  }
}

/** People also type a bullet or a dash for it, and a no-break space or none after it. */
const MARKER = /^[ \t]*(?:[-*+]|\d+[.)]|\xE2\x80[\xA2\x93\x94])(?:(?:[ \t]|\xC2\xA0)+|(?<![*.)])(?=\[))/;
/** What ends a paragraph, or is a link of its own. */
const NEW_BLOCK = /^ {0,3}(#|>|\[|<|```|~~~|[-*_=]{3,}\s*$|\*\*[^*]+\*\*:?\s*$)/;
const IMAGE = /!\[[^[\]]*\]\([^()]*\)/g;
const INLINE_LINK =
  /\[(?:[^[\]]|\[[^[\]]*\]){0,500}\]\([ \t]*(?:<([^<>]*)>|((?:[^()]|\([^()]*\)){0,2000}))\)?/;
const BARE_LINK = /()(https?:\/\/[^ \t<>[\]|"]+|(?<=: )\/[^ \t<>|]*)/;
/** Text that only names what a link leads to. */
const LABEL = /^[^,.;]{0,100}(:| -)[ \t<]*$/;
/** What sets an address apart from the words around it. */
const SET_APART = /([-–—:(]|href=["']) ?$/;
const FIELD = /^\W*(url|link|source|canonical)\W*:/i;

/** `own`: the line is that link's. `mention`: a sentence has it in passing. */
type Role = 'own' | 'unsure' | 'mention';

function firstLink(line: string): { link: string; role: Role; isLabelled?: boolean } | undefined {
  const text = toText(line.replace(MARKER, '')).replace(IMAGE, '');
  const found = INLINE_LINK.exec(text) ?? BARE_LINK.exec(text);
  if (!found) return undefined;
  const [whole, bracketed, plain = ''] = found;
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + whole.length)];
  const address =
    bracketed ||
    (whole.startsWith('[') ? plain.replace(/[ \t]["'].*/, '') : plain.replace(/[:,.;)']{1,4}$/, ''));
  const link = address.trim().replace(/\\(?=\p{P})/gu, '');
  if (!/\p{L}/u.test(before)) return { link, role: 'own' };
  if (LABEL.test(before) && !FIELD.test(before))
    return { link, role: 'own', isLabelled: !/\p{L}/u.test(after) };
  const isCell = before.startsWith('|');
  const isItemsAddress = MARKER.test(line) && !whole.startsWith('[') && SET_APART.test(before.slice(-8));
  return { link, role: /\p{L}/u.test(after) && !isCell && !isItemsAddress ? 'mention' : 'unsure' };
}

/** The addresses on lines such as `Source: https://…`, by which some writers of full text name a page. */
export const addressFields = (bytes: string): string[] =>
  [
    ...linesOf(bytes).flatMap(({ text, isFenced }) =>
      !isFenced && FIELD.test(text.slice(0, 40)) ? [firstLink(text)?.link ?? ''] : [],
    ),
  ].filter(Boolean);

export interface LinkList extends List {
  /** Links that a heading, a table's row or another line stands for. Nothing tells how much of the text is theirs. */
  loose: string[];
  /** Whether most of its text is items. In full text, a list belongs to the page in which it stands. */
  isMostlyLinks: boolean;
}

/** An item is a list item with its continuation lines. One that is nested in it and has a link is an item of its own. */
export function parseLinks(bytes: string): LinkList {
  const items: ListItem[] = [];
  const loose: string[] = [];
  let open: { item: ListItem; indent: number } | undefined;
  let [followsBlank, otherText] = [false, 0];
  for (const { start, end, text, isFenced } of linesOf(bytes)) {
    const indent = text.search(/[^ \t]/);
    const isListed = !isFenced && MARKER.test(text);
    if (followsBlank && indent >= 0 && indent <= (open?.indent ?? 0)) open = undefined;
    const goesOn = !!open && !isListed && !NEW_BLOCK.test(text);
    const first = isFenced || (goesOn && indent > (open?.indent ?? 0)) ? undefined : firstLink(text);
    // An unindented line of just a label and a link belongs to no item above it.
    const { link, role } = goesOn && !first?.isLabelled ? {} : (first ?? {});
    if (isListed && role === 'own') {
      open = { item: { start, end, link }, indent };
      items.push(open.item);
    } else if (indent >= 0) {
      const isLazy = !followsBlank && goesOn && !link;
      if (open && (indent > open.indent || isLazy)) open.item.end = end;
      else open = undefined;
      if (link && role !== 'mention') loose.push(link);
      if (!open && !/^[#>]/.test(text)) otherText += text.length;
    }
    followsBlank = indent < 0;
  }
  const isMostlyLinks = items.reduce((sum, { start, end }) => sum + end - start, 0) > otherText * 2;
  return { items, loose, isMostlyLinks, cut: (cut) => [...cut].map(removal) };
}

export interface Sections extends List {
  /** Blocks that would start a section, but for the code fence around them. */
  fenced: ListItem[];
}

const SEPARATOR = /\r?\n---[ \t]*\r?\n[ \t]*\r?\n$/;

/** Full text in which each page starts with a frontmatter block. After a separator, any block ends the section before it. */
export function parseSections(bytes: string, isPage: (url: string) => boolean): Sections {
  const [items, fenced]: [ListItem[], ListItem[]] = [[], []];
  let blockEnd = 0;
  for (const { start, end, text, isFenced } of linesOf(bytes)) {
    if (text.trimEnd() !== '---' || start < blockEnd || !/^[\w-]+:/.test(bytes.slice(end, end + 100)))
      continue;
    const closing = bytes.indexOf('\n---', end);
    if (closing < 0) break;
    const link = urlIn(bytes.slice(start, closing + 4));
    const previous = items.at(-1);
    const separator = SEPARATOR.exec(bytes.slice(Math.max(start - 80, 0), start))?.[0] ?? '';
    if (!separator && !(link && isPage(link))) continue;
    blockEnd = closing + 4;
    if (previous && !isFenced) previous.end = start - separator.length;
    if (!isFenced || separator) (isFenced ? fenced : items).push({ start, end: bytes.length, link });
  }
  return { items, fenced, cut: (cut) => cutJoined(items, cut) };
}

function urlIn(block: string): string | undefined {
  const plain = /^url: ([\w/][\w/:.%-]*)\r?\n(?![ \t])/m.exec(block)?.[1];
  if (plain || !/^url:/m.test(block)) return plain;
  try {
    // With options, gray-matter keeps no copy of each block.
    const { url } = grayMatter()(toText(block), {}).data;
    return typeof url === 'string' ? url : undefined;
  } catch {
    return undefined;
  }
}
