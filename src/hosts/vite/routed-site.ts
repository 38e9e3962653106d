// For frameworks with a router and a server: their prerendered pages, and the routes that they render on demand.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import type { Config } from '../../flags/config.js';
import { activeFlags } from '../../flags/source.js';
import type { Built, OnDemandRoute } from '../../model/built.js';
import { namedForAny } from '../../model/ownership/by-name.js';
import { isSitemapEndpoint } from '../../model/sitemaps/names.js';
import { unfilteredLists } from '../live-lists.js';
import { wordsIn } from '../scripts/flags.js';
import { isMarkdown, readSourceText } from '../source-files.js';
import { ignoring } from './host.js';
import { type MarkdownPage, markdownSite, readRouteFile } from './markdown.js';

export interface Segment {
  /** Decoded, with `*` for each parameter. */
  text: string;
  isOptional?: boolean;
  /** Its parameter takes in slashes. */
  isRest?: boolean;
}

/** A route that is not prerendered, or not for all of its paths. Files are named from the root. */
export interface LiveRoute extends Pick<OnDemandRoute, 'file' | 'isPage' | 'isBare'> {
  segments: Segment[];
  /** The files whose code runs for a request of it: its own, and those of its layouts. */
  code: string[];
}

export interface Routed {
  pages: readonly MarkdownPage[];
  /** Every Markdown file that a route may show. */
  markdown: readonly string[];
  live: readonly LiveRoute[];
  /** The files whose code runs for every request. */
  sharedCode: readonly string[];
  /** Without one, the live routes are rendered in the browser. */
  hasServer: boolean;
}

/** Only the words count, so a route can be kept out of the sitemap in vain, but not hidden. */
const MAY_HIDE = /^(redirect|redirectDocument|noindex)$/;

/** The site, and the config that holds for it. */
export function routedSite(given: Config, site: Built, routed: Routed): { config: Config; built: Built } {
  const { root, publicDir } = site;
  const ownFiles = new Set(routed.live.map(({ file }) => file));
  const { pages, entries, ...found } = markdownSite(root, routed.markdown, routed.pages, given.reader);
  const posts = Object.entries(entries).filter(([file]) => !ownFiles.has(file));
  const diagnostics = [...(site.diagnostics ?? []), ...found.diagnostics];

  const known = new Map<string, boolean>();
  const mayHide = (file: string) =>
    known.getOrInsertComputed(
      file,
      () =>
        !isMarkdown(file) && wordsIn(readSourceText(root, file) ?? '').some((word) => MAY_HIDE.test(word)),
    );
  const flaggedNames = posts.flatMap(([, entry]) => (activeFlags(entry).length > 0 ? entry.names : []));
  const mayShowFlagged = namedForAny(flaggedNames, []);
  const forms = routed.live.flatMap(({ segments, code, ...route }) => {
    const sources = [readRouteFile(root, route.file, given.reader, diagnostics)];
    const isUnsure = !routed.hasServer || code.some(mayHide);
    return formsOf(segments).map((kept) => {
      const pattern = patternOf(kept);
      const isUncertain =
        isUnsure ||
        segments.some((segment) => segment.isRest && !kept.includes(segment)) ||
        (!isMarkdown(route.file) && mayShowFlagged({ key: pattern, params: [] }));
      const live: OnDemandRoute = { ...route, pattern, regex: regexOf(kept), sources, isUncertain };
      return { live, leftOut: segments.length - kept.length };
    });
  });
  // A static file outranks a route, and `/a` outranks the short form of `/a/:b?`.
  const onDemand = forms
    .sort((a, b) => a.leftOut - b.leftOut)
    .map(({ live }) => live)
    .filter(({ isPage, pattern }) => isPage || !publicDir || !existsSync(path.join(publicDir, pattern)));

  const builtKeys = new Set(routed.pages.map(({ key }) => key));
  const listsSome = onDemand.some(
    ({ isPage, pattern, isUncertain }) =>
      isPage && !isUncertain && !pattern.includes('*') && !builtKeys.has(pattern),
  );
  const unchecked = listsSome && given.options.sitemap ? routed.sharedCode.filter(mayHide) : [];
  if (unchecked.length > 0) diagnostics.push(diagnose('on-demand-unchecked', {}, unchecked));
  const flagSources = [...pages.flatMap(({ sources }) => sources), ...Object.values(entries)];
  diagnostics.push(
    ...liveSiteFiles(given, onDemand),
    ...unfilteredLists(root, onDemand, flagSources, given.policy),
  );

  // These two promise a tag, and a sitemap that is pruned as it is served.
  const config = ignoring(given, 'on-demand-unnamed', 'sitemap-on-demand');
  if (onDemand.some(({ pattern }) => pattern === '/robots.txt')) config.options.robotsTxt = false;
  const built = { ...site, pages, entries: Object.fromEntries(posts), diagnostics };
  return { config, built: { ...built, onDemand, cannotTagOnDemand: true } };
}

/** No build can edit these. */
function liveSiteFiles({ options }: Config, routes: readonly OnDemandRoute[]): Diagnostic[] {
  return routes.flatMap(({ isPage, pattern, file }) => {
    if (isPage) return [];
    if (pattern === '/robots.txt') return options.robotsTxt ? diagnose('robots-on-demand', { file }) : [];
    return isSitemapEndpoint(pattern, options.sitemap) ? diagnose('sitemap-unpruned', { file }) : [];
  });
}

/** A path with and without each of its optional segments. */
const formsOf = (segments: readonly Segment[]): Segment[][] =>
  segments.reduce<Segment[][]>(
    (forms, segment) => [...forms.map((form) => [...form, segment]), ...(segment.isOptional ? forms : [])],
    [[]],
  );

export const patternOf = (segments: readonly Segment[]): string =>
  `/${segments.map(({ text }) => text).join('/')}`;

export const isFixed = (segments: readonly Segment[]): boolean =>
  segments.every(({ text, isOptional }) => !isOptional && !text.includes('*'));

function regexOf(segments: readonly Segment[]): string {
  const parts = segments.map(({ text, isRest }) =>
    text
      .split('*')
      .map(RegExp.escape)
      .join(isRest ? '.*' : '[^/]+'),
  );
  return `^/${parts.join('/')}/?$`;
}
