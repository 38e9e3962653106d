// What has been decided about a site: frozen, plain JSON. Outputs, checks and views read it, and decide nothing.

import type { Splice } from '../common/splices.js';
import type { Diagnostic, Place } from '../diagnostics/diagnostic.js';
import type { Listing } from '../flags/source.js';
import type { ListName } from '../flags/table.js';
import type { HeaderRule } from '../formats/headers.js';
import type { Utf16 } from '../formats/html/encoding.js';
import type { PageFacts } from '../formats/html/facts.js';
import type { Placement } from '../formats/html/placement.js';
import type { SearchRoot } from '../formats/html/search-attribute.js';
import type { Additions } from '../formats/robots-txt/join.js';
import type { ListedEntry } from '../formats/sitemap/render.js';
import type { PlatformName } from '../options/platform-names.js';
import type { Built } from './built.js';
import type { Intent } from './intent.js';
import type { Deployment } from './platforms/platform.js';
import type { UrlStyle } from './urls.js';

export interface SiteModel {
  kind: Built['kind'];
  urls: UrlStyle;
  staging: boolean;
  /** Every built file in the order of its name, then the on-demand pages whose paths are known. */
  pages: readonly PageRecord[];
  /** On-demand routes with parameters. */
  routes: readonly RouteRecord[];
  robotsTxt: RobotsTxtRecord;
  platform: PlatformRecord;
  /** The X-Robots-Tag rules that we write. Absent where headers are not ours to write. */
  headers?: HeaderRule[];
  sitemaps: SitemapsRecord;
  /** Feeds, llms files, and search indexes that hold a hidden page. */
  lists: readonly ListRecord[];
  /** The Markdown twins that a build leaves out. They are not among `pages`. */
  droppedTwins: readonly string[];
  /** The mistakes that came to light while sources were read and their flags placed. */
  problems: readonly Diagnostic[];
}

/** Something with an address that flags can reach. */
export interface Page {
  /**
   * `fragment`: HTML that is no document, or a search engine's verification file. `shell`: an app's fallback.
   * `file`: anything but HTML. `on-demand`: only a request can tell what it is. `absent`: nothing is built there.
   */
  kind: 'page' | 'error' | 'fragment' | 'shell' | 'file' | 'on-demand' | 'absent';
  /** In the output folder. An on-demand page has none. */
  file?: string;
  /** The public address. */
  path: string;
  /** The file that it was made from. */
  source?: string;
  intent: Intent;
  /** Whether the rules of its intent go into a robots tag. */
  isTagged?: boolean;
  /** Only a built page that is tagged has one. */
  placement?: Placement;
  /** Only a page that leaves site search has one. */
  searchRoot?: SearchRoot;
  /** Of a hidden page's Markdown twin: that page's path. */
  original?: string;
  /** Whether the rules of its intent are sent in a header. */
  hasHeader?: boolean;
  /** A page of another domain has the same path, and robots.txt can't block one without the other. */
  sharesAddress?: boolean;
  /** A locale's copy of a page that has not been translated. */
  isFallback?: boolean;
  /** An earlier build has left it in the folder. */
  isStale?: boolean;
  /** Read from its markup as `cleanup` leaves it. */
  facts?: PageFacts;
  utf16?: Utf16;
  /** Takes back the tags of an earlier run, and then puts the frontmatter block out of sight. */
  cleanup?: { tags: Splice[]; block: Splice[] };
  /** Its HTML sends crawlers to another page. */
  leadsAway?: 'redirect' | 'canonical-elsewhere' | 'canonical-other-host';
  /** That page's URL. */
  leadsTo?: string;
  hasTwoCanonicals?: boolean;
  /** Its own hreflang links, as paths. */
  alternates?: { hreflang: string; path: string }[];
  /** A file that isn't HTML has one only if it is to be listed. */
  listing?: Listing;
  /** Its frontmatter block stays in the page, and holds more than flags. */
  keepsOtherKeys?: boolean;
}

export interface PageRecord extends Page {
  verdict: Verdict;
  /** The kinds of list that its flags keep it out of: those that the site has, and of which none still holds it. */
  left?: ListName[];
}

export interface ListRecord {
  /** For Pagefind, the index's folder. */
  file: string;
  source: string;
  kind: ListName;
  splices: readonly Splice[];
  /** The page of each item that those cut. */
  cut: string[];
  /** The hidden pages that it still holds. */
  held: { path: string; reason: HeldReason; line?: number }[];
  /** Its links to this site at which there is no page. */
  dead: { link: string; line: number; lacksBase?: boolean }[];
}

