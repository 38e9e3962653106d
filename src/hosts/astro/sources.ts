import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { IntegrationResolvedRoute } from 'astro';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { mayHoldFlags } from '../../flags/misplaced.js';
import type { FlagReader } from '../../flags/read.js';
import { type Entry, raisedKeys } from '../../flags/source.js';
import { walk } from '../../output/walk.js';
import { isHtmlFile } from '../../pages/urls.js';
import { fromRoot, isMarkdown, readEntryFile, readSourceFile, readSourceText } from '../source-files.js';
import type { EntrySighting, RouteFlags } from './bridge.js';
import type { LoadedEntry } from './collections.js';
import { readComponentFlags } from './component-flags.js';

export interface Project {
  root: string;
  /** From the root. */
  srcDir: string;
  routes: readonly IntegrationResolvedRoute[];
  loaded: readonly LoadedEntry[];
}

export interface PageRoute extends RouteFlags {
  /** It sets flags as it renders, or always answers with another page. */
  decidesLate?: boolean;
  rendersEntries?: boolean;
}

const SETS_LOCALS = /locals\.crawlmark/;

/** Every flag that stands in the project's files and collections. */
export class Sources {
  /** By route pattern. */
  readonly routes = new Map<string, PageRoute>();
  /** By file, or by `collection:id` where the entry has no file of its own. */
  readonly entries = new Map<string, Entry>();
  /** Layouts and components that set `Astro.locals.crawlmark`. */
  readonly lateFlaggers: string[] = [];
  /** The mistakes in routes. An entry keeps its own. */
  readonly diagnostics: Diagnostic[] = [];
  readonly #root: string;
  readonly #reader: FlagReader;
  #hasFileless = false;

  constructor({ root, srcDir, routes, loaded }: Project, reader: FlagReader) {
    this.#root = root;
    this.#reader = reader;
    for (const { pattern, entrypoint, type } of routes) {
      if (type === 'page' && !this.routes.has(pattern))
        this.routes.set(pattern, this.#readRoute(fromRoot(root, entrypoint)));
    }
    const routeFiles = new Set([...this.routes.values()].map(({ file }) => file));
    for (const entry of loaded) this.#addLoaded(entry);

    // Legacy collections have no loader to watch, and a flag in any other file must not be lost in silence.
    for (const name of walk(path.join(root, srcDir))) {
      const file = srcDir ? `${srcDir}/${name}` : name;
      if (this.entries.has(file) || routeFiles.has(file)) continue;
      if (isMarkdown(file)) this.entries.set(file, readEntryFile(root, file, reader));
      else if (file.endsWith('.astro')) this.#addComponent(file);
    }
  }

  /** The key of an entry that a page has shown. If no loader has read it, this does. */
  keyOf({ entry, file: name }: EntrySighting): string {
    if (this.#hasFileless && this.entries.has(entry)) return entry;
    if (this.entries.has(name)) return name;
    // A legacy data entry's id has no extension.
    const files = ['', '.json', '.yaml', '.yml'].map((ending) => name + ending);
    const file = files.find((one) => existsSync(path.resolve(this.#root, one))) ?? name;
    if (!this.entries.has(file)) this.entries.set(file, readEntryFile(this.#root, file, this.#reader));
    return file;
  }

  /** Few flags are ever named in a message, so their lines are looked up only then. */
  #withLines(entry: Entry): Entry {
    if (raisedKeys(entry).length === 0) return entry;
    let reread: Entry | undefined;
    const get = () => {
      reread ??= readEntryFile(this.#root, entry.file, this.#reader);
      return reread.lines;
    };
    return Object.defineProperty(entry, 'lines', { get, enumerable: true });
  }

  #addComponent(file: string): void {
    const text = readSourceText(this.#root, file) ?? '';
    const { source } = readComponentFlags({ file, text, isPage: false }, this.#reader, []);
    if (raisedKeys(source).length > 0) this.entries.set(file, { ...source, names: [] });
    if (SETS_LOCALS.test(text)) this.lateFlaggers.push(file);
  }

  #readRoute(file: string): PageRoute {
    const isAstro = !isMarkdown(file) && !isHtmlFile(file);
    const text = isAstro || file.endsWith('.mdx') ? (readSourceText(this.#root, file) ?? '') : '';
    const flags = readComponentFlags({ file, text, isPage: isAstro }, this.#reader, this.diagnostics);
    if (isAstro) {
      const module = flags.computed.length > 0 ? realpathSync(path.resolve(this.#root, file)) : undefined;
      const decidesLate =
        !!module || SETS_LOCALS.test(text) || /^return\s+Astro\.re(direct|write)/m.test(text);
      return { ...flags, module, decidesLate, rendersEntries: /\brender\(/.test(text) };
    }
    const { asks, lines } = flags.source;
    for (const name of flags.computed)
      this.diagnostics.push(diagnose('flag-misplaced', { file, line: lines?.[name] }, name));
    const { source } = readSourceFile(this.#root, file, this.#reader, this.diagnostics);
    const exported = Object.fromEntries(raisedKeys(flags.source).map((key) => [key, asks[key] ?? true]));
    return {
      file,
      source: { ...source, asks: { ...source.asks, ...exported }, lines: { ...source.lines, ...lines } },
      computed: [],
    };
  }

  #addLoaded({ collection, id, filePath, data, body = '', raw }: LoadedEntry): void {
    const reader = this.#reader;
    const names = typeof data.slug === 'string' ? [id, data.slug] : [id];
    const plain = raw?.isPlain && !mayHoldFlags(body) ? raw : undefined;
    if (filePath && isMarkdown(filePath) && (plain || existsSync(path.resolve(this.#root, filePath)))) {
      const entry: Entry = plain
        ? this.#withLines({ file: filePath, asks: plain.asks, listing: plain.listing, names })
        : { ...readEntryFile(this.#root, filePath, reader), names };
      // A schema's default, or a loader, can flag an entry too.
      for (const key in data) {
        const flag = data[key] === true && reader.isFlagKey(key) && reader.meaningOf(key).name;
        if (flag && Object.hasOwn(reader.table, flag)) entry.asks[flag] ??= true;
      }
      this.entries.set(filePath, entry);
      return;
    }
    const file = filePath?.endsWith(`${id}${path.extname(filePath)}`)
      ? filePath
      : `${filePath ?? collection} (${id})`;
    const problems: Diagnostic[] = raw?.problems?.map((problem) => ({ ...problem, file })) ?? [];
    const { asks, listing, strays } = reader.read(data, file, raw ? [] : problems);
    this.#hasFileless = true;
    this.entries.set(`${collection}:${id}`, {
      file,
      asks: { ...asks, ...raw?.asks },
      listing: raw?.listing ?? listing,
      strays: raw?.strays ?? strays,
      names,
      problems,
    });
  }
}
