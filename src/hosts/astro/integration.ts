import { fileURLToPath } from 'node:url';
import type { AstroIntegration, IntegrationResolvedRoute } from 'astro';
import { CrawlmarkError } from '../../diagnostics/diagnostic.js';

import { configure } from '../../flags/config.js';

import type { CrawlmarkOptions } from '../../options/schema.js';
import { listen } from '../../runtime/astro/bridge.js';
import { cleanUpIfUnfinished, finished } from '../failed-build.js';
import { LISTS_ALIAS, listsHooks, shareListRules } from '../lists-module.js';
import { report } from '../log.js';
import { runtimeFile } from '../runtime-file.js';

import { AstroBuild } from './build.js';
import { CACHE_FORMAT } from './collections.js';
import type { AstroDev } from './dev.js';
import {
  dropStarlightSitemap,
  restoresPages,
  runBeforeAdapter,
  runLast,
  tieContentCacheTo,
} from './internals.js';
import { AstroProject } from './project.js';
import { DECIDED_PLACEHOLDER } from './server-bundle.js';
import { vitePlugins } from './vite-plugin.js';

const LOCALS_TYPE = `declare namespace App {
  interface Locals {
    /** Flags for this page, such as \`{ noindex: true }\`. */
    crawlmark?: import('crawlmark').PageFlags;
  }
}
`;

/** Writes robots.txt, the sitemap and each page's robots tag from the flags in frontmatter. */
export function crawlmark(options?: CrawlmarkOptions): AstroIntegration {
  const config = withoutStack(() => configure(options));
  shareListRules(config);
  let routes: IntegrationResolvedRoute[] = [];
  let project: AstroProject;
  let build: AstroBuild;
  let dev: Promise<AstroDev> | undefined;
  // Which of them holds the pages depends on the adapter.
  const outputFolders = () =>
    [project.astro.outDir, project.astro.build.client].map((dir) => fileURLToPath(dir));

  const serverFiller: AstroIntegration = {
    name: 'crawlmark',
    hooks: {
      'astro:build:done': ({ dir }) => build.fillServer(fileURLToPath(dir)).catch(rethrowWithoutStack),
    },
  };
  const finisher: AstroIntegration = {
    name: 'crawlmark',
    hooks: {
      async 'astro:build:done'({ dir, logger, pages }) {
        listen(project.root, undefined);
        const result = await build.finish(fileURLToPath(dir), pages.length > 0).catch(rethrowWithoutStack);
        outputFolders().forEach(finished);
        report(result, logger);
      },
    },
  };

  return {
    name: 'crawlmark',
    hooks: {
      'astro:config:setup'({ command, addMiddleware, addDevToolbarApp, updateConfig }) {
        addMiddleware({ order: 'pre', entrypoint: runtimeFile('middleware') });
        addMiddleware({ order: 'post', entrypoint: runtimeFile('after-rewrites') });
        if (command === 'dev') {
          addDevToolbarApp({
            id: 'crawlmark',
            name: 'crawlmark',
            icon: 'sitemap',
            entrypoint: runtimeFile('toolbar'),
          });
        }
        const manifest = async () =>
          (await dev)?.manifest() ?? project.manifest(command !== 'build', DECIDED_PLACEHOLDER);
        const lists = { name: 'crawlmark:lists', ...listsHooks(config, () => project.unlistedEntries()) };
        updateConfig({
          vite: { plugins: [...vitePlugins(() => project, manifest), lists], resolve: LISTS_ALIAS },
        });
      },

      'astro:routes:resolved'(resolved) {
        routes = resolved.routes;
        dev?.then((server) => server.refresh());
      },

      // Only now is the config final: other integrations set `site`, `i18n` and `trailingSlash`.
      'astro:config:done'({ config: astro, injectTypes }) {
        project = new AstroProject(config, astro, () => routes);
        build = new AstroBuild(project);
        listen(project.root, {
          watchCollections: (collections) => project.collections.watch(collections),
          takeTrace: restoresPages(astro) ? undefined : build.renders.takeTrace,
          // Their digests find the pages that another integration moves.
          wantsBodies: () => project.sharesOutput,
        });
        injectTypes({ filename: 'locals.d.ts', content: LOCALS_TYPE });
        tieContentCacheTo(astro, [
          CACHE_FORMAT,
          ...Object.keys(config.policy.table),
          ...config.policy.aliases,
        ]);
        if (config.options.sitemap) dropStarlightSitemap(astro);
        runLast(astro, finisher);
      },

      async 'astro:server:setup'(setup) {
        dev = import('./dev.js').then(({ AstroDev }) => new AstroDev(project, setup));
        await dev;
      },

      'astro:build:start'() {
        dev = undefined;
        project.readSources();

        if (project.needsModelOnDemand) runBeforeAdapter(project.astro, serverFiller, finisher);
        for (const dir of outputFolders())
          cleanUpIfUnfinished({ dir, publicDir: project.publicDir, hasMarkers: true });
      },

      'astro:build:ssr'({ middlewareEntryPoint }) {
        build.usesEdgeMiddleware = middlewareEntryPoint !== undefined;
      },

      'astro:build:generated'({ dir }) {
        withoutStack(() => build.tagPages(fileURLToPath(dir)));
      },
    },
  };
}

/** Astro prints an error's message and then its stack, where ours only repeats the message. */
function rethrowWithoutStack(error: unknown): never {
  if (error instanceof CrawlmarkError) error.stack = '';
  throw error;
}

function withoutStack<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    return rethrowWithoutStack(error);
  }
}
