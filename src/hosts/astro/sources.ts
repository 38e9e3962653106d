import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { IntegrationResolvedRoute } from 'astro';
import { foldPath } from '../../common/paths.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { fromRoot } from '../../files/paths.js';
import { walk } from '../../files/walk.js';
import type { FlagReader } from '../../flags/read.js';
import { activeFlags, type ContentEntry, joinSources } from '../../flags/source.js';
import { isHtmlFile } from '../../model/urls.js';
import type { AstroEntryUse, RouteFlags } from '../../runtime/astro/bridge.js';
import { readScriptFlags, wordsIn } from '../scripts/flags.js';
import { astroScript } from '../scripts/syntax.js';
import { isMarkdown, readEntryFile, readSourceFile, readSourceText } from '../source-files.js';
import type { LoadedEntry } from './collections.js';
import { type Habits, habitsOf } from './components.js';
import { entryFileOf } from './entry-file.js';

export interface Project {
  root: string;
  /** From the root. */
  srcDir: string;
  routes: readonly IntegrationResolvedRoute[];
  loaded: readonly LoadedEntry[];
}

export interface PageRoute extends RouteFlags {
  /** Only an .astro page has any. */
  habits?: Habits;
}

const MIDDLEWARE = /^middleware(\/.*)?\.m?[jt]s$/;

/** Every flag that stands in the project's files and collections. */
export class Sources {
  /** By route pattern. */
  readonly routes = new Map<string, PageRoute>();
  /** By file, or by `collection:id` where the entry has no file of its own. */
  readonly entries = new Map<string, ContentEntry>();
  /** The mistakes in routes. An entry keeps its own. */
  readonly diagnostics: Diagnostic[] = [];
  /** The files of the routes whose exports must be read at run time, by their real paths, folded. */
  readonly #computing = new Map<string, string>();
  /** Layouts, components and middleware. */
  readonly #others: string[] = [];
  readonly #byCollection = new Map<string, ContentEntry[]>();
  readonly #root: string;
  readonly #reader: FlagReader;

