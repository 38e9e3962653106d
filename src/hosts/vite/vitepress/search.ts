// VitePress makes its search index with the bundle, before any HTML. A chunk's hash is taken after we have filtered it.
import type { Rollup } from 'vite';
import type { Config } from '../../../flags/config.js';
import { type MiniSearchIndex, withoutDocuments } from '../../../formats/lists/mini-search.js';
import { leavingSearch } from '../../../pipeline.js';
import type { VitePress } from './build.js';
import { pagesOf } from './pages.js';

/** The code of each locale's index, by its module. */
const indexes = new WeakMap<VitePress, Map<string, string>>();

export function noteSearchIndex(press: VitePress, id: string, code: string): void {
  if (/^\/@localSearchIndex./.test(id)) indexes.getOrInsert(press, new Map()).set(id, code);
}

/** An index that is no chunk of its own, or has another form, stays. The audit then tells what it holds. */
export function filterSearchChunk(config: Config, press: VitePress, { moduleIds }: Rollup.RenderedChunk) {
  const code = moduleIds.length === 1 ? indexes.get(press)?.get(moduleIds[0] ?? '') : undefined;
  const literal = code && /^export default ("\{.+\}");?\s*$/s.exec(code)?.[1];
  if (!literal) return undefined;

  const built = pagesOf(config, press);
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
