import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Folder } from '../../files/folder.js';
import type { BuiltPage } from '../../model/built.js';
import { digestOf } from '../../model/pages/moves.js';
import { isHtmlFile, pageKey } from '../../model/urls.js';
import type { Listener, Trace } from '../../runtime/astro/bridge.js';
import { takeMarkers } from '../markers.js';
import type { AstroProject } from './project.js';

/** What the middleware has seen during a build. */
export class RenderLog {
  /** One for each pass through the middleware. A rewrite makes two. */
  readonly #passes: { path: string; trace: Trace; digest?: string; isSaved?: () => boolean }[] = [];

  constructor(private readonly project: AstroProject) {}

  readonly takeTrace: NonNullable<Listener['takeTrace']> = (path, trace, body, isSaved) => {
    const digest = body && digestOf(new Uint8Array(body));
    this.#passes.push({ path, trace, digest, isSaved });
  };

  /** The pages of this folder that were rendered, and the routes that had a part in one. */
  pagesIn(folder: Folder): { pages: BuiltPage[]; routes: Set<string>; diagnostics: Diagnostic[] } {
    const { project } = this;
    const { sources } = project;
    const traces = new Map<string, Trace[]>();
    const digests = new Map<string, string | undefined>();
    for (const { path, trace, digest, isSaved } of this.#passes.splice(0)) {
      const route = sources.routes.get(trace.route);
      const names = route ? [...project.namesFor(path, route.file)] : [];
      // A page that is not under any of its names may have been moved. The pipeline looks for it.
      const file = names.find(folder.has) ?? (trace.isError ? undefined : names[0]);
      if (!file) continue;
      traces.getOrInsert(file, []).push(isSaved?.() === false ? { ...trace, isError: false } : trace);
      digests.set(file, digest);
    }
    const untraced = folder.files.filter((file) => isHtmlFile(file) && !traces.has(file));
    for (const [file, marked] of takeMarkers<Trace>(folder, untraced)) traces.set(file, marked);

    const pages = [...traces.keys()].sort().flatMap((file): BuiltPage | [] => {
      // The innermost pass comes first, and tells what the page shows. The flags of every pass count.
      const passes = traces.get(file) ?? [];
      if (!passes[0]) return [];
      const { key, route, params, uses } = passes[0];
      return {
        file,
        digest: digests.get(file),
        sources: passes.flatMap((pass) => pass.sources.concat(sources.routes.get(pass.route)?.source ?? [])),
        rendering: { key, route, params, uses: uses.map((use) => ({ ...use, entry: sources.keyOf(use) })) },
        kind:
          passes.at(-1)?.isError || (project.isRedirectTemplate(route) && pageKey(file) === route)
            ? 'error'
            : undefined,
      };
    });
    const all = [...traces.values()].flat();
    return {
      pages,
      routes: new Set(all.map(({ route }) => route)),
      diagnostics: all.flatMap(({ diagnostics }) => diagnostics),
    };
  }
}
