import { saysNoindex, splitDirectives } from '../flags/directives.js';
import { type Reading, type Tag, visitTags } from './tags.js';

export interface RobotsTag {
  name: 'robots' | 'googlebot';
  rules: string[];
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

const ROBOTS_NAME = /(?:robots|googlebot)(?<==\s{0,40}["']?\s{0,40}[a-z]{6,9})/gi;
/** Browsers look this far for the charset, so our tag must not push it back. */
const CHARSET_WINDOW = 1024;
/** A refresh that waits longer is a session timeout, not a redirect. */
const LONGEST_REDIRECT_WAIT = 60;

export function readFacts(html: string, decode?: Reading['decode']): PageFacts {
  // Google obeys a robots tag in the body too. A plain search shows how far we must tokenize to be sure.
  let until = -1;
  for (const match of html.matchAll(ROBOTS_NAME)) until = match.index;

  const facts: PageFacts = { isDocument: false, insertAt: 0 };
  const outline = visitTags(html, { until, decode }, (tag) => {
    if (tag.name === 'meta') readMeta(tag, facts);
    else if (!tag.inHead) return;
    else if (tag.name === 'link') readLink(tag, facts);
    else if (tag.name === 'html') facts.lang = tag.attribute('lang');
    else if (tag.name === 'base') facts.base ??= tag.attribute('href');
  });
  facts.isDocument = outline.isDocument;
  // Frameworks mark the part of the head that they hydrate with comments, and expect no stranger in it.
  if (!facts.insertAt || html.slice(outline.headStart, facts.insertAt).includes('<!--')) {
    facts.insertAt = outline.headStart;
  }
  return facts;
}

export function hasNoindexTag(facts: PageFacts): boolean {
  return facts.robotsTags?.some(({ rules }) => saysNoindex(rules)) ?? false;
}

function readMeta(tag: Tag, facts: PageFacts): void {
  const name = (tag.attribute('name') ?? tag.attribute('property'))?.trim().toLowerCase();
  const inHead = tag.inHead && !tag.inNoscript;
  if (name === 'robots' || name === 'googlebot') {
    if (tag.attribute('name') === undefined) return;
    const rules = splitDirectives(tag.attribute('content') ?? '');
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
    const header = tag.attribute('http-equiv')?.trim().toLowerCase();
    if (header === 'refresh') facts.refresh ??= redirectTarget(tag.attribute('content') ?? '');
    const isCharset = header === 'content-type' || tag.attribute('charset') !== undefined;
    if (isCharset && tag.end <= CHARSET_WINDOW) facts.insertAt ||= tag.end;
  }
}

function redirectTarget(content: string): string | undefined {
  const [, wait, target] = /^\s*([\d.]+)[\s;,]+(?:url\s*=\s*)?["']?([^"']*)/i.exec(content) ?? [];
  return Number(wait) <= LONGEST_REDIRECT_WAIT ? target?.trim() || undefined : undefined;
}

function readLink(tag: Tag, facts: PageFacts): void {
  const relation = /(?:^|\s)(canonical|alternate|sitemap)(?:\s|$)/i
    .exec(tag.attribute('rel') ?? '')?.[1]
    ?.toLowerCase();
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
