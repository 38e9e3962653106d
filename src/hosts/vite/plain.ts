import path from 'node:path';
import type { ResolvedConfig, Rollup } from 'vite';
import type { Config } from '../../flags/config.js';
import { cleanUp, cleanUpIfUnfinished } from '../failed-build.js';
import type { Context, Generator } from './generator.js';
import { isServerBuild, outputOf } from './host.js';
import { noteMarkdown } from './markdown.js';
import { PlainBuild } from './plain-build.js';

/** Vite with no generator. */
export function plain(config: Config, vite: ResolvedConfig): Generator {
  const build = new PlainBuild(config, vite);
  let inputPlugins: readonly Rollup.Plugin[] | undefined;

  let failure: unknown;
  /** Vite 8 buries an error under its bundler's stack, unless it is thrown as the build closes. So it is thrown again there. */
  const keepingFailure = (action: () => unknown) =>
    Promise.try(action).catch((error) => {
      failure = error;
      throw error;
    });

  /** Libraries and servers have no pages of their own. */
  const buildsPages = (context: Context) => !vite.build.lib && !isServerBuild(context, vite);

  return {
    previews: 'output',
    readEntry: (html, filename) => build.readEntry(html, filename),

    options(input) {
      const plugins = [input.plugins].flat();
      if (!hasLaterPlugin(plugins)) return undefined;
      const closeBundle = { order: 'post', sequential: true, handler: () => build.reconsider() } as const;
      return { ...input, plugins: [...plugins, { name: 'crawlmark:last', closeBundle }] };
    },

    buildStart(context, input) {
      failure = undefined;
      inputPlugins = input.plugins;
      if (vite.build.write && !vite.build.ssr && buildsPages(context)) cleanUpIfUnfinished(outputOf(vite));
    },

    buildEnd(context) {
      if (buildsPages(context)) noteMarkdown(vite.root, context.getModuleIds());
    },

    async generateBundle(context, bundle) {
      if (buildsPages(context))
        await keepingFailure(() => build.generate(bundle, (file) => context.emitFile(file)));
    },

    async writeBundle(context, { dir = vite.build.outDir }, bundle) {
      if (!buildsPages(context)) return;
      await keepingFailure(() => build.tagPages(path.resolve(vite.root, dir), bundle));
      // A watcher reports a build as done before it closes it.
      if (context.meta.watchMode && !mayRunAtClose(inputPlugins)) await build.finish();
    },

    closeBundle(context) {
      // A script may go on after a build that has failed.
      if (vite.build.write && buildsPages(context) && !build.hasOutput) cleanUp(outputOf(vite));
      if (!context.meta.watchMode) return failure ? Promise.reject(failure) : build.finish();
      // A watcher would not catch an error from here.
      return build.finish().catch((error: Error) => vite.logger.error(`[crawlmark] ${error.message}`));
    },
  };
}

/** Whether one of these plugins may change the output as the build closes. A bundler that names none may have any. */
const mayRunAtClose = (plugins: readonly Rollup.Plugin[] | undefined): boolean =>
  plugins?.some(({ name, closeBundle }) => closeBundle && !/^(crawlmark|vite:terser$)/.test(name)) ?? true;

/** Whether a plugin runs after us as the build closes. */
function hasLaterPlugin(plugins: readonly unknown[]): boolean {
  const named = plugins as readonly (Rollup.Plugin | undefined)[];
  const later = named.slice(named.findLastIndex((plugin) => plugin?.name === 'crawlmark') + 1);
  return later.some(
    (plugin) => typeof plugin?.closeBundle === 'object' && plugin.closeBundle.order === 'post',
  );
}
