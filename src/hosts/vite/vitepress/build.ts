import type { ResolvedConfig } from 'vite';
import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { fromRoot } from '../../../files/paths.js';
import type { Config } from '../../../flags/config.js';
import { asDates } from '../../../flags/dates.js';
import { joinListings } from '../../../flags/source.js';
import type { Built } from '../../../model/built.js';
import type { Locale } from '../../../model/locales.js';

import { readSourceFile } from '../../source-files.js';
import { isFirstVisit, runFor, viteBuilt } from '../host.js';
import { type PressSitemap, withTransformItems } from './sitemap.js';

export interface PageData {
  filePath: string;
  frontmatter: Record<string, unknown>;
  lastUpdated?: number;
}

interface DynamicRoute {
  path: string;
  /** The file that is its template. */
  route: string;
}

/** The part of VitePress's live site config that we use. */
export interface VitePress {
  logger: ResolvedConfig['logger'];
  outDir: string;
  srcDir: string;
  cleanUrls?: boolean;
  site: { base: string; lang: string; locales?: Record<string, { lang?: string }> };
  /** The Markdown files, from `srcDir`. */
  pages: string[];
  rewrites: { map: Record<string, string | undefined> };
  /** A list from VitePress 2 on. */
  dynamicRoutes: DynamicRoute[] | { routes: DynamicRoute[] };
  sitemap?: PressSitemap;
  transformPageData?(page: PageData & { relativePath: string }, context: unknown): unknown;
  transformHtml?(html: string, outFile: string, context: { pageData: PageData }): unknown;
  buildEnd?(siteConfig: VitePress): unknown;
}

export function joinVitePress(config: Config, vite: ResolvedConfig, press: VitePress): void {
  if (!isFirstVisit(press)) return;
  const { transformHtml, buildEnd, sitemap } = press;
  // VitePress doesn't wait for its own sitemap, which could land on top of ours.
  if (config.options.sitemap) press.sitemap = undefined;
  const pages = new Map<string, PageData>();

  press.transformHtml = (html, outFile, context) => {
    pages.set(fromRoot(press.outDir, outFile), context.pageData);
    return transformHtml?.(html, outFile, context);
  };

  press.buildEnd = async (siteConfig) => {
    press.sitemap = sitemap;

    const diagnostics: Diagnostic[] = [];
    const built = {
      ...pressBuilt(vite, press),
      dir: press.outDir,
      pages: [...pages]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([file, page]) => ({
          file,
          sources: page.filePath ? [readPage(config, press, page, diagnostics)] : [],
        })),
      diagnostics,
    };
    const theirs = buildEnd && (() => buildEnd(siteConfig));
    // VitePress sets Vite's own logger to show only warnings.
    await runFor(press, withTransformItems(config, sitemap), built, theirs);
  };
}

export const pressBuilt = ({ publicDir }: ResolvedConfig, press: VitePress): Built => ({
  ...viteBuilt(
    { root: press.srcDir, publicDir },
    { site: press.sitemap?.hostname, base: press.site.base, cleanUrls: press.cleanUrls },
  ),
  // VitePress's own root is most often a folder such as docs/.
  projectDir: process.cwd(),
  locales: localesOf(press),
});

export function readPage(
  { reader }: Config,
  { srcDir }: VitePress,
  page: PageData,
  diagnostics: Diagnostic[],
) {
  const { source } = readSourceFile(srcDir, page.filePath, reader, diagnostics, (inFile) => {
    // VitePress's copy has what `transformPageData` set, but has passed its dates through the clock's rules.
    const computed = Object.entries(page.frontmatter).filter(([key, value]) => {
      return !(key in inFile) || typeof value !== 'string' || !/^\d{4}-.*Z$/.test(value);
    });
    return { ...inFile, ...Object.fromEntries(computed) };
  });
  const modified = page.lastUpdated ? asDates(new Date(page.lastUpdated)) : undefined;
  return { ...source, listing: joinListings([source.listing, { modified }]) };
}

function localesOf({ site }: VitePress): Locale[] {
  const { root, ...others } = site.locales ?? {};
  // Sites also keep versions as locales, and `new` and `pro` happen to be languages.
  const named = Object.entries(others).map(([folder, { lang }]) => ({
    folder,
    lang: lang ?? (/^[a-z]{2}([-_]|$)/.test(folder) ? folder : ''),
  }));
  return [{ folder: '', lang: root?.lang ?? site.lang, isDefault: true }, ...named];
}
