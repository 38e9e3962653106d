// Which source makes which page of one locale.
import { isMap } from '../../common/maps.js';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { fromRoot } from '../../files/paths.js';
import { asDates } from '../../flags/dates.js';
import type { FlagReader } from '../../flags/read.js';
import { type FlagSource, joinListings } from '../../flags/source.js';
import type { BuiltPage } from '../../model/built.js';
import { readScriptFlags, wordsIn } from '../scripts/flags.js';
import { moduleScript } from '../scripts/syntax.js';
import { isMarkdown, readSourceFile, readSourceText } from '../source-files.js';
import type { AllContent, LoadContext, Route } from './context.js';

/** A doc, a post or a page, as its plugin has loaded it. */
interface Loaded {
  source: string;
  permalink: string;
  frontMatter?: Record<string, unknown>;
}

/** By source file. */
export function loadedIn(content: AllContent): Map<string, Loaded> {
  const of = <Content>(plugin: string) =>
    Object.values(content[`docusaurus-plugin-content-${plugin}`] ?? {}).filter(Boolean) as Content[];
  const all = [
    ...of<{ loadedVersions: { docs: Loaded[] }[] }>('docs').flatMap(({ loadedVersions }) =>
      loadedVersions.flatMap(({ docs }) => docs),
    ),
    ...of<{ blogPosts: { metadata: Loaded }[] }>('blog').flatMap(({ blogPosts }) =>
      blogPosts.map(({ metadata }) => metadata),
    ),
    ...of<Loaded[]>('pages').flat(),
  ];
  return new Map(all.map((one) => [one.source.replace(/^@site\//, ''), one]));
}

/** For the dev server, which tells plugins no routes. */
export const routesOf = (loaded: ReadonlyMap<string, Loaded>): Route[] =>
  [...loaded].map(([sourceFilePath, { permalink }]) => ({ path: permalink, metadata: { sourceFilePath } }));

const leavesOf = (routes: readonly Route[]): Route[] =>
  routes.flatMap((route) => (route.routes ? leavesOf(route.routes) : route));

/** `folder` is the locale's, in the site's output. */
export function pagesOf(
  { siteDir, siteConfig: { baseUrl, trailingSlash } }: LoadContext,
  {
    routes,
    loaded,
    folder,
  }: { routes: readonly Route[]; loaded: ReadonlyMap<string, Loaded>; folder: string },
  reader: FlagReader,
  diagnostics: Diagnostic[],
): BuiltPage[] {
  const fileOf = (path: string) => {
    const name = `${path}/`.startsWith(baseUrl) ? path.slice(baseUrl.length) : path.slice(1);
    if (/\.html?$/i.test(name)) return name;
    return trailingSlash === false && /[^/]$/.test(name)
      ? `${name}.html`
      : `${name.replace(/[^/]$/, '$&/')}index.html`;
  };
  const read = (file: string) =>
    isMarkdown(file)
      ? readMarkdown(siteDir, file, loaded.get(file), reader, diagnostics)
      : readComponent(siteDir, file, reader, diagnostics);
  const pages = new Map<string, BuiltPage>();
  for (const { path, metadata } of leavesOf(routes)) {
    const [file, source] = [folder + fileOf(path), metadata?.sourceFilePath];
    // Of two routes at one path, the first is shown.
    if (!pages.has(file)) pages.set(file, { file, sources: source ? [read(fromRoot(siteDir, source))] : [] });
  }
  return [...pages.values()];
}

function readMarkdown(
  root: string,
  file: string,
  loaded: Loaded | undefined,
  reader: FlagReader,
  diagnostics: Diagnostic[],
): FlagSource {
  const { source, data } = readSourceFile(root, file, reader, diagnostics, (inFile) => {
    // Docusaurus's copy has what `parseFrontMatter` set, but has passed its dates through the clock's rules.
    const parsed = Object.entries(loaded?.frontMatter ?? {}).filter(
      ([key, value]) => !(key in inFile && (value instanceof Date || key === 'last_update')),
    );
    return { ...inFile, ...Object.fromEntries(parsed) };
  });
  const modified = asDates(isMap(data.last_update) && data.last_update.date);
  return modified.length > 0 ? { ...source, listing: joinListings([source.listing, { modified }]) } : source;
}

/** A React page's flags are its exports. */
function readComponent(
  root: string,
  file: string,
  reader: FlagReader,
  diagnostics: Diagnostic[],
): FlagSource {
  const text = (/\.[jt]sx?$/.test(file) && readSourceText(root, file)) || '';
  if (!wordsIn(text).some((word) => reader.isFlagKey(word) || reader.meaningOf(word).meant))
    return { file, flags: {} };
  const script = moduleScript(file, text);
  const { source, computedFlag } = readScriptFlags(
    { file, text, script, isPage: false },
    reader,
    diagnostics,
  );
  if (computedFlag)
    diagnostics.push(diagnose('export-computed', { file, line: computedFlag.line }, computedFlag.name));
  return source;
}
