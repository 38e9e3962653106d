import { hash } from 'node:crypto';
import path from 'node:path';
import { foldPath } from '../../common/paths.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { fromRoot } from '../../files/paths.js';
import { walk } from '../../files/walk.js';
import type { Config } from '../../flags/config.js';
import type { FlagReader } from '../../flags/read.js';
import type { FlagSource } from '../../flags/source.js';
import type { Built, BuiltPage, EntryUse, OnDemandRoute, Rendering } from '../../model/built.js';
import { pageKey } from '../../model/urls.js';
import { isMarkdown, readEntryFile, readSourceFile } from '../source-files.js';
import type { IsWanted } from './generator.js';

/** By root, since a generator makes a new plugin for each of its builds. */
const imported = new Map<string, Set<string>>();

export function noteMarkdown(root: string, moduleIds: Iterable<string>): void {
  const files = imported.getOrInsert(foldPath(root), new Set());
  for (const id of moduleIds) {
    const file = id.replace(/\?.*/s, '');
    if (isMarkdown(file) && path.isAbsolute(file) && !file.includes('/node_modules/'))
      files.add(fromRoot(root, file));
  }
}

/** The Markdown files that the builds so far have imported. They are forgotten, so the next build starts afresh. */
export function takeMarkdown(root: string): string[] {
  const files = [...(imported.get(foldPath(root)) ?? [])].sort();
  imported.delete(foldPath(root));
  return files;
}

/** Stands for a file's name in a server's code, which a site may publish or carry somewhere we don't look. */
export const idOf = (file: string): string => hash('sha1', file).slice(0, 12);

export interface FixedRoute {
  /** As a build would name its page. */
  file: string;
  source: string;
  /** Its settings say that it isn't prerendered. */
  isLive?: boolean;
}

/** The flags of a route's own file. A component has none. */
export const readRouteFile = (
  root: string,
  file: string,
  reader: FlagReader,
  diagnostics: Diagnostic[],
): FlagSource =>
  isMarkdown(file) ? readSourceFile(root, file, reader, diagnostics).source : { file, flags: {} };

/** The pages that a build would make of these fixed routes. */
export function fromSources(
  { reader }: Config,
  site: Built,
  routes: readonly FixedRoute[],
  isWanted?: IsWanted,
  folder?: string,
): Built {
  const { root } = site;
  const diagnostics: Diagnostic[] = [];
  const ofRoutes = new Set(routes.map(({ source }) => source));
  const posts = isWanted ? [] : withSourceFolder(root, [], folder).filter((file) => !ofRoutes.has(file));
  const entries = Object.fromEntries(posts.map((file) => [file, readEntryFile(root, file, reader)]));
  const wanted = [...new Map(routes.map((route) => [route.file, route])).values()]
    .filter(({ file }) => isWanted?.(file) ?? true)
    .sort((a, b) => (a.file < b.file ? -1 : 1));
  const [pages, onDemand]: [BuiltPage[], OnDemandRoute[]] = [[], []];
  for (const { file, source, isLive } of wanted) {
    const sources = [readRouteFile(root, source, reader, diagnostics)];
    const pattern = pageKey(file);
    const regex = `^${RegExp.escape(pattern)}$`;
    // A component may redirect.
    if (isLive)
      onDemand.push({
        pattern,
        regex,
        file: source,
        isPage: true,
        sources,
        isUncertain: !isMarkdown(source),
        isBare: true,
      });
    else pages.push({ file, sources, kind: 'page' });
  }
  return { ...site, pages, onDemand, cannotTagOnDemand: true, entries, diagnostics };
}

/** A page of a generator in which a route is, or imports, Markdown. */
export interface MarkdownPage extends Omit<Rendering, 'uses'> {
  file: string;
  /** The Markdown file that is the route's own page. */
  own?: string;
  /** The Markdown files whose bodies it outputs. */
  shown: readonly string[];
}

/** A route may read its posts as text, which no import shows. Their flags must not be lost in silence. */
export function withSourceFolder(root: string, imported: readonly string[], folder = 'src'): string[] {
  const inSource = walk(path.resolve(root, folder))
    .files.filter(isMarkdown)
    .map((file) => fromRoot(root, path.join(folder, file)));
  return [...new Set([...imported, ...inSource])].sort();
}

/** Makes pages of the files that are routes, and entries of the rest. */
export function markdownSite(
  root: string,
  files: readonly string[],
  pages: readonly MarkdownPage[],
  reader: FlagReader,
): Required<Pick<Built, 'pages' | 'entries' | 'diagnostics'>> {
  const all = new Set([...files, ...pages.flatMap(({ own, shown }) => [own ?? [], shown].flat())]);
  const entries = new Map([...all].map((file) => [file, readEntryFile(root, file, reader)]));
  const routeFiles = new Map(pages.map(({ own = '' }) => [own, entries.get(own)]));
  for (const file of routeFiles.keys()) entries.delete(file);
  const snippets = snippetsOf(pages);

  const built = pages.map(({ file, own = '', shown, ...rendering }): BuiltPage => {
    const uses = [...new Set(shown)].flatMap((file): EntryUse | [] => {
      // Beside a post, a snippet from the same folder is not a second post.
      const collection = snippets.has(file) ? file : file.replace(/[^/]*(\/index\.\w+)?$/, '');
      const names = entries.get(file)?.names;
      return names ? { entry: file, collection, names, shown: true } : [];
    });
    return { file, sources: [routeFiles.get(own) ?? []].flat(), rendering: { ...rendering, uses } };
  });
  return {
    pages: built,
    entries: Object.fromEntries(entries),
    diagnostics: [...routeFiles.values()].flatMap((entry) => entry?.problems ?? []),
  };
}

/** The files that a route shows on every one of its pages, or whose names start with `_`. */
function snippetsOf(pages: readonly MarkdownPage[]): Set<string> {
  const onEveryPage = [...Map.groupBy(pages, ({ route }) => route).values()].flatMap(([first, ...others]) =>
    (first?.shown ?? []).filter(
      (file) => others.length > 0 && others.every(({ shown }) => shown.includes(file)),
    ),
  );
  return new Set([
    ...onEveryPage,
    ...pages.flatMap(({ shown }) => shown.filter((file) => /(^|\/)_[^/]*$/.test(file))),
  ]);
}
