import type { IncomingMessage, ServerResponse } from 'node:http';
import type { HookParameters } from 'astro';
import { formatDiagnostic } from '../../diagnostics/diagnostic.js';
import { encodePath, queryOf } from '../../model/urls.js';
import { additionsOf } from '../../outputs/robots-txt.js';
import type { Manifest } from '../../runtime/astro/bridge.js';
import { PAGE_ANSWER, REPORT } from '../dev-addresses.js';
import {
  isReport,
  isSiteFile,
  mayBePage,
  previewNote,
  type Request,
  requestedFile,
  serveDrafts,
} from '../dev-server.js';
import { planDraft } from '../drafts.js';
import { LISTS_ID } from '../lists-module.js';
import { watchResponse } from '../responses.js';
import { KnownPages } from './known-pages.js';
import type { AstroProject } from './project.js';
import { MANIFEST_ID } from './vite-plugin.js';

type Setup = HookParameters<'astro:server:setup'>;

const CAVEAT =
  'It has the fixed routes, the pages of the last build, and those visited since. Other pages, and the tags that their layouts write, are known only to a build.';

export class AstroDev {
  readonly #pages: KnownPages;
  #reported = new Set<string>();

  constructor(
    private readonly project: AstroProject,
    private readonly setup: Setup,
  ) {
    const { server } = setup;
    this.#pages = new KnownPages(project);
    project.collections.onChange = () => this.refresh();
    server.watcher.on('all', (_event, file) => {
      if (/\.(astro|mdx?|mdoc|markdown|html|json|ya?ml|toml)$/.test(file)) this.refresh();
    });
    const base = encodePath(project.base);
    // Astro turns away a request outside its base, or with the wrong slash, before any middleware of ours runs.
    server.httpServer?.prependListener('request', (request: IncomingMessage, response) => {
      const file = requestedFile(request, base);
      const isOurs = isSiteFile(file, project.config) || isReport(file) || file === PAGE_ANSWER;
      // A site's own robots.txt gets our lines from the manifest, which must know the pages visited since it was made.
      if (file === 'robots.txt') this.#invalidate();
      if (isOurs)
        request.url = base + (isReport(file) ? `${REPORT}/index.html` : file) + queryOf(request.url ?? '');
      else if (mayBePage(file, request)) this.#watch(request, response, base);
    });
    server.middlewares.use(
      serveDrafts(project.config, {
        base,
        caveat: CAVEAT,
        draft: (origin) => this.#pages.draft(origin),
        publicDir: project.publicDir,
        isEndpoint: (file) => project.routes.some(({ pattern }) => pattern === `/${file}`),
      }),
    );
  }

  #watch({ url = '', headers }: Request, response: ServerResponse, base: string): void {
    const asked = URL.parse(url, `http://${headers.host ?? 'localhost'}`);
    if (asked && `${asked.pathname}/`.startsWith(base))
      watchResponse(response, (html) => this.#pages.noteVisit(asked, response, html));
  }

  /** Has the manifest made anew at the next request. */
  refresh(): void {
    this.project.forgetSources();
    this.#pages.forgetAbsent();
    this.#invalidate();
  }

  #invalidate(): void {
    for (const { moduleGraph } of Object.values(this.setup.server.environments)) {
      for (const module of [MANIFEST_ID, LISTS_ID].flatMap((id) => moduleGraph.getModuleById(id) ?? []))
        moduleGraph.invalidateModule(module);
    }
  }

  async manifest(): Promise<Manifest> {
    const { project, setup } = this;
    const messages = new Map(
      [
        ...project.sources.diagnostics,
        ...[...project.sources.entries.values()].flatMap(({ problems }) => problems ?? []),
      ].map((one) => [formatDiagnostic(one), one.severity]),
    );
    for (const [message, severity] of messages) {
      if (!this.#reported.has(message)) setup.logger[severity === 'error' ? 'error' : 'warn'](message);
    }
    this.#reported = new Set(messages.keys());

    if (!project.routes.some(({ pattern }) => pattern === '/robots.txt')) return project.manifest(true, '');
    const draft = await planDraft(project.config, this.#pages.draft()).catch((error: Error) =>
      setup.logger.error(error.message),
    );
    const additions = draft && additionsOf(draft.model);
    return project.manifest(
      true,
      additions ? { additions: { ...additions, note: previewNote(CAVEAT) } } : '',
    );
  }
}
