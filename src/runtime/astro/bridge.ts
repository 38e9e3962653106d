// What passes between the build and the code that runs while Astro renders.

import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Policy } from '../../flags/policy.js';
import type { ContentEntry, FlagSource } from '../../flags/source.js';
import type { Additions } from '../../formats/robots-txt/join.js';
import type { EntryUse, Rendering } from '../../model/built.js';
import type { Locale } from '../../model/locales.js';
import type { Page, SiteModel } from '../../model/site-model.js';

import type { EntryPlaces } from './entry.js';

export interface RouteFlags {
  file: string;
  source: FlagSource;
  /** Exports whose values are known only once the module has run. */
  computed: string[];
}

/** The content of `virtual:crawlmark`. It holds only what is flagged. */
export interface Manifest extends EntryPlaces {
  base: string;
  locales: Locale[];
  policy: Policy;
  isDev: boolean;
  routes: Record<string, RouteFlags>;
  entries: Record<string, ContentEntry>;
  /** Routes that make no page, even if they send HTML. */
  endpoints: string[];
  /** For `diff`, which finds it in the server's code. */
  served?: string;
  /** A placeholder until the build has decided. */
  decided: Decided | string;
}

/** What the site's endpoints need of the model. */
export interface Decided {
  /** For a robots.txt that is rendered on demand. */
  additions?: Additions;
  /** Astro's patterns for the routes that render a sitemap on demand. */
  sitemapRoutes?: string[];
  /** A `JudgedSite` as JSON, which only a request for a sitemap has to parse. */
  site?: string;
}

export type JudgedSite = Pick<SiteModel, 'kind' | 'urls' | 'robotsTxt' | 'platform' | 'routes'> & {
  pages: Page[];
};

export interface AstroEntryUse extends EntryUse {
  /** The entry's key, unless the loader's data stands under `entry`. */
  file: string;
  /** The flags of an entry of a live collection, which no build has loaded. */
  live?: ContentEntry;
}

/** What one pass through the middleware saw. A rewrite makes two. */
export interface Trace extends Rendering {
  uses: AstroEntryUse[];
  /** From computed exports and `Astro.locals.crawlmark`. */
  sources: FlagSource[];
  diagnostics: Diagnostic[];
  /** Its response has an error's status, which the built file loses. */
  isError?: boolean;
}

/** The build's end of the bridge, there when pages render in the build's own thread. */
export interface Listener {
  watchCollections(collections: unknown): void;
  /** `isSaved` tells whether the response went into a file, as one that another middleware replaces doesn't. */
  takeTrace?(path: string, trace: Trace, body?: ArrayBuffer, isSaved?: () => boolean): void;
  /** Otherwise a trace may come without one. */
  wantsBodies(): boolean;
}

const globals = globalThis as Record<symbol, unknown>;

export const listenerName = (root: string): string => `crawlmark ${root}`;
export const listenerFor = (root: string) => globals[Symbol.for(listenerName(root))] as Listener | undefined;

export function listen(root: string, listener: Listener | undefined): void {
  globals[Symbol.for(listenerName(root))] = listener;
}

/** In dev, a response has one of these in its header for each pass through the middleware. */
export interface DevPass extends Pick<Trace, 'route' | 'diagnostics'> {
  owner?: AstroEntryUse;
  computed: FlagSource[];
  /** The page's own robots tags, where ours has taken their place. */
  replaced?: string;
}

export const PASS_HEADER = 'x-crawlmark-pass';
