import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import type { Source } from '../../flags/source.js';
import { readFacts } from '../../html/facts.js';

import { DiskFolder } from '../../output/disk-folder.js';
import type { Rendered, Site } from '../../output/site.js';
import { isHtmlFile } from '../../pages/urls.js';
import { type Result, Run } from '../../pipeline.js';
import type { Additions } from '../../robots-txt/join.js';
import { takeMarkers } from '../take-markers.js';
import type { Trace } from './bridge.js';
import { HeardPages, type Pass } from './heard-pages.js';
import { hostChanged } from './internals.js';
import type { AstroProject } from './project.js';

/** Stands in the server bundle for our robots.txt lines, until the build has decided them. */
export const ADDITIONS_PLACEHOLDER = '@@crawlmark-additions@@';

type Passes = [Pass, ...Pass[]];

/** Gathers what the middleware saw of each page, and makes a run of it. */
export class AstroBuild {
  readonly heard = new HeardPages();
  #run: Run | undefined;
  /** One for both steps, so that the run writes by the latest listing. */
  #folder: DiskFolder | undefined;
  #hasTraces = false;
  usesEdgeMiddleware = false;

  constructor(private readonly project: AstroProject) {}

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
    const diagnostics: Diagnostic[] = [];
    const rendered: Rendered[] = [];
    const heardRoutes = new Set<string>();
    this.#passesOf(dir, files).forEach((passes, index) => {
      for (const { trace } of passes) heardRoutes.add(trace.route);
      rendered.push(this.#rendered(files[index] as string, passes, diagnostics));
    });
    this.#hasTraces = rendered.length > 0;

    const { entries, routes, lateFlaggers } = project.sources;
    // A route that has made no page has flags that reach none, like an entry that no page shows.
    for (const { pattern, isPrerendered } of project.routes) {
      const source = isPrerendered && !heardRoutes.has(pattern) && routes.get(pattern)?.source;
      if (source) entries.set(source.file, { ...source, names: [] });
    }
    const site: Site = { ...project.site(folder), rendered, entries, originRoot: this.#originRoot(dir) };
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

  /** By the index of their file. A file that was not rendered leaves a hole. */
  #passesOf(dir: string, files: string[]): Passes[] {
    const built = new Map<string, number>();
    for (const file of files) built.set(file, built.size);
    const passes: Passes[] = new Array(files.length);
    const add = (index: number, pass: Pass) => {
      if (passes[index]) passes[index].push(pass);
      else passes[index] = [pass];
    };
    const { routes } = this.project.sources;
    for (const pass of this.heard.take()) {
      const routeFile = routes.get(pass.trace.route)?.file;
      const index = routeFile === undefined ? undefined : this.project.findBuilt(pass.path, routeFile, built);
      if (index !== undefined) add(index, pass);
    }
    const unheard = files.filter((file, index) => !passes[index] && isHtmlFile(file));
    for (const [file, traces] of takeMarkers<Trace>(dir, unheard)) {
      for (const trace of traces) add(built.get(file) as number, { trace });
    }
    return passes;
  }

  /** The innermost pass of a rewrite comes first, and tells what the page shows. The flags of every pass count. */
  #rendered(file: string, passes: Passes, diagnostics: Diagnostic[]): Rendered {
    const { sources: known } = this.project;
    const { key, route, params, sightings } = passes[0].trace;
    for (const sighting of sightings) sighting.entry = known.keyOf(sighting);
    let sources: Source[] = [];
    for (const { trace } of passes) {
      sources = sources.concat(trace.sources, known.routes.get(trace.route)?.source ?? []);
      if (trace.diagnostics.length > 0) diagnostics.push(...trace.diagnostics);
    }
    return { file, key, route, params, sightings, sources, facts: passes.at(-1)?.facts };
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
