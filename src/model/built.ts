// All that a host hands over. It is plain data, and says nothing of robots.txt or sitemaps.
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { ContentEntry, FlagSource } from '../flags/source.js';
import type { Locale } from './locales.js';
import type { UrlStyle } from './urls.js';

export interface Built {
  /**
   * `build`: the host can make the folder again. `only-copy`: it can't, so each change must be undoable.
   * `published`: the folder is only looked at, as a crawler meets it.
   */
  kind: 'build' | 'only-copy' | 'published';
  /** The output folder. */
  dir?: string;
  /** Files that exist only in memory, as byte strings: in dev, or in a build that writes nothing. */
  unwritten?: Record<string, string>;
  /** The folder from which sources are named. */
  root: string;
  /** The folder in which a platform's config file would stand. */
  projectDir?: string;
  /** The host's adapter. `wroteTo` is the project's folder, once the adapter's own files stand there. */
  adapter?: { name: string; wroteTo?: string };
  /** The site shows the date of each page's last commit. */
  showsGitDates?: boolean;
  /** The folder whose files the host copies as they are. */
  publicDir?: string;
  /** The host's own settings. The options outrank them. */
  urls: UrlStyle;
  /** The way from the folder to what is served at the origin's root, if the host deploys that: `''` or `'../'`. */
  originRoot?: string;
  locales?: readonly Locale[];
  /** Folders such as `fr/` that another build makes. Their files aren't read, and no address in them is missed. */
  elsewhere?: readonly string[];
  /** The sitemaps that the host writes, under whatever names. */
  sitemaps?: readonly string[];
  /** The pages that the host made. Any other HTML file in the folder is a page too, with no source. */
  pages?: readonly BuiltPage[];
  /** Collection entries, and Markdown that a route imports, by the keys that `EntryUse` names. */
  entries?: Readonly<Record<string, ContentEntry>>;
  onDemand?: readonly OnDemandRoute[];
  /** The host has no hook in a response, so what is rendered on demand gets no tag. */
  cannotTagOnDemand?: boolean;
  /** Pages whose frontmatter block an early run has taken out. */
  taken?: readonly TakenBlock[];
  /** The digests of the pages that an early run has changed, by the names that the host gave them. */
  earlyDigests?: Readonly<Record<string, string>>;
  /** What the host found while it read the sources. */
  diagnostics?: readonly Diagnostic[];
}

export interface BuiltPage {
  /** In the output folder. */
  file: string;
  /** The flags of its own file or its route, the most specific first. */
  sources: readonly FlagSource[];
  /** Of its bytes as the host made them, by `digestOf`. It finds a page that another plugin renames. */
  digest?: string;
  /** Given by a host whose routes show entries. */
  rendering?: Rendering;
  /**
   * Where the HTML can't tell. `page`: a page, even if it is no whole document. `error`: rendered with an error's
   * status. `shell`: an app's fallback, which is no page. `on-demand`: a dev server has rendered it, and no build will.
   */
  kind?: 'page' | 'error' | 'shell' | 'on-demand';
  /** An earlier build made it, and its source no longer does. */
  isStale?: boolean;
}

/** What a host saw while it rendered one page. */
export interface Rendering {
  /** The page's decoded path below the base, as `pageKey` gives it. */
  key: string;
  route: string;
  /** The values of the route's parameters. A fixed route has none. */
  params: string[];
  uses: EntryUse[];
}

/** How one entry figures on one page. */
export interface EntryUse {
  /** Its key among the site's entries. */
  entry: string;
  collection: string;
  /** Its id, and its slug if it has one. */
  names: string[];
  /** It is a prop of the page, or inside an object that is one. */
  inProps?: boolean;
  /** It is inside an array prop. */
  inList?: boolean;
  /** Its body is output. */
  shown?: boolean;
}

/** A route that a server renders for each request. */
export interface OnDemandRoute {
  /** Its decoded path below the base, with `*` for each parameter. */
  pattern: string;
  /** The source of a regular expression for its paths. */
  regex: string;
  /** Its source file. */
  file: string;
  isPage: boolean;
  /** Its address has no slash at the end, whatever the site's folders have. */
  isBare?: boolean;
  sources: readonly FlagSource[];
  /** It has flags whose values only a request can tell. */
  isUncertain?: boolean;
  /** The flagged entries of the collections whose bodies it outputs. */
  entries?: readonly ContentEntry[];
}

export interface TakenBlock {
  file: string;
  source: FlagSource;
  /** The files that stood where a plugin might move this one. They are other pages. */
  namesakes: readonly string[];
}
