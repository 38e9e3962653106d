import { lineCounter } from '../../common/lines.js';
import { detached, type Span } from '../../common/splices.js';
import { splitDirectives } from '../../flags/directives.js';
import { type Reading, type Tag, visitTags } from './tags.js';

/** A meta tag that speaks to crawlers, or is meant to. */
export interface RobotsTag extends Span {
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
  /** Where a new robots tag belongs. */
  insertAt: number;
  robotsTags?: RobotsTag[];
  /** The end of the head, in a page whose scripts will write its own robots tag back. */
  hydratedHeadEnd?: number;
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

// Google obeys a robots tag in the body too. One fixed word in front lets the engine skip through a page.
const ROBOTS_NAME = /name\s*=[\s"']*(?:robot|googlebot|bingbot|msnbot|yandex)/gi;
/** Browsers follow a refresh in the body too. */
const ROBOTS_NAME_OR_REFRESH = new RegExp(`${ROBOTS_NAME.source}|equiv\\s*=[\\s"']*refresh`, 'gi');
const CRAWLER_NAME = /bot|spider|crawler|slurp|yandex/;

/** Browsers look this far for the charset, so our tag must not push it back. */
const CHARSET_WINDOW = 1024;
/** A refresh that waits longer is a session timeout, not a redirect. */
const LONGEST_REDIRECT_WAIT = 60;

export function readFacts(html: string, decode?: Reading['decode']): PageFacts {
  const facts: PageFacts = { isDocument: false, insertAt: 0 };
  const lineOf = lineCounter(html);
  const addRobotsTag = (tag: Tag, name: string) => {
    const { start, end } = tag;
    const rules = splitDirectives(tag.attribute('content') ?? '');
    const [markup, inHead] = [detached(html.slice(start, end)), tag.inHead && !tag.inNoscript];
    facts.robotsTags ??= [];
    facts.robotsTags.push({
      name: detached(name),
      rules,
      start,
      end,
      markup,
      line: lineOf(start),
      inHead,
      mark: markOf(tag),
    });
  };
  const mayRefresh = /http-equiv\s*=[\s"']*refresh/i.test(html);
  const outline = visitTags(
    html,
    { wanted: mayRefresh ? ROBOTS_NAME_OR_REFRESH : ROBOTS_NAME, decode },
    (tag) => {
      const name = tag.name === 'meta' ? tag.keyword('name') : undefined;
      if (tag.name === 'meta' && isUnread(tag, name, html))
        facts.unreadTag ??= { markup: detached(html.slice(tag.start, tag.end)), line: lineOf(tag.start) };
      if (name && isForCrawlers(name, tag)) addRobotsTag(tag, name);
      else if (tag.name === 'meta') readMeta(tag, name ?? tag.keyword('property'), facts);
      else if (!tag.inHead) return;
      else if (tag.name === 'link') readLink(tag, facts);
      else if (tag.name === 'html') facts.lang ??= tag.attribute('lang');
      else if (tag.name === 'base') facts.base ??= tag.attribute('href');
    },
  );
  facts.isDocument = outline.isDocument;

  // Frameworks mark the part of the head that they hydrate with comments, and expect no stranger in it.
  if (!facts.insertAt || html.slice(outline.headStart, facts.insertAt).includes('<!--')) {
    facts.insertAt = outline.headStart;
  }
  const own = facts.robotsTags?.findLast(({ name }) => name === 'robots');
  if (own && isHydrated(html, outline.headStart, own)) facts.hydratedHeadEnd = outline.headEnd;
  // React 18 draws the document anew, without our tag, if a node of its head is added or gone before the last.
  if (html.includes('window.__reactRouterContext', outline.headEnd)) {
    facts.insertAt = outline.headEnd;
    if (facts.robotsTags?.some((tag) => tag.name === 'robots' && (tag !== own || !tag.inHead)))
      facts.hydratedHeadEnd = outline.headEnd;
  }
  return facts;
}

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

/** Vue's head manager takes over every meta tag. Svelte takes only those that follow its comments. */
const isHydrated = (html: string, headStart: number, tag: RobotsTag) =>
  / data-server-rendered=/.test(html) ||
  (html.includes('__nuxt"') && html.includes(' id="__nuxt"')) ||
  (html.slice(headStart, tag.start).includes('<!--') && html.includes('__sveltekit'));

/** Any name may be a crawler's, if the tag tells it not to index. */
const isForCrawlers = (name: string, tag: Tag) =>
  CRAWLER_NAME.test(name) || /^(noindex|none)\s*(,|$)/.test(tag.keyword('content') ?? '');

function readMeta(tag: Tag, name: string | undefined, facts: PageFacts): void {
  if (name === 'article:modified_time') {
    facts.modified ??= tag.attribute('content');
  } else if (name === 'article:published_time') {
    facts.published ??= tag.attribute('content');
  } else if (name === undefined && !tag.inNoscript) {
    const header = tag.keyword('http-equiv');
    if (header === 'refresh') facts.refresh ??= redirectTarget(tag.attribute('content') ?? '');
    const isCharset = header === 'content-type' || tag.attribute('charset') !== undefined;
    if (isCharset && tag.inHead && tag.end <= CHARSET_WINDOW) facts.insertAt ||= tag.end;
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
