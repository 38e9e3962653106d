import { existsSync } from 'node:fs';
import path from 'node:path';
import type { IntegrationResolvedRoute } from 'astro';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { FlagReader } from '../../flags/read.js';
import { raisedKeys } from '../../flags/source.js';
import { walk } from '../../output/walk.js';
import { isHtmlFile } from '../../pages/urls.js';
import { fromRoot, isMarkdown, readSourceFile, readSourceText } from '../source-files.js';
import type { EntryFlags, RouteFlags } from './bridge.js';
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

/** Every flag that stands in the project's files and collections. */
export class Sources {
  /** By route pattern. */
  readonly routes = new Map<string, PageRoute>();
  /** By file, or by `collection:id` where the entry has no file of its own. */
  readonly entries = new Map<string, EntryFlags>();
  readonly diagnostics: Diagnostic[] = [];
  readonly #root: string;
  readonly #reader: FlagReader;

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
    for (const file of walk(path.join(root, srcDir)).map((name) => path.posix.join(srcDir, name))) {
      if (routeFiles.has(file) || this.entries.has(file)) continue;
      if (isMarkdown(file)) this.#addFile(file);
      if (!file.endsWith('.astro')) continue;
      const { source } = readComponentFlags(
        { file, text: readSourceText(root, file) ?? '', isPage: false },
        reader,
        [],
      );
      if (raisedKeys(source).length > 0) this.entries.set(file, { source, names: [] });
    }
  }

  /** Reads an entry that a page has shown, but no loader has. Gives its key. */
  addSighted(name: string): string {
    // A legacy data entry's id has no extension.
    const file =
      ['', '.json', '.yaml', '.yml']
        .map((ending) => name + ending)
        .find((one) => this.entries.has(one) || existsSync(path.resolve(this.#root, one))) ?? name;
    if (!this.entries.has(file)) this.#addFile(file);
    return file;
  }

  #addFile(file: string, id?: string, fromSchema: Record<string, unknown> = {}): void {
    const { source, data } = readSourceFile(
      this.#root,
      file,
      this.#reader,
      this.diagnostics,
      (frontmatter) => {
        // A schema's default, or a loader, can flag an entry too.
        const added = Object.entries(fromSchema).filter(
          ([key, value]) => value === true && this.#reader.isFlagKey(key),
        );
        return added.length > 0 ? { ...Object.fromEntries(added), ...frontmatter } : frontmatter;
      },
    );
    const name = id ?? /[^/]*(\/index\.\w+)?$/.exec(file)?.[0].replaceAll(' ', '-') ?? '';
    this.entries.set(file, { source, names: typeof data.slug === 'string' ? [name, data.slug] : [name] });
  }

  #readRoute(file: string): PageRoute {
    if (isMarkdown(file) || isHtmlFile(file)) {
      return {
        file,
        source: readSourceFile(this.#root, file, this.#reader, this.diagnostics).source,
        computed: [],
      };
    }
    const text = readSourceText(this.#root, file) ?? '';
    const flags = readComponentFlags({ file, text, isPage: true }, this.#reader, this.diagnostics);
    const decidesLate =
      flags.computed.length > 0 || /locals\.crawlmark|^return\s+Astro\.re(direct|write)/m.test(text);
    return { ...flags, decidesLate, rendersEntries: /\brender\(/.test(text) };
  }

  #addLoaded({ collection, id, filePath, data, raw }: LoadedEntry): void {
    if (filePath && isMarkdown(filePath) && existsSync(path.resolve(this.#root, filePath))) {
      if (!this.entries.has(filePath)) this.#addFile(filePath, id, data);
      return;
    }
    const file = filePath?.endsWith(`${id}${path.extname(filePath)}`)
      ? filePath
      : `${filePath ?? collection} (${id})`;
    const parsed = this.#reader.read(data, file, raw ? [] : this.diagnostics);
    for (const diagnostic of raw?.diagnostics ?? []) this.diagnostics.push({ ...diagnostic, file });
    const source = {
      file,
      asks: { ...parsed.asks, ...raw?.source.asks },
      listing: raw?.source.listing ?? parsed.listing,
    };
    this.entries.set(`${collection}:${id}`, {
      source,
      names: typeof data.slug === 'string' ? [id, data.slug] : [id],
    });
  }
}
