import path from 'node:path';
import type { Plugin, ResolvedConfig, Rollup } from 'vite';
import { fromRoot } from '../../files/paths.js';
import { configure } from '../../flags/config.js';
import type { CrawlmarkOptions } from '../../options/schema.js';
import { cleanUp, cleanUpIfUnfinished } from '../failed-build.js';
import { LISTS_ALIAS, listsHooks, shareListRules } from '../lists-module.js';
import { isMarkdown } from '../source-files.js';
import { hasLaterPlugin, mayRunAtClose } from './host.js';
import { noteMarkdown } from './markdown.js';
import { PlainBuild } from './plain.js';
import { isSvelteKit, joinSvelteKit, markSvelteComponent } from './sveltekit.js';
import { refuseAstro, refuseUnsupportedHost } from './unsupported.js';
import { expectFinish, isViteSsg, nameVueComponent, type SsgOptions, ssgHooks } from './vite-ssg.js';
import { joinVitePress, type VitePress } from './vitepress.js';
import { pressSourcePages, watchPages } from './vitepress-pages.js';
import { filterSearchChunk, noteSearchIndex } from './vitepress-search.js';

export type { Diagnostic } from '../../diagnostics/diagnostic.js';
export type { PageFlags, SitemapEntry } from '../../options/page-types.js';
export type { CrawlmarkOptions };

/** A script may pass one config object to several builds, and our hooks must wrap only the user's. */
const originals = new WeakMap<SsgOptions, SsgOptions>();

type Host = 'plain' | 'vitepress' | 'vite-ssg' | 'sveltekit';

function hostOf(vite: ResolvedConfig): Host {
  if ('vitepress' in vite) return 'vitepress';
  if (isSvelteKit(vite)) return 'sveltekit';
  return isViteSsg(vite) ? 'vite-ssg' : 'plain';
}

