import type { IncomingMessage } from 'node:http';

import type { HookParameters } from 'astro';
import { toByteString } from '../../common/bytes.js';
import { formatDiagnostic } from '../../diagnostics/diagnostic.js';
import type { FlagSource } from '../../flags/source.js';
import type { Built, BuiltPage } from '../../model/built.js';
import { encodePath, Urls } from '../../model/urls.js';
import { additionsOf } from '../../outputs/robots-txt.js';
import type { Manifest } from '../../runtime/astro/bridge.js';
import { keyOfPath } from '../../runtime/astro/trace.js';
import { explain } from '../../views/why.js';
import { isSiteFile, planDraft, requestedFile, serveDrafts } from '../dev-server.js';
import { LISTS_ID } from '../lists-module.js';
import type { AstroProject } from './project.js';
import { TOOLBAR_EVENT, type ToolbarAnswer, type ToolbarQuestion } from './toolbar-messages.js';
import { MANIFEST_ID } from './vite-plugin.js';

type Setup = HookParameters<'astro:server:setup'>;

const CAVEAT =
  'Pages of dynamic routes, flags of collection entries and tags that layouts write are known only to a build.';
const BLANK_PAGE = '<!doctype html>';

export class AstroDev {
  #reported = new Set<string>();

  constructor(
    private readonly project: AstroProject,
    private readonly setup: Setup,
  ) {
    const { server, toolbar } = setup;
    project.collections.onChange = () => this.refresh();
    server.watcher.on('all', (_event, file) => {
      if (/\.(astro|mdx?|mdoc|markdown|html|json|ya?ml|toml)$/.test(file)) this.refresh();
    });
    const base = encodePath(project.base);
    // Astro turns away a request outside its base before any middleware of ours runs.
    server.httpServer?.prependListener('request', (request: IncomingMessage) => {
      if (isSiteFile(requestedFile(request, '/'), project.config)) request.url = base + request.url?.slice(1);
    });
    server.middlewares.use(
      serveDrafts(project.config, {
        base,
        caveat: CAVEAT,
        draft: (origin) => this.#draft(origin),
        publicDir: project.publicDir,
        isEndpoint: (file) => project.routes.some(({ pattern }) => pattern === `/${file}`),
      }),
    );
    toolbar.on<ToolbarQuestion>(TOOLBAR_EVENT, async (question) => {
      const answer = await this.#answer(question).catch((error: Error) => ({ problem: error.message }));
      toolbar.send(TOOLBAR_EVENT, answer);
    });
  }

  /** Has the manifest made anew at the next request. */
  refresh(): void {
    this.project.forgetSources();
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
    const draft = await planDraft(project.config, this.#draft()).catch((error: Error) =>
      setup.logger.error(error.message),
    );
    const additions = draft && additionsOf(draft.model);
    return project.manifest(
      true,
      additions ? { additions: { ...additions, note: `A preview from the dev server. ${CAVEAT}` } } : '',
    );
  }

  /** The fixed routes as blank pages, and one page as it really is. */
  #draft(origin?: string, open?: { file: string; html: string; sources: FlagSource[] }): Built {
    const { project } = this;
    const pages = new Map<string, BuiltPage>();
    const add = (file: string, sources: FlagSource[]) => pages.set(file, { file, sources });
    for (const { pattern, pathname, isPrerendered } of project.routes) {
      const flags = project.sources.routes.get(pattern);
      if (flags && pathname && isPrerendered)
        add(project.fileOf(keyOfPath(pathname, '/'), flags.file), [flags.source]);
    }
    if (open) add(open.file, open.sources);
    const unwritten = Object.fromEntries(
      pages.keys().map((file) => [file, file === open?.file ? open.html : BLANK_PAGE]),
    );
    return { ...project.built(origin), dir: project.publicDir, unwritten, pages: [...pages.values()] };
  }

  async #answer({ url, html, sources }: ToolbarQuestion): Promise<ToolbarAnswer> {
    const { project } = this;
    const { origin, pathname } = new URL(url);
    const key = keyOfPath(pathname, project.base);
    const route = project.routes.find(({ pathname }) => pathname && keyOfPath(pathname, '/') === key);
    const file = project.fileOf(key, route?.entrypoint ?? '');
    const { model } = await planDraft(
      project.config,
      this.#draft(origin, { file, html: toByteString(html), sources }),
    );
    return {
      explanation: explain(model, new Urls(model.urls).publicPath(file), 'Googlebot'),
      flags: model.pages.find((page) => page.file === file)?.intent.origins ?? [],
    };
  }
}
