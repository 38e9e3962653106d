// llms.txt, which lists links, and the full-text files. They reach 50 MB, so they are read line by line.
import { toText } from '../../common/bytes.js';
import type { Span } from '../../common/splices.js';
import { grayMatter } from '../../flags/lazy.js';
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

const MARKER = /^[ \t]*(?:[-*+]|\d+[.)])[ \t]+/;
/** What ends a paragraph, or is a link of its own. */
const NEW_BLOCK = /^ {0,3}(#|>|\[|<|```|~~~|[-*_=]{3,}\s*$)/;
const IMAGE = /!\[[^[\]]*\]\([^()]*\)/g;
const LINK =
  /\]\([ \t]*(?:<([^<>]*)>|((?:[^()]|\([^()]*\)){0,2000}))|(https?:\/\/[^ \t<>[\]]+)(?![^[\]]{0,200}\]\()/;

function firstLink(line: string): string | undefined {
  const [, bracketed, plain, bare] = LINK.exec(line.replace(IMAGE, '')) ?? [];
  const link = bracketed ?? plain?.replace(/[ \t]["'].*/, '') ?? bare?.replace(/[:,.;)]$/, '');
  return (
    link &&
    toText(link)
      .trim()
      .replace(/\\(?=\p{P})/gu, '')
  );
}

export interface LinkList extends List {
  /** Links that lead a heading or a line. Nothing tells how much of the text is theirs. */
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
    const leadsLine = !isFenced && /^(#+ +)?[*_]*\[/.test(text);
    const link = isListed || leadsLine ? firstLink(text) : undefined;
    if (isListed && link) {
      open = { item: { start, end, link }, indent };
      items.push(open.item);
    } else if (indent >= 0) {
      const isLazy = !followsBlank && !isListed && !NEW_BLOCK.test(text);
      if (open && (indent > open.indent || isLazy)) open.item.end = end;
      else open = undefined;
      if (link) loose.push(link);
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

const LONGEST_HEADER = 4096;
const SEPARATOR = /\r?\n---\r?\n\r?\n$/;

/** Full text in which each page starts with a frontmatter block that has its `url`. */
export function parseSections(bytes: string, isPage: (url: string) => boolean): Sections {
  const [items, fenced]: [ListItem[], ListItem[]] = [[], []];
  let blockEnd = 0;
  for (const { start, text, isFenced } of linesOf(bytes)) {
    if (text !== '---' || start < blockEnd) continue;
    const [block] =
      /^---\r?\n\w+:.*?\n---(?=\r?\n|$)/s.exec(bytes.slice(start, start + LONGEST_HEADER)) ?? [];
    const link = block && urlIn(block);
    if (!link || !isPage(link)) continue;
    blockEnd = start + block.length;
    const previous = items.at(-1);
    const separator = SEPARATOR.exec(bytes.slice(Math.max(start - 9, 0), start))?.[0] ?? '';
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
