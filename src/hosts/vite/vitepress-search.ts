// VitePress makes its search index with the bundle, before any HTML. A chunk's hash is taken after we have filtered it.
import type { Rollup } from 'vite';
import type { Config } from '../../flags/config.js';
import { type MiniSearchIndex, withoutDocuments } from '../../formats/lists/mini-search.js';
import { leavingSearch } from '../../pipeline.js';
import { type PageData, readPage, type VitePress } from './vitepress.js';

interface Seen {
  /** By their Markdown's name after rewrites. */
  pages: Map<string, PageData>;
  /** The code of each locale's index, by its module. */
  indexes: Map<string, string>;
}

const seenIn = new WeakMap<VitePress, Seen>();

/** The index reads the files, so it never sees a flag that `transformPageData` sets. We do. */
export function watchPages(press: VitePress): void {
  if (seenIn.has(press)) return;
  const { transformPageData, rewrites } = press;
  const pages: Seen['pages'] = new Map(
    press.pages.map((filePath) => [rewrites.map[filePath] ?? filePath, { filePath, frontmatter: {} }]),
  );
  seenIn.set(press, { pages, indexes: new Map() });
  press.transformPageData = async (page, context) => {
    const changes = await transformPageData?.(page, context);
    pages.set(page.relativePath, { ...page, ...(changes as object) });
    return changes;
  };
}

export function noteSearchIndex(press: VitePress, id: string, code: string): void {
  if (/^\/@localSearchIndex./.test(id)) seenIn.get(press)?.indexes.set(id, code);
}

/** An index that is no chunk of its own, or has another form, stays. The audit then tells what it holds. */
export function filterSearchChunk(config: Config, press: VitePress, { moduleIds }: Rollup.RenderedChunk) {
  const { pages, indexes } = seenIn.get(press) ?? {};
  const code = moduleIds.length === 1 ? indexes?.get(moduleIds[0] ?? '') : undefined;
  const literal = code && /^export default ("\{.+\}");?\s*$/s.exec(code)?.[1];
  if (!pages || !literal) return undefined;

  const built = [...pages].map(([name, page]) => ({
    file: name.replace(/\.md$/, '.html'),
    sources: [readPage(config, press, page, [])],
  }));
  const files = new Set(built.map(({ file }) => file));
  const hidden = leavingSearch(config, built);
  const index: MiniSearchIndex = JSON.parse(JSON.parse(literal));
  const fileOf = (id: string, base: string) => {
    const path = id.slice(base.length).replace(/#[^#/]*$/, '');
    return /(^|\/)$/.test(path) ? `${path}index.html` : press.cleanUrls ? `${path}.html` : path;
  };
  // Only VitePress 1 puts the base in an id.
  const ids = Object.values(index.documentIds);
  const base = ids.every((id) => files.has(fileOf(id, '/'))) ? '/' : press.site.base;
  const filtered = withoutDocuments(index, (id) => hidden.has(fileOf(id, base)));
  return (
    filtered && { code: `export default ${JSON.stringify(JSON.stringify(filtered))};`, map: { mappings: '' } }
  );
}
