import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { type PageFacts, readFacts } from '../../html/facts.js';
import { decodeUtf8 } from '../../output/folder.js';
import type { Rendered } from '../../output/site.js';
import { isHtmlFile } from '../../pages/urls.js';
import { takeMarkers } from '../take-markers.js';
import type { Listener, Trace } from './bridge.js';
import type { AstroProject } from './project.js';

/** One pass through the middleware, once it is over. A rewrite makes two. Until it is placed, its file is a guess. */
interface Pass extends Rendered {
  /** The path that was asked for. */
  path: string;
  diagnostics?: Diagnostic[];
}

export interface Heard {
  /** In the order of their files. */
  rendered: Rendered[];
  /** Those that have had a part in a built page. */
  routes: Set<string>;
  diagnostics: Diagnostic[];
}

/** Makes pages of what the middleware hands over during a build. */
export class HeardPages {
  /** Until it is called, a function keeps its whole render in memory. */
  readonly #passes: (Pass | (() => Pass))[] = [];

  constructor(private readonly project: AstroProject) {}

  readonly watchPage: NonNullable<Listener['watchPage']> = (path, trace) => {
    // A response whose body is never read has been replaced, and its status with it.
    const index = this.#passes.push(() => ({ ...this.#passOf(path, trace()), isError: false })) - 1;
    return (body) => {
      try {
        // A buffer is empty once its owner has given it away.
        const facts =
          body.byteLength > 0 ? readFacts(Buffer.from(body).toString('latin1'), decodeUtf8) : undefined;
        this.#passes[index] = this.#passOf(path, trace(), facts, body.byteLength);
      } catch {
        // Nobody awaits this call. `among` meets the error again, where it fails the build.
      }
    };
  };

  get count(): number {
    return this.#passes.length;
  }

  /** What was heard of these built files. */
  among(dir: string, files: readonly string[]): Heard {
    const indexes = new Map<string, number>();
    for (const file of files) indexes.set(file, indexes.size);
    const pages = new Array<Rendered | undefined>(files.length);
    const routes = new Set<string>();
    const diagnostics: Diagnostic[] = [];
    const place = (pass: Pass, index: number | undefined) => {
      if (index === undefined) return;
      pass.file = files[index] as string;
      // The innermost pass comes first, and tells what the page shows. The flags of every pass count.
      const inner = pages[index];
      pages[index] = inner
        ? {
            ...inner,
            sources: [...inner.sources, ...pass.sources],
            facts: pass.facts,
            size: pass.size,
            isError: pass.isError,
          }
        : pass;
      routes.add(pass.route);
      if (pass.diagnostics) diagnostics.push(...pass.diagnostics);
    };

    for (const heard of this.#passes.splice(0)) {
      const pass = typeof heard === 'function' ? heard() : heard;
      place(pass, indexes.get(pass.file) ?? this.#findAmong(indexes, pass));
    }
    const unheard = files.filter((file, index) => !pages[index] && isHtmlFile(file));
    for (const [file, traces] of takeMarkers<Trace>(dir, unheard)) {
      for (const trace of traces) place(this.#passOf('', trace), indexes.get(file));
    }
    return { rendered: pages.filter((page) => page !== undefined), routes, diagnostics };
  }

  #passOf(
    path: string,
    { key, route, params, sightings, sources, diagnostics, isError }: Trace,
    facts?: PageFacts,
    size?: number,
  ): Pass {
    const known = this.project.sources;
    for (const sighting of sightings) sighting.entry = known.keyOf(sighting);
    const [file = ''] = this.#namesFor(path, route);
    return {
      file,
      path,
      key,
      route,
      params,
      sightings,
      sources: sources.concat(known.routes.get(route)?.source ?? []),
      facts,
      size,
      isError,
      diagnostics: diagnostics.length > 0 ? diagnostics : undefined,
    };
  }

  #findAmong(indexes: ReadonlyMap<string, number>, { path, route }: Pass): number | undefined {
    return [...this.#namesFor(path, route)]
      .map((file) => indexes.get(file))
      .find((index) => index !== undefined);
  }

  #namesFor(path: string, route: string): Iterable<string> {
    const routeFile = this.project.sources.routes.get(route)?.file;
    return routeFile === undefined ? [] : this.project.namesFor(path, routeFile);
  }
}