export type HeldReason =
  | 'unreadable'
  | 'shared-link'
  | 'unsure-address'
  | 'other-origin'
  | 'no-addresses'
  | 'pagefind'
  | 'vitepress'
  | 'json-index';

export interface Verdict {
  crawl: Answer<CrawlReason>;
  index: Answer<IndexReason>;
  list: Answer<ListReason>;
}

/** Its place is that of the flag, line or tag that decides. */
export interface Answer<Reason extends string = string> extends Place {
  yes: boolean;
  reason: Reason;
  /** The flag's name, the rule's pattern, or the address that a link or a sitemap gives. */
  detail?: string;
}

/** `our-rule` stands for a flag in a published folder, where no source is known. */
export type CrawlReason = 'no-rule' | 'allowed' | 'flag' | 'our-rule' | 'robots-txt';

export type IndexReason =
  | 'indexable'
  | 'flag'
  | 'staging'
  | 'tag'
  | 'header'
  | 'error-page'
  | 'expired'
  | 'bare-url'
  | 'absent'
  | 'redirect'
  | 'canonical-elsewhere';

export type ListReason =
  | 'listed'
  // These keep a page out of any sitemap.
  | 'no-document'
  | 'error-page'
  | 'redirect'
  | 'flag'
  | 'staging'
  | 'robots-txt'
  | 'tag'
  | 'header'
  | 'canonical-elsewhere'
  // These keep it out of ours, though its owner may list it.
  | 'canonical-other-host'
  | 'file'
  | 'on-demand'
  | 'absent'
  | 'url-too-long'
  // These say why a page that could be listed isn't.
  | 'shared-address'
  | 'fallback'
  | 'stale'
  | 'transform'
  | 'not-in-own-sitemap'
  | 'no-sitemap';

export interface RouteRecord {
  /** From the origin's root, with `*` for each parameter. */
  pattern: string;
  /** The source of a regular expression for its decoded paths below the base. */
  regex: string;
  source: string;
  intent: Intent;
  /** The intent of each page that is named for a flagged entry, by the page's key. */
  entryPages?: Record<string, Intent>;
  /** Whether robots.txt blocks it, which takes a flag and a rule that is exact. */
  isBlocked: boolean;
}

/** A file in which our lines stand beside the site's. Its texts are byte strings. */
export interface SharedFile {
  /** Where it is written. */
  file: string;
  /** Its name in messages. */
  source: string;
  /** The site's own lines. */
  own: string;
}

export interface RobotsTxtRecord extends SharedFile {
  /** What we add, but for Sitemap lines. Absent where the file is not ours to write. */
  additions?: Additions;
  /** The site's lines and those additions: the rules that crawlers meet. */
  text: string;
  /** The site's server renders it, so it has no file. */
  isOnDemand: boolean;
  /** Whether crawlers find it, which they do only at the origin's root. */
  isAtRoot: boolean;
}

export interface PlatformRecord extends Deployment {
  /** Absent if it is not known. Its readings are then those of each platform that it may be. */
  name?: PlatformName;
  headersFile: SharedFile;
}

export interface SitemapsRecord {
  /** Who makes the sitemap of the whole site. */
  maker: 'crawlmark' | 'site' | 'nobody';
  /** The site's own, for all of it or a part. */
  own: OwnSitemap[];
  /** What we wrote in an earlier run. */
  stale: string[];
  /** What we write now. */
  ours?: OurSitemap;

  /** The URLs that robots.txt names. */
  named: string[];
}

export interface OurSitemap {
  filename: string;
  /** The files that list pages. Unless there is one, with the sitemap's name, an index of that name lists them. */
  parts: { file: string; entries: ListedEntry[] }[];
  indexes: string[];
}

export interface OwnSitemap {
  file: string;
  source: string;
  isIndex: boolean;
  isGzipped: boolean;
  /** In a published folder: an earlier run wrote it. */
  isOurs?: boolean;
  /** What pruning changes in its text. */
  splices: Splice[];
  /** `pruned`: its barred items are cut. Where all are barred it is `removed`, or `spared` if it is the only copy. */
  fate: 'untouched' | 'pruned' | 'removed' | 'spared' | 'unreadable';
  items: SitemapItem[];
  /** The first thing that makes a search engine refuse it, or else pass over one of its values. */
  problem?: { text: string; line: number; isOneValue?: boolean };
}

export interface SitemapItem {
  loc: string;
  line: number;
  /** Absent if the URL is not on this site. */
  path?: string;
  /** Why no sitemap may list it. */
  barredBy?: ListReason;
  /** The folder has no file for it. */
  isAbsent?: boolean;
  /** Nor does it need one, since a server renders it. */
  isServed?: boolean;
}
