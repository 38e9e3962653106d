import { saysNoindex, splitDirectives } from '../flags/directives.js';
import { type Reading, type Tag, visitTags } from './tags.js';

export interface RobotsTag {
  name: 'robots' | 'googlebot';
  rules: readonly string[];
  start: number;
  end: number;
  inHead: boolean;
  /** `crawlmark apply` wrote it. */
  isOurs: boolean;
}

/** What a page's own HTML tells crawlers. */
export interface PageFacts {
  isDocument: boolean;
  /** Where a new robots tag belongs. */
  insertAt: number;
  /** How far the page had to be tokenized. */
  end: number;
  /** The markup that they were read from. Only `scanMeanwhile` keeps it, since its host holds the page anyway. */
  readFrom?: string;
  robotsTags?: RobotsTag[];
  /** A tag whose name is a slip for `robots`, and so does nothing. */
  misnamedTag?: { name: string; start: number; end: number };
  lang?: string;
  base?: string;
  canonical?: string;
  /** The target of a meta refresh. */
  refresh?: string;
  alternates?: { hreflang: string; href: string }[];
  sitemap?: string;
  modified?: string;
  published?: string;
}

// Google obeys a robots tag in the body too. One fixed word in front lets the engine skip through a page.
const ROBOTS_NAME = /name\s*=\s*["']?\s*(?:robot|googlebot)/gi;

const SPACE = '[ \\t\\n\\f\\r]';
/** How each attribute starts that `readMeta` or `readLink` acts on. */
const TELLING = `charset|http-equiv|hreflang|(?:name|property)="?\\s*(?:robot|googlebot|article:)|rel=(?:"[^"]*)?(?:canonical|sitemap)`;
const OTHER_ATTRIBUTES = `(?:${SPACE}+(?!${TELLING})[\\w:-]+(?:="[^"]*"|=[\\w./:,#-]+(?=${SPACE}|>))?){0,20}${SPACE}*`;
/** Most of a head tells us nothing. Only what is plainly spelled is skipped; all else is left to the tokenizer. */
const SILENT_ELEMENTS = new RegExp(
  `(?:${SPACE}+|<(?:meta|link)${OTHER_ATTRIBUTES}/?>|<(title|script|style)${OTHER_ATTRIBUTES}>[^<]{0,500}</\\1>|</head>){1,200}`,
  'iy',
);

/** Browsers look this far for the charset, so our tag must not push it back. */
const CHARSET_WINDOW = 1024;
/** A refresh that waits longer is a session timeout, not a redirect. */
const LONGEST_REDIRECT_WAIT = 60;

export function readFacts(html: string, decode?: Reading['decode']): PageFacts {
  const facts: PageFacts = { isDocument: false, insertAt: 0, end: 0 };
  const outline = visitTags(html, { wanted: ROBOTS_NAME, unwanted: SILENT_ELEMENTS, decode }, (tag) => {
    if (tag.name === 'meta') readMeta(tag, facts);
    else if (!tag.inHead) return;
    else if (tag.name === 'link') readLink(tag, facts);
    else if (tag.name === 'html') facts.lang ??= tag.attribute('lang');
    else if (tag.name === 'base') facts.base ??= tag.attribute('href');
  });
  facts.isDocument = outline.isDocument;
  facts.end = outline.stoppedAt;
  // Frameworks mark the part of the head that they hydrate with comments, and expect no stranger in it.
  if (!facts.insertAt || html.slice(outline.headStart, facts.insertAt).includes('<!--')) {
    facts.insertAt = outline.headStart;
  }
  return facts;
}

/** Keeps the earlier facts if the page starts like their `readFrom`, and no robots tag can stand in the rest. */
export function rereadFacts(
  earlier: PageFacts | undefined,
  html: string,
  decode?: Reading['decode'],
): PageFacts {
  const { end = 0, readFrom = '' } = earlier ?? {};
  ROBOTS_NAME.lastIndex = end;
  const holds =
    end < readFrom.length && html.slice(0, end) === readFrom.slice(0, end) && !ROBOTS_NAME.test(html);
  return earlier && holds ? earlier : readFacts(html, decode);
}

export function hasNoindexTag(facts: PageFacts): boolean {
  return facts.robotsTags?.some(({ rules }) => saysNoindex(rules)) ?? false;
}

function readMeta(tag: Tag, facts: PageFacts): void {
  const name = tag.keyword('name') ?? tag.keyword('property');
  const inHead = tag.inHead && !tag.inNoscript;
  if (name === 'robots' || name === 'googlebot') {
    if (tag.keyword('name') === undefined) return;
    const rules = rulesIn(tag.attribute('content') ?? '');
    facts.robotsTags ??= [];
    facts.robotsTags.push({
      name,
      rules,
      start: tag.start,
      end: tag.end,
      inHead,
      isOurs: tag.attribute('data-crawlmark') !== undefined,
    });
  } else if (name === 'robot' || name === 'robots.txt') {
    facts.misnamedTag = { name, start: tag.start, end: tag.end };
  } else if (name === 'article:modified_time') {
    facts.modified ??= tag.attribute('content');
  } else if (name === 'article:published_time') {
    facts.published ??= tag.attribute('content');
  } else if (name === undefined && inHead) {
    const header = tag.keyword('http-equiv');
    if (header === 'refresh') facts.refresh ??= redirectTarget(tag.attribute('content') ?? '');
    const isCharset = header === 'content-type' || tag.attribute('charset') !== undefined;
    if (isCharset && tag.end <= CHARSET_WINDOW) facts.insertAt ||= tag.end;
  }
}

let last = { content: '', rules: [] as readonly string[] };

/** Most pages of a site have the same tag. */
function rulesIn(content: string): readonly string[] {
  if (content !== last.content) last = { content, rules: splitDirectives(content) };
  return last.rules;
}

function redirectTarget(content: string): string | undefined {
  const [, wait, target] = /^\s*([\d.]+)[\s;,]+(?:url\s*=\s*)?["']?([^"']*)/i.exec(content) ?? [];
  return Number(wait) <= LONGEST_REDIRECT_WAIT ? target?.trim() || undefined : undefined;
}

function readLink(tag: Tag, facts: PageFacts): void {
  const relation = /(?:^|\s)(canonical|alternate|sitemap)(?:\s|$)/.exec(tag.keyword('rel') ?? '')?.[1];
  if (relation === 'alternate' && tag.keyword('hreflang') === undefined) return;
  const href = relation && tag.attribute('href')?.trim();
  if (!href) return;
  if (relation === 'canonical' || relation === 'sitemap') {
    facts[relation] ??= href;
    return;
  }
  const hreflang = tag.attribute('hreflang')?.trim();
  if (!hreflang || /xml|json/i.test(tag.attribute('type') ?? '')) return;
  facts.alternates ??= [];
  facts.alternates.push({ hreflang, href });
}
