import { lineCounter } from '../../common/lines.js';
import { remembering } from '../../common/maps.js';
import { detached, type Span } from '../../common/splices.js';
import { splitDirectives } from '../../flags/directives.js';
import { type Outline, type Reading, type Tag, visitTags } from './tags.js';

/** A meta tag that speaks to crawlers, or is meant to. */
export interface RobotsTag {
  /** `robots`, or one crawler's name. */
  name: string;
  rules: readonly string[];
  /** As it stands in the page. */
  markup: string;
  line: number;
  inHead: boolean;
  mark?: TagMark;
}

/** How a run marks its tag: for a flag, for staging, or for a flag that did not ask for the noindex in it. */
export type TagMark = 'flag' | 'staging' | 'other';

/** What a page's own HTML tells crawlers. */
export interface PageFacts {
  isDocument: boolean;
  robotsTags?: readonly RobotsTag[];
  lang?: string;
  base?: string;
  canonical?: string;
  otherCanonicals?: string[];
  /** A tag that is meant to restrict crawlers, and that none of them reads. */
  unreadTag?: Pick<RobotsTag, 'markup' | 'line'>;
  /** The target of a meta refresh. */
  refresh?: string;
  alternates?: { hreflang: string; href: string }[];
  sitemap?: string;
  modified?: string;
  published?: string;
}

/** A page's facts, and where they stand in it. */
export interface PageMarkup {
  html: string;
  facts: PageFacts;
  outline: Outline;
  /** The place of each of its robots tags. */
  spans: Span[];
  /** The end of its charset's tag, if a browser finds that. */
  charsetEnd?: number;
  /** A run of `apply` has left an attribute in it. */
  hasMemory?: boolean;
}

// Google obeys a robots tag in the body too, and browsers follow a refresh there.
const IN_BODY = {
  hint: /<meta/gi,
  wanted: /name\s*=[\s"']*(?:robot|googlebot|bingbot|msnbot|yandex)|equiv\s*=[\s"']*refresh/gi,
};
const CRAWLER_NAME = /bot|spider|crawler|slurp|yandex/;

/** Browsers look this far for the charset, so our tag must not push it back. */
const CHARSET_WINDOW = 1024;
/** A refresh that waits longer is a session timeout, not a redirect. */
const LONGEST_REDIRECT_WAIT = 60;

export const readFacts = (html: string, decode?: Reading['decode']): PageFacts =>
  readMarkup(html, decode).facts;

/** A layout gives thousands of pages the same tag, and they share one list of it. */
const sharedTags = remembering<readonly RobotsTag[]>();

export function readMarkup(html: string, decode?: Reading['decode']): PageMarkup {
  const facts: PageFacts = { isDocument: false };
  const page: Omit<PageMarkup, 'outline'> = {
    html,
    facts,
    spans: [],
    charsetEnd: undefined,
    hasMemory: undefined,
  };
  const lineOf = lineCounter(html);
  const tags: (readonly RobotsTag[])[] = [];
  const addRobotsTag = (tag: Tag, name: string) => {
    const { start, end } = tag;
    const [markup, line, inHead] = [html.slice(start, end), lineOf(start), tag.inHead && !tag.inNoscript];
    const read = () => {
      const rules = splitDirectives(tag.attribute('content') ?? '');
      return [{ name: detached(name), rules, markup: detached(markup), line, inHead, mark: markOf(tag) }];
    };
    tags.push(sharedTags(`${line} ${inHead} ${!decode} ${markup}`, read));
    page.spans.push({ start, end });
    page.hasMemory ||= markup.includes('data-crawlmark');
  };
  const outline = visitTags(html, { ...IN_BODY, decode }, (tag) => {
    if (tag.name === 'meta') {
      const name = tag.keyword('name');
      if (name && isForCrawlers(name, tag)) addRobotsTag(tag, name);
      else readMeta(tag, name ?? tag.keyword('property'), page);
      if (isUnread(tag, name, html))
        facts.unreadTag ??= { markup: detached(html.slice(tag.start, tag.end)), line: lineOf(tag.start) };
    } else if (tag.name === 'html' || tag.name === 'body') {
      page.hasMemory ||= tag.keyword(SEARCH_MEMORY) !== undefined;
      if (tag.inHead) facts.lang ??= tag.attribute('lang');
    } else if (tag.inHead && tag.name === 'link') readLink(tag, facts);
    else if (tag.inHead && tag.name === 'base') facts.base ??= tag.attribute('href');
  });
  facts.isDocument = outline.isDocument;
  if (tags.length > 0) facts.robotsTags = tags.length === 1 ? tags[0] : tags.flat();
  return Object.assign(page, { outline });
}

/** Holds the attribute that ours for Pagefind has replaced, if any. */
export const SEARCH_MEMORY = 'data-crawlmark-search';

function markOf(tag: Tag): TagMark | undefined {
  const value = tag.keyword('data-flagged') ?? (tag.keyword('data-crawlmark') && '');
  return value === undefined
    ? undefined
    : value === 'staging'
      ? 'staging'
      : value === 'other'
        ? 'other'
        : 'flag';
}

/** Crawlers look only at `name` and `content`. */
function isUnread(tag: Tag, name: string | undefined, html: string): boolean {
  if (name !== undefined && (name !== 'robots' || tag.keyword('content'))) return false;
  const markup = html.slice(tag.start, tag.end);
  return (
    /=[\s"']*(robots|googlebot|x-robots-tag)["'\s>]/i.test(markup) && /\bno(index|follow|ne)\b/i.test(markup)
  );
}

/** Any name may be a crawler's, if the tag tells it not to index. */
const isForCrawlers = (name: string, tag: Tag) =>
  CRAWLER_NAME.test(name) || /^(noindex|none)\s*(,|$)/.test(tag.keyword('content') ?? '');

function readMeta(tag: Tag, name: string | undefined, page: Omit<PageMarkup, 'outline'>): void {
  const { facts } = page;
  if (name === 'article:modified_time') {
    facts.modified ??= tag.attribute('content');
  } else if (name === 'article:published_time') {
    facts.published ??= tag.attribute('content');
  } else if (name === undefined && !tag.inNoscript) {
    const header = tag.keyword('http-equiv');
    if (header === 'refresh') facts.refresh ??= redirectTarget(tag.attribute('content') ?? '');
    const isCharset = header === 'content-type' || tag.attribute('charset') !== undefined;
    if (isCharset && tag.inHead && tag.end <= CHARSET_WINDOW) page.charsetEnd ??= tag.end;
  }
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
  // Google takes no link with one of these as a canonical.
  if (relation === 'canonical' && ['hreflang', 'lang', 'media', 'type'].some((name) => tag.keyword(name)))
    return;
  if (relation === 'canonical' || relation === 'sitemap') {
    if (relation === 'canonical' && facts.canonical)
      facts.otherCanonicals = [...(facts.otherCanonicals ?? []).slice(-9), href];
    facts[relation] ??= href;
    return;
  }
  const hreflang = tag.attribute('hreflang')?.trim();
  if (!hreflang || /xml|json/i.test(tag.attribute('type') ?? '')) return;
  facts.alternates ??= [];
  facts.alternates.push({ hreflang, href });
}
