import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Policy } from '../flags/policy.js';
import type { Entry, Source } from '../flags/source.js';
import type { PageFacts } from '../html/facts.js';
import type { SitemapEntry } from '../options/page-types.js';
import type { Options } from '../options/schema.js';
import type { Locale } from '../pages/locales.js';
import type { View } from '../pages/ownership.js';
import type { Page } from '../pages/page.js';
import type { Urls } from '../pages/urls.js';
import type { Verdict } from '../pages/verdict.js';
import type { Additions } from '../robots-txt/join.js';
import type { Folder } from './folder.js';

/** What a host knows about a page that it rendered. */
export interface Rendered extends View {
  file: string;
  /** The flags of its route or its own file, the most specific first. */
  sources: Source[];
  /** Set if the host had the page in memory, which saves reading it. */
  facts?: PageFacts;
  /** In bytes, as it was rendered. It tells whether another plugin has changed the file. */
  size?: number;
  /** The host builds it as a page, even if it is no whole document. */
  isDocument?: boolean;
  /** It was rendered as an error, whatever its address. */
  isError?: boolean;
}

/** A route that a server renders for each request. */
export interface OnDemandRoute {
  /** Its decoded path below the base, with `*` for each parameter. */
  pattern: string;
  matches(key: string): boolean;
  file: string;
  isPage: boolean;
  sources: Source[];
  /** It has flags whose values only a request can tell. */
  isUncertain?: boolean;
}

/** All that the pipeline needs from a host. */
export interface Site {
  folder: Folder;
  urls: Urls;
  locales: readonly Locale[];
  /** The folder from which sources are named. */
  root: string;
  /** Where a file that the host copied as it is comes from, for messages and dates. */
  sourceOf(file: string): string;
  /** The folder whose files a build has copied. A minifier may strip their frontmatter, so we read it there. */
  publicDir?: string;
  rendered?: readonly Rendered[];
  /** Collection entries, and Markdown that a route imports. */
  entries?: ReadonlyMap<string, Entry>;
  onDemand?: readonly OnDemandRoute[];
  /** HTML files that are no pages, such as an app's fallback shell. */
  shells?: readonly string[];
  /** What the host found while it read the sources. */
  diagnostics?: readonly Diagnostic[];
  /** The way from the folder to what is served at the origin's root, if the host deploys that: `''` or `'../'`. */
  originRoot?: string;
  /** The folder may hold the only copy of its pages, so each change to one must be undoable. */
  isOnlyCopy?: boolean;
  /** Takes our lines, in place of a file, where the site's robots.txt is rendered on demand. */
  joinOnDemand?(additions: Additions): void;
  /** The host's own hook over the sitemap's entries. */
  transformEntries?(entries: SitemapEntry[]): Promise<unknown[]>;
  onProgress?(done: number, total: number): void;
}

/** The decided site, from which its files are written. */
export interface Plan {
  site: Site;
  options: Options;
  policy: Policy;
  files: readonly string[];
  /** Every built file and fixed on-demand route, sorted by file. */
  pages: readonly Page[];
  /** On-demand routes with parameters. Their patterns start at the origin's root. */
  routes: readonly { pattern: string; file: string; verdict: Verdict }[];
  /** The `href` of each `<link rel="sitemap">`. */
  sitemapLinks: ReadonlySet<string>;
  /** What the `pages` option says of a path that the build has not made. */
  verdictFor(key: string): Verdict;
  diagnostics: Diagnostic[];
  /** One phrase for each file that was written, for the summary. */
  written: string[];
}

/** A page that shows no entry, so that only its own sources speak of it. */
export function standalonePage(file: string, sources: Source[]): Rendered {
  return { file, key: '', route: '', params: [], sightings: [], sources };
}
