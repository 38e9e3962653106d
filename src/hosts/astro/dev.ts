import { existsSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import path from 'node:path';
import type { HookParameters } from 'astro';
import { explain } from '../../audit/why.js';
import { formatDiagnostic } from '../../diagnostics/diagnostic.js';
import { placeOf, type Source } from '../../flags/source.js';
import { DiskFolder } from '../../output/disk-folder.js';
import { asByteString, MemoryFolder } from '../../output/folder.js';
import { type Rendered, standalonePage } from '../../output/site.js';
import { encodePath } from '../../pages/urls.js';
import { decide } from '../../pages/verdict.js';
import type { Additions } from '../../robots-txt/join.js';
import { type DraftSite, isSiteFile, requestedFile, runDraft, serveDrafts } from '../dev-server.js';
import { type Manifest, TOOLBAR_EVENT, type ToolbarAnswer, type ToolbarQuestion } from './bridge.js';
import type { AstroProject } from './project.js';
import { keyOfPath } from './trace.js';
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
        publicPage: (file) =>
          existsSync(path.join(project.publicDir, file))
            ? project.site(this.#overPublic(new Map()))
            : undefined,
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
      const manifest = moduleGraph.getModuleById(MANIFEST_ID);
      if (manifest) moduleGraph.invalidateModule(manifest);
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

    let additions: Additions | undefined;
    if (project.routes.some(({ pattern }) => pattern === '/robots.txt')) {
      const joinOnDemand = (ours: Additions) => {
        additions = { ...ours, note: `A preview from the dev server. ${CAVEAT}` };
      };
      await runDraft(project.config, { ...this.#draft(), joinOnDemand }).catch((error: Error) =>
        setup.logger.error(error.message),
      );
    }
    return project.manifest(true, additions ?? '');
  }

  #overPublic(files: Map<string, string>): MemoryFolder {
    return new MemoryFolder(files, new DiskFolder(this.project.publicDir));
  }

  /** The fixed routes as blank pages, and one page as it really is. */
  #draft(origin?: string, open?: { file: string; html: string; sources: Source[] }): DraftSite {
    const { project } = this;
    const pages = new Map<string, Rendered>();
    const add = (file: string, sources: Source[]) => pages.set(file, standalonePage(file, sources));
    for (const { pattern, pathname, isPrerendered } of project.routes) {
      const flags = project.sources.routes.get(pattern);
      if (flags && pathname && isPrerendered)
        add(project.fileOf(keyOfPath(pathname, '/'), flags.file), [flags.source]);
    }
    if (open) add(open.file, open.sources);
    const files = new Map(
      [...pages.keys()].map((file) => [file, file === open?.file ? open.html : BLANK_PAGE]),
    );
    return { ...project.site(this.#overPublic(files), origin), rendered: [...pages.values()] };
  }

  async #answer({ url, html, sources }: ToolbarQuestion): Promise<ToolbarAnswer> {
    const { project } = this;
    const { origin, pathname } = new URL(url);
    const key = keyOfPath(pathname, project.base);
    const route = project.routes.find(({ pathname }) => pathname && keyOfPath(pathname, '/') === key);
    const file = project.fileOf(key, route?.entrypoint ?? '');
    const site = this.#draft(origin, { file, html: asByteString(html), sources });
    await runDraft(project.config, site);

    const flags = decide(sources, project.config.policy).reasons.map(({ source, key }) => ({
      key,
      ...placeOf(source, key),
    }));
    return { explanation: explain(site.folder, site.urls, site.urls.publicPath(file), 'Googlebot'), flags };
  }
}
