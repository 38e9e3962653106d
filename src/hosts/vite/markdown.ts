import path from 'node:path';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { FlagReader } from '../../flags/read.js';
import type { Source } from '../../flags/source.js';
import type { Rendered, Site } from '../../output/site.js';
import type { Sighting } from '../../pages/ownership.js';
import { fromRoot, isMarkdown, readSourceFile } from '../source-files.js';

/** By root, since a generator makes a new plugin for each of its builds. */
const imported = new Map<string, Set<string>>();

export function noteMarkdown(root: string, moduleIds: Iterable<string>): void {
  const files = imported.get(root) ?? new Set();
  imported.set(root, files);
  for (const id of moduleIds) {
    const file = id.replace(/\?.*/s, '');
    if (isMarkdown(file) && path.isAbsolute(file) && !file.includes('/node_modules/'))
      files.add(fromRoot(root, file));
  }
}

/** The Markdown files that the builds so far have imported. They are forgotten, so the next build starts afresh. */
export function takeMarkdown(root: string): string[] {
  const files = [...(imported.get(root) ?? [])].sort();
  imported.delete(root);
  return files;
}

/** A page of a generator in which a route is, or imports, Markdown. */
export interface MarkdownPage extends Pick<Rendered, 'file' | 'key' | 'route' | 'params'> {
  /** The Markdown file that is the route's own page. */
  own?: string;
  /** The Markdown files whose bodies it outputs. */
  shown: readonly string[];
}

/** Makes pages of the files that are routes, and entries of the rest. */
export function translateMarkdown(
  root: string,
  files: readonly string[],
  pages: readonly MarkdownPage[],
  reader: FlagReader,
): Pick<Site, 'rendered' | 'entries'> & { diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const sources = new Map<string, Source>();
  const sightings = new Map<string, Sighting>();
  for (const file of new Set([...files, ...pages.flatMap(({ own, shown }) => [own ?? [], shown].flat())])) {
    const { source, data } = readSourceFile(root, file, reader, diagnostics);
    const [, collection = '', name = ''] = /^(.*?)\/?([^/]*?)(?:\/index)?\.\w+$/.exec(file) ?? [];
    // Blogs make a slug of the file's name: without its date, and with hyphens for spaces.
    const slug = name.replace(/^\d{4}-\d\d-\d\d[-_]/, '').replaceAll(' ', '-');
    const names = [name, slug, data.slug].filter((one) => typeof one === 'string');
    sources.set(file, source);
    sightings.set(file, { entry: file, collection, names, shown: true });
  }
  const routeFiles = new Set(pages.map(({ own }) => own));
  const rendered = pages.map(({ own, shown, ...view }) => ({
    ...view,
    sources: [sources.get(own ?? '') ?? []].flat(),
    sightings: [...new Set(shown)].flatMap((file) =>
      routeFiles.has(file) ? [] : (sightings.get(file) ?? []),
    ),
  }));
  return { rendered, entries: new Map([...sources].filter(([file]) => !routeFiles.has(file))), diagnostics };
}
