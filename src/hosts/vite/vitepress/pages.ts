// VitePress's pages before any is rendered: for its search index, and in dev.
import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { Config } from '../../../flags/config.js';
import type { BuiltPage } from '../../../model/built.js';
import { digestOf } from '../../../model/pages/moves.js';
import { readSourceText } from '../../source-files.js';
import { type PageData, readPage, type VitePress } from './build.js';

/** By the name of a page's Markdown after rewrites, with a digest of the text that it was made from. */
const transformed = new WeakMap<VitePress, Map<string, { page: PageData; digest: string }>>();

/** Sees the flags that `transformPageData` sets. */
export function watchPages(press: VitePress): void {
  if (transformed.has(press)) return;
  const { transformPageData } = press;
  const pages = transformed.getOrInsert(press, new Map());
  if (!transformPageData) return;
  press.transformPageData = async (page, context) => {
    const changes = await transformPageData(page, context);
    pages.set(page.relativePath, {
      page: { ...page, ...(changes as object) },
      digest: digestOfSource(press, page),
    });
    return changes;
  };
}

const digestOfSource = ({ srcDir }: VitePress, { filePath }: PageData) =>
  digestOf(readSourceText(srcDir, filePath) ?? '');

export function pagesOf(
  config: Config,
  press: VitePress,
  diagnostics: Diagnostic[] = [],
  isWanted: (file: string) => boolean = () => true,
): BuiltPage[] {
  const { pages, rewrites, dynamicRoutes } = press;
  const routes = Array.isArray(dynamicRoutes) ? dynamicRoutes : dynamicRoutes.routes;
  const templates = new Map(routes.map(({ path, route }) => [path, route]));
  return pages.flatMap((written) => {
    const name = rewrites.map[written] ?? written;
    const file = name.replace(/\.md$/, '.html');
    if (!isWanted(file)) return [];
    const seen = transformed.get(press)?.get(name);
    // In dev, the file may have been edited since.
    const isCurrent = seen && seen.digest === digestOfSource(press, seen.page);
    const page = isCurrent ? seen.page : { filePath: templates.get(written) ?? written, frontmatter: {} };
    return { file, sources: [readPage(config, press, page, diagnostics)] };
  });
}
