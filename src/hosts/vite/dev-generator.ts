// The dev server of a generator, whose pages Vite itself knows nothing of.
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import type { Config } from '../../flags/config.js';
import type { Built } from '../../model/built.js';
import { lastBuiltPages } from '../../model/record.js';
import { pageKey } from '../../model/urls.js';
import { previewPage } from '../../pipeline.js';
import { type Middleware, mayBePage, requestedFile, serveDrafts } from '../dev-server.js';
import { type DraftPage, draftOf } from '../drafts.js';
import { changeResponse } from '../responses.js';
import { isMarkdown, readEntryFile } from '../source-files.js';
import type { Generator, IsWanted } from './generator.js';
import { viteBuilt } from './host.js';

const CAVEAT =
  "It has the routes' own pages and those of the last build. Other pages, and the tags that layouts write, are known only to a build.";

export function generatorMiddleware(
  config: Config,
  vite: ResolvedConfig,
  { sourcePages, isEndpoint }: Generator,
): Middleware {
  const draft = (origin?: string, isWanted?: IsWanted): Built => {
    const site = sourcePages?.(isWanted) ?? viteBuilt(vite, {});
    const built = new Map(lastBuiltPages(site.projectDir ?? site.root).map((page) => [page.file, page]));
    const ofRoutes = (site.pages ?? []).map((page): DraftPage => ({ ...built.get(page.file), ...page }));
    const routeFiles = new Set(
      [...ofRoutes, ...(site.onDemand ?? [])].flatMap(({ sources }) => sources.map(({ file }) => file)),
    );
    const entries = { ...site.entries };
    const others = [...built.values()].flatMap((page): DraftPage | [] => {
      const { file, source = '' } = page;
      if (isWanted?.(file) === false || routeFiles.has(source)) return [];
      if (!isMarkdown(source)) return { ...page, sources: [] };
      if (!existsSync(path.resolve(site.root, source))) return [];
      entries[source] ??= readEntryFile(site.root, source, config.reader);
      return { ...page, sources: [entries[source]] };
    });
    const urls = { ...site.urls, site: site.urls.site ?? origin };
    return { ...site, ...draftOf([...others, ...ofRoutes]), urls, entries, dir: site.publicDir };
  };

  const { urls, publicDir } = draft(undefined, () => false);
  const base = (urls.base || vite.base).replace(/\/?$/, '/');
  const drafts = serveDrafts(config, {
    base,
    caveat: CAVEAT,
    draft,
    publicDir,
    isEndpoint,
  });

  /** Gives what tags the page at this address, unless a build would leave it as it is. */
  const taggerFor = (key: string) => {
    const isWanted = (file: string) => pageKey(file) === key;
    const site = draft(undefined, isWanted);
    const page = site.pages?.find(({ file }) => isWanted(file));
    if (!page) return undefined;
    const alone = { ...site, dir: undefined, publicDir: undefined, diagnostics: [], pages: [page] };
    const tag = (html: string) =>
      previewPage(config, { ...alone, unwritten: { [page.file]: html } }, page.file) ?? html;
    return tag('<html>') === '<html>' ? undefined : tag;
  };
  return (request, response, next) =>
    drafts(request, response, (error) => {
      const file = requestedFile(request, base);
      if (error || !mayBePage(file, request)) return next(error);
      // An app's shell stays the same when a flag changes.
      delete request.headers['if-none-match'];
      const tag = taggerFor(pageKey(file));
      if (tag) changeResponse(response, tag);
      next();
    });
}
