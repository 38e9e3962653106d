import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { decodePath } from '../../flags/decode-path.js';
import { type PageFacts, readFacts } from '../../html/facts.js';
import { DiskFolder } from '../../output/disk-folder.js';
import { decodeUtf8 } from '../../output/folder.js';
import type { Rendered, Site } from '../../output/site.js';
import { append } from '../../pages/group-by.js';
import { isHtmlFile, pageKey } from '../../pages/urls.js';
import { type Result, Run } from '../../pipeline.js';
import type { Additions } from '../../robots-txt/join.js';
import { takeMarkers } from '../take-markers.js';
import type { Listener, Trace } from './bridge.js';
import { hostChanged } from './internals.js';
import type { AstroProject } from './project.js';

/** Stands in the server bundle for our robots.txt lines, until the build has decided them. */
export const ADDITIONS_PLACEHOLDER = '@@crawlmark-additions@@';

interface Heard {
  path: string;
  trace: () => Trace;
  facts?: PageFacts;
}

/** Gathers what the middleware saw of each page, and makes a run of it. */
export class AstroBuild {
  readonly #heard: Heard[] = [];
  #run: Run | undefined;
  #hasTraces = false;
  usesEdgeMiddleware = false;

  constructor(private readonly project: AstroProject) {}

  readonly watchPage: NonNullable<Listener['watchPage']> = (pathname, trace) => {
    const heard: Heard = { path: pathname, trace };
    this.#heard.push(heard);
    return (body) => {
      heard.facts = readFacts(Buffer.from(body).toString('latin1'), decodeUtf8);
    };
  };

  /** Gives the pages their tags, for the sake of integrations that read them before we finish. */
  markPages(dir: string): void {
    const folder = new DiskFolder(dir);
    const files = folder.list();
    this.#run = this.#start(dir, folder, files);
    this.#run.markPages(files);
  }

  finish(dir: string, hasPages: boolean): Promise<Result> {
    const folder = new DiskFolder(dir);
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
    const { traces, facts } = this.#tracesByFile(dir, files);
    const diagnostics: Diagnostic[] = [];
    const rendered = [...traces.keys()]
      .sort()
      .flatMap((file) => this.#rendered(file, traces.get(file) ?? [], facts.get(file), diagnostics));

    this.#hasTraces = rendered.length > 0;

    const site: Site = project.site(folder);
    if (this.usesEdgeMiddleware && site.onDemand?.some(({ isPage }) => isPage))
      diagnostics.push(diagnose('edge-middleware', {}));
    site.rendered = rendered;
    site.entries = new Map([...project.sources.entries].map(([key, { source }]) => [key, source]));
    site.diagnostics = [...project.sources.diagnostics, ...diagnostics];
    if (project.astro.adapter) {
      // Cloudflare nests the site in its base. Other adapters serve the top of the folder at the origin's root.
      const isNested =
        project.astro.adapter.name.includes('cloudflare') &&
        `${dir.replaceAll(path.sep, '/')}/`.replace(/\/+$/, '/').endsWith(project.base);
      site.originRoot = isNested ? project.base.slice(1).replace(/[^/]+/g, '..') : '';
    }
    if (project.rendersRobotsTxtOnDemand) site.joinOnDemand = (additions) => this.#putInServer(additions);
    return new Run(project.config, site);
  }

  #tracesByFile(dir: string, files: string[]) {
    const { base, sources } = this.project;
    const built = new Set(files);
    const traces = new Map<string, Trace[]>();
    const facts = new Map<string, PageFacts | undefined>();
    for (const heard of this.#heard.splice(0)) {
      const trace = heard.trace();
      const routeFile = sources.routes.get(trace.route)?.file;
      if (routeFile === undefined) continue;
      // Astro keeps some escapes of a URL in the file's name, and which ones differs between versions.
      const spellings = heard.path.includes('%')
        ? [decodePath(heard.path.replace(/%(23|3F|2F)/gi, '%25$1')), decodePath(heard.path), heard.path]
        : [heard.path];
      const file = spellings
        .flatMap((spelling) => {
          const key = pageKey(
            `/${spelling
              .split('/')
              .slice(base.split('/').length - 1)
              .join('/')}`,
          );
          // A rewrite is rendered by one route and named by another, and a route's name may itself end in .html.
          return [
            this.project.fileOf(key, routeFile),
            `${key.slice(1)}/index.html`,
            `${key.slice(1)}.html`,
            `${key.slice(1)}.html/index.html`,
          ];
        })
        .find((candidate) => built.has(candidate));
      if (file === undefined) continue;
      append(traces, file, trace);
      facts.set(file, heard.facts);
    }
    for (const [file, held] of takeMarkers<Trace>(
      dir,
      files.filter((name) => !traces.has(name)),
    ))
      traces.set(file, held);
    return { traces, facts };
  }

  /** The innermost pass of a rewrite comes first, and tells what the page shows. The flags of every pass count. */
  #rendered(
    file: string,
    traces: Trace[],
    facts: PageFacts | undefined,
    diagnostics: Diagnostic[],
  ): Rendered | [] {
    const { sources } = this.project;
    const [inner] = traces;
    if (!inner) return [];
    for (const sighting of inner.sightings) {
      if (!sources.entries.has(sighting.entry)) sighting.entry = sources.addSighted(sighting.file);
    }
    diagnostics.push(...traces.flatMap((trace) => trace.diagnostics));
    const flags = traces.flatMap((trace) =>
      [...trace.sources, sources.routes.get(trace.route)?.source ?? []].flat(),
    );
    return { ...inner, file, facts, sources: flags };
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