/** Writes robots.txt, the sitemap and each page's robots tag: in plain Vite, VitePress, vite-ssg and SvelteKit. */
export default function crawlmark(options?: CrawlmarkOptions): Plugin {
  const config = configure(options);
  shareListRules(config);
  let vite: ResolvedConfig;
  let host: Host;
  let plain: PlainBuild;
  let inputPlugins: readonly Rollup.Plugin[] | undefined;

  let failure: unknown;
  /** Vite 8 buries an error under its bundler's stack, unless it is thrown as the build closes. So it is thrown again there. */
  const keepingFailure = (action: () => unknown) =>
    Promise.try(action).catch((error) => {
      failure = error;
      throw error;
    });

  /** Libraries and servers have no pages of their own. */
  const buildsPages = ({ environment }: { environment?: { config: { consumer: string } } }) =>
    host === 'plain' &&
    !vite.build.lib &&
    (environment ? environment.config.consumer === 'client' : !vite.build.ssr);

  const press = () => (vite as ResolvedConfig & { vitepress: VitePress }).vitepress;
  const output = () => ({ dir: path.resolve(vite.root, vite.build.outDir), publicDir: vite.publicDir });

  const plugin: Plugin = {
    name: 'crawlmark',
    ...listsHooks(config),

    config: {
      order: 'post',
      handler(given) {
        // SvelteKit warns of any plugin that has this hook, and hosts with their own HTML never call it.
        plugin.transformIndexHtml =
          given.appType === 'custom' ? undefined : { order: 'pre', handler: transformHtml };
        const withSsg = given as { ssgOptions?: SsgOptions };
        const theirs = originals.get(withSsg.ssgOptions ?? {}) ?? withSsg.ssgOptions ?? {};
        withSsg.ssgOptions = { ...theirs, ...ssgHooks(config, () => vite, theirs) };
        originals.set(withSsg.ssgOptions, theirs);
        return { resolve: LISTS_ALIAS };
      },
    },

    configResolved(resolved) {
      vite = resolved;
      refuseAstro(vite);

      host = hostOf(vite);
      plain = new PlainBuild(config, vite);
    },

    options(input) {
      const plugins = [input.plugins].flat();
      if (vite.command !== 'build' || host !== 'plain' || !hasLaterPlugin(plugins)) return undefined;
      const closeBundle = { order: 'post', sequential: true, handler: () => plain.reconsider() } as const;
      return { ...input, plugins: [...plugins, { name: 'crawlmark:last', closeBundle }] };
    },

    // Not earlier: tools that only generate types resolve a build's config too.
    buildStart(input) {
      if (vite.command !== 'build') return;
      failure = undefined;
      inputPlugins = input.plugins;
      refuseUnsupportedHost(vite);
      // By now other plugins have wrapped the generator's hooks, so ours come last.
      if (host === 'vitepress') {
        joinVitePress(config, vite, press());
        watchPages(press());
      }
      if (host === 'sveltekit') joinSvelteKit(config, vite);
      else if (vite.build.write && !vite.build.ssr && (host !== 'plain' || buildsPages(this)))
        cleanUpIfUnfinished(output());
      if (host === 'vite-ssg') expectFinish(vite);
    },

    async configureServer(server) {
      const sourcePages = host === 'vitepress' ? pressSourcePages(config, vite, press()) : () => ({});
      server.middlewares.use(
        host === 'plain'
          ? (await import('./dev.js')).plainMiddleware(config, vite)
          : (await import('./dev-generator.js')).generatorMiddleware(config, vite, sourcePages),
      );
    },

    async configurePreviewServer(server) {
      server.middlewares.use(
        (await import('./preview.js')).previewMiddleware(config, vite, host === 'plain'),
      );
    },

    transform: {
      order: 'post',
      handler(code, id, transformOptions) {
        if (host === 'vitepress' && vite.command === 'build') noteSearchIndex(press(), id, code);
        if (!transformOptions?.ssr || vite.command !== 'build' || !isMarkdown(id) || id.includes('?'))
          return undefined;
        const file = fromRoot(vite.root, id);
        if (host === 'sveltekit')
          return { code: markSvelteComponent(code, this.parse(code), file), map: null };
        return host === 'vite-ssg' && /\bdefault\b/.test(code)
          ? { code: nameVueComponent(code, id, file), map: null }
          : undefined;
      },
    },

    renderChunk: (_code, chunk) =>
      host === 'vitepress' ? filterSearchChunk(config, press(), chunk) : undefined,

    buildEnd() {
      const hasPages = host === 'plain' ? buildsPages(this) : host !== 'vitepress';
      if (vite.command === 'build' && hasPages) noteMarkdown(vite.root, this.getModuleIds());
    },

    generateBundle: {
      order: 'post',
      async handler(_output, bundle) {
        if (buildsPages(this))
          await keepingFailure(() => plain.generate(bundle, (file) => this.emitFile(file)));
      },
    },

    writeBundle: {
      order: 'post',
      sequential: true,
      async handler({ dir = vite.build.outDir }, bundle) {
        if (!buildsPages(this)) return;
        await keepingFailure(() => plain.tagPages(path.resolve(vite.root, dir), bundle));
        // A watcher reports a build as done before it closes it.
        if (this.meta.watchMode && !mayRunAtClose(inputPlugins)) await plain.finish();
      },
    },

    // After the other plugins that write robots.txt, a sitemap or pages of their own.
    closeBundle: {
      order: 'post',
      sequential: true,
      handler() {
        // A script may go on after a build that has failed.
        if (vite.command === 'build' && vite.build.write && buildsPages(this) && !plain.hasOutput)
          cleanUp(output());
        if (!this.meta.watchMode) return failure ? Promise.reject(failure) : plain.finish();
        // A watcher would not catch an error from here.
        return plain.finish().catch((error: Error) => vite.logger.error(`[crawlmark] ${error.message}`));
      },
    },
  };

  function transformHtml(html: string, { filename }: { filename: string }): string | Promise<string> {
    if (vite.command === 'build') return plain.readEntry(html, filename);
    return import('./dev.js').then(({ markDevPage }) => markDevPage(config, vite, html, filename));
  }

  return plugin;
}
