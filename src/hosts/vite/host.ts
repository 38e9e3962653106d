import path from 'node:path';
import type { ResolvedConfig, Rollup } from 'vite';
import type { Config } from '../../flags/config.js';
import type { Built } from '../../model/built.js';
import type { UrlStyle } from '../../model/urls.js';
import { type Result, run, tagEarly } from '../../pipeline.js';
import { finished } from '../failed-build.js';
import { report } from '../log.js';

/** What every Vite host hands over. */
export function viteBuilt(
  { root, publicDir, configFile }: Pick<ResolvedConfig, 'root' | 'publicDir'> & { configFile?: string },
  urls: UrlStyle,
): Built {
  // A relative base, or a CDN's, says nothing of where the pages are.
  const base = /^\/(?!\/)/.test(urls.base ?? '') ? urls.base : undefined;
  // `root` may be a folder of sources inside the project.
  const projectDir = configFile ? path.dirname(configFile) : root;
  return { kind: 'build', root, projectDir, publicDir: publicDir || undefined, urls: { ...urls, base } };
}

/** Does the whole job, and logs it. The site's own last hook meets tagged pages, and what it writes is seen. */
export async function runFor(
  host: Pick<ResolvedConfig, 'logger'>,
  config: Config,
  built: Built,
  ownHook?: () => unknown,
): Promise<void> {
  const tagged = ownHook ? tagEarly(config, built) : built;
  await ownHook?.();
  reportTo(host, await run(config, tagged));
  finished(built.dir ?? '');
}

export function reportTo({ logger }: Pick<ResolvedConfig, 'logger'>, result: Result): void {
  report(result, {
    info: (message) => logger.info(`[crawlmark] ${message}`),
    warn: (message) => logger.warn(`[crawlmark] ${message}`),
  });
}

/** Whether one of these plugins may change the output as the build closes. A bundler that names none may have any. */
export const mayRunAtClose = (plugins: readonly Rollup.Plugin[] | undefined): boolean =>
  plugins?.some(({ name, closeBundle }) => closeBundle && !/^(crawlmark|vite:terser$)/.test(name)) ?? true;

/** Whether a plugin runs after us as the build closes. */
export function hasLaterPlugin(plugins: readonly unknown[]): boolean {
  const named = plugins as readonly (Rollup.Plugin | undefined)[];
  const later = named.slice(named.findLastIndex((plugin) => plugin?.name === 'crawlmark') + 1);
  return later.some(
    (plugin) => typeof plugin?.closeBundle === 'object' && plugin.closeBundle.order === 'post',
  );
}

/** Vite's config may be loaded several times in one build, and its objects must be wrapped only once. */
export function isFirstVisit(object: object): boolean {
  const mark = Symbol.for('crawlmark wrapped');
  return !(mark in object) && Reflect.defineProperty(object, mark, { value: true });
}
