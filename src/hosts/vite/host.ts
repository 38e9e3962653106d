import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import type { Code } from '../../diagnostics/diagnostic.js';
import type { Config } from '../../flags/config.js';
import type { Built } from '../../model/built.js';
import type { UrlStyle } from '../../model/urls.js';
import { type Result, run, tagEarly } from '../../pipeline.js';
import { cleanUpIfUnfinished, finished } from '../failed-build.js';
import { named, report } from '../log.js';
import type { Context } from './generator.js';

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
): Promise<Result> {
  const tagged = ownHook ? tagEarly(config, built) : built;
  await ownHook?.();
  const result = await run(config, tagged);
  reportTo(host, result);
  finished(built.dir ?? '');
  return result;
}

/** For remarks that a host knows to be untrue of its sites. */
export const ignoring = (config: Config, ...codes: Code[]): Config => ({
  ...config,
  options: { ...config.options, ignore: [...config.options.ignore, ...codes] },
});

export const outputOf = ({ root, build, publicDir }: ResolvedConfig) => ({
  dir: path.resolve(root, build.outDir),
  publicDir,
});

/** For a generator whose client build copies the public folder long before its pages are done. */
export function guardClientOutput(vite: ResolvedConfig): void {
  if (vite.build.write && !vite.build.ssr) cleanUpIfUnfinished(outputOf(vite));
}

export const hasPlugin = ({ plugins }: ResolvedConfig, pattern: RegExp): boolean =>
  plugins.some(({ name }) => pattern.test(name));

export function reportTo({ logger }: Pick<ResolvedConfig, 'logger'>, result: Result): void {
  report(result, named(logger));
}

/** Vite's config may be loaded several times in one build, and its objects must be wrapped only once. */
export function isFirstVisit(object: object): boolean {
  const mark = Symbol.for('crawlmark wrapped');
  return !(mark in object) && Reflect.defineProperty(object, mark, { value: true });
}

export const isServerBuild = ({ environment }: Context, vite: ResolvedConfig): boolean =>
  environment ? environment.config.consumer === 'server' : !!vite.build.ssr;