  constructor({ root, srcDir, routes, loaded }: Project, reader: FlagReader) {
    this.#root = root;
    this.#reader = reader;
    for (const { pattern, entrypoint, type } of routes) {
      if (type === 'page' && !this.routes.has(pattern))
        this.routes.set(pattern, this.#readRoute(fromRoot(root, entrypoint)));
    }
    for (const one of loaded) {
      const [key, entry] = this.#readLoaded(one);
      this.entries.set(key, entry);
      this.#byCollection.getOrInsert(one.collection, []).push(entry);
    }

    // Legacy collections have no loader to watch, and a flag in any other file must not be lost in silence.
    const known = new Set(
      [...this.routes.values(), ...this.entries.values()].map(({ file }) => foldPath(file)),
    );
    for (const name of walk(path.join(root, srcDir)).files) {
      const file = srcDir ? `${srcDir}/${name}` : name;
      if (known.has(foldPath(file))) continue;
      if (isMarkdown(file)) this.entries.set(file, readEntryFile(root, file, reader));
      else if (file.endsWith('.astro')) this.#addComponent(file);
      if (file.endsWith('.astro') || MIDDLEWARE.test(name)) this.#others.push(file);
    }
  }

  /** The route's file, if this module is that of a route with computed flags. */
  computingRoute(id: string): string | undefined {
    return this.#computing.size > 0 && existsSync(id)
      ? this.#computing.get(foldPath(realpathSync(id)))
      : undefined;
  }

  /** The flagged entries of these collections, but for those that share a name with another. */
  flaggedIn(collections: readonly string[]): ContentEntry[] {
    const all = collections.flatMap((collection) => this.#byCollection.get(collection) ?? []);
    const { flagged = [], open = [] } = Object.groupBy(all, (entry) =>
      activeFlags(entry).length > 0 ? 'flagged' : 'open',
    );
    const taken = new Set(open.flatMap(({ names }) => names));
    return flagged.filter(({ names }) => !names.some((name) => taken.has(name)));
  }

  /** The files other than routes that may hide a page as it renders. */
  hidingFiles(): string[] {
    return this.#others.filter((file) => {
      const text = readSourceText(this.#root, file) ?? '';
      if (!/crawlmark|robots|googlebot/i.test(text)) return false;
      const script = astroScript(file.endsWith('.astro') ? text : `---\n${text}\n---`);
      const { hides, mayHide } = habitsOf(text, script, this.#reader);
      return hides || mayHide;
    });
  }

  /** The key of an entry that a page has shown. If no loader has read it, this does. */
  keyOf({ entry, file: name, live }: AstroEntryUse): string {
    if (live) this.entries.set(entry, live);
    if (this.entries.has(entry)) return entry;
    if (this.entries.has(name)) return name;
    // A legacy data entry's id has no extension.
    const files = ['', '.json', '.yaml', '.yml'].map((ending) => fromRoot(this.#root, name + ending));
    const file = files.find((one) => existsSync(path.resolve(this.#root, one))) ?? name;
    if (!this.entries.has(file)) this.entries.set(file, readEntryFile(this.#root, file, this.#reader));
    return file;
  }

  /** Its exported flags reach no page, which is reported as for an entry. */
  #addComponent(file: string): void {
    const text = readSourceText(this.#root, file) ?? '';
    if (!wordsIn(text).some((word) => this.#reader.isFlagKey(word))) return;
    const { source } = readScriptFlags(
      { file, text, script: astroScript(text), isPage: false },
      this.#reader,
      [],
    );
    if (activeFlags(source).length > 0) this.entries.set(file, { ...source, names: [] });
  }

  #readRoute(file: string): PageRoute {
    if (isMarkdown(file) || isHtmlFile(file))
      return {
        file,
        source: readSourceFile(this.#root, file, this.#reader, this.diagnostics).source,
        computed: [],
      };
    const text = readSourceText(this.#root, file) ?? '';
    const script = astroScript(text);
    const { source, computed, computedFlag } = readScriptFlags(
      { file, text, script, isPage: true },
      this.#reader,
      this.diagnostics,
    );
    if (computed.length > 0)
      this.#computing.set(foldPath(realpathSync(path.resolve(this.#root, file))), file);
    const habits = habitsOf(text, script, this.#reader);
    const [hides, mayHide] = [habits.hides || !!computedFlag, habits.mayHide || computed.length > 0];
    return { file, source, computed, habits: { ...habits, hides, mayHide } };
  }

  #readLoaded({
    collection,
    id,
    filePath = '',
    data,
    raw,
    inFile: known,
  }: LoadedEntry): [key: string, ContentEntry] {
    const reader = this.#reader;
    const names = typeof data.slug === 'string' ? [id, data.slug] : [id];
    const hasOwnFile = isMarkdown(filePath) || filePath.endsWith(`${id}${path.extname(filePath)}`);
    const file = filePath && hasOwnFile ? filePath : `${filePath || collection} (${id})`;
    const problems: Diagnostic[] = raw?.problems?.map((problem) => ({ ...problem, file })) ?? [];
    const parsed = reader.read(data, file, raw ? [] : problems);
    const text = !known && isMarkdown(filePath) ? readSourceText(this.#root, filePath) : undefined;
    const read = text === undefined ? known : entryFileOf(filePath, text, reader);
    if (!read) {
      const listing = raw?.listing ?? parsed.listing;
      return [`${collection}:${id}`, { ...joinSources(parsed, raw ?? parsed), listing, names, problems }];
    }
    const { entry: inFile, hasDate } = read;
    const listing = hasDate ? { ...raw?.listing, modified: undefined, published: undefined } : raw?.listing;
    // A schema's default, or a loader, can flag an entry too.
    const named = Object.entries(parsed.flags).filter(
      ([flag]) => flag in reader.table && !(flag in inFile.flags),
    );
    const flags = { ...Object.fromEntries(named), ...raw?.flags };
    return [filePath, { ...joinSources(inFile, { flags, listing }), names }];
  }
}
