import { existsSync } from 'node:fs';
import path from 'node:path';
import { diagnose } from '../../diagnostics/diagnostic.js';
import { type Folder, openFolder } from '../../files/folder.js';
import { readFacts } from '../../formats/html/facts.js';
import { buildModel } from '../../model/build-model.js';
import type { Built } from '../../model/built.js';
import { contextOf } from '../../model/context.js';
import { isHtmlFile } from '../../model/urls.js';
import { type Result, run, tagEarly } from '../../pipeline.js';
import { hostChanged } from '../../runtime/astro/internals.js';
import { unfilteredLists } from '../live-lists.js';
import type { AstroProject } from './project.js';
import { RenderLog } from './render-log.js';
import { putModelInServer } from './server-bundle.js';

/** Hands a built site to the pipeline, with what the middleware saw of it. */
export class AstroBuild {
  readonly renders: RenderLog;
  usesEdgeMiddleware = false;
  #built: Built | undefined;

  constructor(private readonly project: AstroProject) {
    this.renders = new RenderLog(project);
  }

  /** For the sake of integrations that read the pages before we finish. */
  tagPages(dir: string): void {
    if (!this.project.sharesOutput && !this.project.astro.adapter) return;
    const folder = openFolder(dir);
    this.#built = tagEarly(this.project.config, this.#gather(dir, folder), folder);
  }

  /** Before the adapter packs the server. */
  async fillServer(dir: string): Promise<void> {
    this.#built ??= this.#gather(dir);
    putModelInServer(this.project, await buildModel(contextOf(this.project.config, this.#built)));
  }

  async finish(dir: string, hasPages: boolean): Promise<Result> {
    // With no other integration at work, nothing changes the folder between the two steps.
    const folder = this.#built || this.project.sharesOutput ? undefined : openFolder(dir);
    const built = this.#built ?? this.#gather(dir, folder);
    if (hasPages && !built.pages?.length && this.#holdsRenderedPage(openFolder(dir)))
      throw hostChanged('its pages did not pass through our middleware');
    return run(this.project.config, built, folder);
  }

  /** Pages that only redirect leave no trace. */
  #holdsRenderedPage({ files, read }: Folder): boolean {
    const isCopy = (file: string) => existsSync(path.join(this.project.publicDir, file));
    return files.some((file) => isHtmlFile(file) && !isCopy(file) && !readFacts(read(file) ?? '').refresh);
  }

  #gather(dir: string, folder = openFolder(dir)): Built {
    const { project } = this;
    const { pages, routes: renderedRoutes, diagnostics } = this.renders.pagesIn(folder);
    const { routes } = project.sources;
    const entries = Object.fromEntries(project.sources.entries);
    // A route that has made no page has flags that reach none, like an entry that no page shows.
    for (const { pattern, isPrerendered } of project.routes) {
      const source = isPrerendered && !renderedRoutes.has(pattern) && routes.get(pattern)?.source;
      if (source) entries[source.file] = { ...source, names: [] };
    }
    const site = project.built();
    const livePages = site.onDemand?.filter(({ isPage }) => isPage) ?? [];
    if (this.usesEdgeMiddleware && livePages.length > 0) diagnostics.push(diagnose('edge-middleware', {}));
    // The sitemap lists these, though a layout, a middleware or an expression of their own may yet hide them.
    const listed = new Set(
      livePages.flatMap(({ pattern, isUncertain, file }) =>
        pattern.includes('*') || isUncertain ? [] : file,
      ),
    );
    const unsure = routes
      .values()
      .flatMap(({ file, habits }) => (listed.has(file) && habits?.mayHide ? [file] : []));
    const hiding = listed.size > 0 ? [...unsure, ...project.sources.hidingFiles()] : [];
    if (hiding.length > 0) diagnostics.push(diagnose('on-demand-listed', {}, hiding));
    return {
      ...site,
      dir,
      originRoot: this.#originRoot(dir),
      adapter: site.adapter && { ...site.adapter, wroteTo: project.root },
      pages,
      entries,
      diagnostics: [
        ...project.sources.diagnostics,
        ...diagnostics,
        ...unfilteredLists(
          project.root,
          site.onDemand ?? [],
          [...project.sources.entries.values()],
          project.config.policy,
        ),
      ],
    };
  }

  /** Cloudflare nests the site in its base. Other adapters serve the top of the folder at the origin's root. */
  #originRoot(dir: string): string | undefined {
    const { astro, base } = this.project;
    if (!astro.adapter) return undefined;
    const isNested =
      astro.adapter.name.includes('cloudflare') && path.join(dir, '/').endsWith(path.normalize(base));
    return isNested ? base.slice(1).replace(/[^/]+/g, '..') : '';
  }
}
