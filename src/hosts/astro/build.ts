import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { diagnose } from '../../diagnostics/diagnostic.js';
import { readFacts } from '../../html/facts.js';
import { DiskFolder } from '../../output/disk-folder.js';
import type { Site } from '../../output/site.js';
import { isHtmlFile } from '../../pages/urls.js';
import { type Result, Run } from '../../pipeline.js';
import type { Additions } from '../../robots-txt/join.js';
import { HeardPages } from './heard-pages.js';
import { hostChanged } from './internals.js';
import type { AstroProject } from './project.js';

/** Stands in the server bundle for our robots.txt lines, until the build has decided them. */
export const ADDITIONS_PLACEHOLDER = '@@crawlmark-additions@@';

/** Makes a run of a built site, and of what the middleware saw of it. */
export class AstroBuild {
  readonly heard: HeardPages;
  #run: Run | undefined;
  /** One for both steps, so that the run writes by the latest listing. */
  #folder: DiskFolder | undefined;
  #hasTraces = false;
  usesEdgeMiddleware = false;

  constructor(private readonly project: AstroProject) {
    this.heard = new HeardPages(project);
  }

  /** Gives the pages their tags, for the sake of integrations that read them before we finish. */
  markPages(dir: string): void {
    this.#folder = new DiskFolder(dir);
    const files = this.#folder.list();
    this.#run = this.#start(dir, this.#folder, files);
    this.#run.markPages(files);
  }

  async finish(dir: string, hasPages: boolean): Promise<Result> {
    const folder = this.#folder ?? new DiskFolder(dir);
    const files = folder.list();
    const run = this.#run ?? this.#start(dir, folder, files);
    // Pages that only redirect leave no trace.
    const isRedirect = (file: string) => readFacts(folder.read(file) ?? '').refresh !== undefined;
    const isRendered = (file: string) =>
      isHtmlFile(file) && !existsSync(path.join(this.project.publicDir, file)) && !isRedirect(file);
    if (hasPages && !this.#hasTraces && files.some(isRendered))
      throw hostChanged('its pages did not pass through our middleware');
    return run.finish(files);
  }

  #start(dir: string, folder: DiskFolder, files: string[]): Run {
    const { project } = this;
    const { rendered, routes: heardRoutes, diagnostics } = this.heard.among(dir, files);
    this.#hasTraces = rendered.length > 0;

    const { entries, routes, lateFlaggers } = project.sources;
    // A route that has made no page has flags that reach none, like an entry that no page shows.
    for (const { pattern, isPrerendered } of project.routes) {
      const source = isPrerendered && !heardRoutes.has(pattern) && routes.get(pattern)?.source;
      if (source) entries.set(source.file, { ...source, names: [] });
    }
    const site: Site = {
      ...project.site(folder),
      publicDir: project.publicDir,
      rendered,
      entries,
      originRoot: this.#originRoot(dir),
    };
    const livePages = site.onDemand?.filter(({ isPage }) => isPage) ?? [];
    if (this.usesEdgeMiddleware && livePages.length > 0) diagnostics.push(diagnose('edge-middleware', {}));
    if (
      lateFlaggers.length > 0 &&
      livePages.some(({ pattern, isUncertain }) => !pattern.includes('*') && !isUncertain)
    ) {
      diagnostics.push(diagnose('on-demand-listed', {}, lateFlaggers));
    }
    if (project.rendersRobotsTxtOnDemand) site.joinOnDemand = (additions) => this.#putInServer(additions);
    return new Run(project.config, {
      ...site,
      diagnostics: [...project.sources.diagnostics, ...diagnostics],
    });
  }

  /** Cloudflare nests the site in its base. Other adapters serve the top of the folder at the origin's root. */
  #originRoot(dir: string): string | undefined {
    const { astro, base } = this.project;
    if (!astro.adapter) return undefined;
    const isNested =
      astro.adapter.name.includes('cloudflare') && path.join(dir, '/').endsWith(path.normalize(base));
    return isNested ? base.slice(1).replace(/[^/]+/g, '..') : '';
  }

  #putInServer(additions: Additions): void {
    const { build, outDir } = this.project.astro;
    const placeholder = new RegExp(`["'\`]${ADDITIONS_PLACEHOLDER}["'\`]`);
    for (const dir of [build.server, outDir]) {
      const server = new DiskFolder(fileURLToPath(dir));
      for (const file of server.list().filter((name) => /\.m?js$/.test(name))) {
        const code = server.read(file) ?? '';
        if (!placeholder.test(code)) continue;
        const literal = JSON.stringify(additions).replace(
          /[^ -~]/g,
          (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
        );
        server.write(
          file,
          code.replace(placeholder, () => literal),
        );
        server.commit();
        return;
      }
    }
    throw hostChanged("the server bundle has no place for robots.txt's rules");
  }
}
