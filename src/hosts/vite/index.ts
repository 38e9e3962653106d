import type { Plugin, ResolvedConfig } from 'vite';
import { fromRoot } from '../../files/paths.js';
import { configure } from '../../flags/config.js';
import type { CrawlmarkOptions } from '../../options/schema.js';
import { LISTS_ALIAS, listsHooks, shareListRules } from '../lists-module.js';
import { isMarkdown, MARKDOWN_FILE } from '../source-files.js';
import { readEntry } from './entry.js';
import type { Generator, SsgOptions } from './generator.js';
import { findGenerator, withSsgHooks } from './generators.js';
import { refuseAstro, refuseUnsupportedHost } from './unsupported.js';

export type { Diagnostic } from '../../diagnostics/diagnostic.js';
export type { PageFlags, SitemapEntry } from '../../options/page-types.js';
export type { CrawlmarkOptions };

const SEARCH_INDEX = /^\/@localSearchIndex./;

/**
 * Writes robots.txt, the sitemap and each page's robots tag: in plain Vite, VitePress, vite-ssg, SvelteKit and
 * React Router.
 */
export default function crawlmark(options?: CrawlmarkOptions): Plugin {
  const config = configure(options);
  shareListRules(config);
  let vite: ResolvedConfig;
  let generator: Generator;

  /** The generator in a build. A dev server calls some of the same hooks. */
  let building: Generator = {};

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
        withSsg.ssgOptions = withSsgHooks(config, () => vite, withSsg.ssgOptions);
        return { resolve: LISTS_ALIAS };
      },
    },

    async configResolved(resolved) {
      vite = resolved;
      refuseAstro(vite);
      generator = await findGenerator(config, vite);
      building = vite.command === 'build' ? generator : {};
    },

    // SvelteKit would serve its static files first.
    configureServer: {
      order: 'pre',
      async handler({ middlewares }) {
        middlewares.use(
          generator.sourcePages
            ? (await import('./dev-generator.js')).generatorMiddleware(config, vite, generator)
            : (await import('./dev.js')).plainMiddleware(config, vite),
        );
      },
    },

    configurePreviewServer: {
      order: 'pre',
      async handler({ middlewares }) {
        const { previews } = generator;
        if (previews)
          middlewares.use(
            (await import('./preview.js')).previewMiddleware(config, vite, previews === 'output'),
          );
      },
    },

    options: (input) => building.options?.(input),

    // Not earlier: tools that only generate types resolve a build's config too.
    buildStart(input) {
      if (vite.command === 'build') refuseUnsupportedHost(vite);
      building.buildStart?.(this, input);
    },

    transform: {
      order: 'post',
      // Vite knows filters from 6.3 on, so the handler tests the id too.
      filter: { id: [MARKDOWN_FILE, SEARCH_INDEX] },
      handler(source, id, extra) {
        if (SEARCH_INDEX.test(id)) building.noteSearchIndex?.(id, source);
        if (!extra?.ssr || !isMarkdown(id) || id.includes('?')) return undefined;
        const file = fromRoot(vite.root, id);
        const code = building.markComponent?.({ code: source, id, file, parse: () => this.parse(source) });
        return code === undefined ? undefined : { code, map: null };
      },
    },

    buildEnd() {
      building.buildEnd?.(this);
    },

    renderChunk: {
      // Only a search index is of interest, and a site may have thousands of chunks.
      filter: { code: 'documentCount' },
      handler: (_code, chunk) => building.renderChunk?.(chunk),
    },

    generateBundle: {
      order: 'post',
      handler(_output, bundle) {
        return building.generateBundle?.(this, bundle);
      },
    },

    writeBundle: {
      order: 'post',
      sequential: true,
      handler(output, bundle) {
        return building.writeBundle?.(this, output, bundle);
      },
    },

    // After the other plugins that write robots.txt, a sitemap or pages of their own.
    closeBundle: {
      order: 'post',
      sequential: true,
      handler() {
        return building.closeBundle?.(this);
      },
    },

    buildApp: { order: 'post', handler: async () => building.buildApp?.() },
  };

  function transformHtml(html: string, { filename }: { filename: string }): string | Promise<string> {
    if (vite.command === 'build')
      return building.readEntry?.(html, filename) ?? readEntry(vite.root, filename, html, config.reader).html;
    // For a generator, the file is the shell of every page.
    if (generator.sourcePages) return html;
    return import('./dev.js').then(({ markDevPage }) => markDevPage(config, vite, html, filename));
  }

  return plugin;
}
