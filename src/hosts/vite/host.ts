import { existsSync } from 'node:fs';
import path from 'node:path';
import type { ResolvedConfig, Rollup } from 'vite';
import { CrawlmarkError } from '../../diagnostics/diagnostic.js';
import type { Folder } from '../../output/folder.js';
import type { Site } from '../../output/site.js';
import { type UrlSettings, Urls } from '../../pages/urls.js';
import type { Config, Result } from '../../pipeline.js';
import { report } from '../report.js';
import { fromRoot } from '../source-files.js';

/** What every Vite host's site has. `defaults` are the host's own settings, which our options outrank. */
export function baseSite<Files extends Folder>(
  { options }: Config,
  vite: Pick<ResolvedConfig, 'root' | 'publicDir'>,
  folder: Files,
  defaults: UrlSettings,
): Site & { folder: Files } {
  // A relative base, or a CDN's, says nothing of where the pages are.
  const base = /^\/(?!\/)/.test(defaults.base ?? '') ? defaults.base : undefined;
  return {
    folder,
    root: vite.root,
    locales: [],
    urls: new Urls({
      ...defaults,
      base,
      site: options.site ?? defaults.site,
      cleanUrls: options.cleanUrls ?? defaults.cleanUrls,
    }),
    sourceOf(file) {
      const inPublic = vite.publicDir && path.join(vite.publicDir, file);
      return inPublic && existsSync(inPublic) ? fromRoot(vite.root, inPublic) : file;
    },
  };
}

export function reportTo({ logger }: Pick<ResolvedConfig, 'logger'>, result: Result): void {
  report(result, {
    info: (message) => logger.info(`[crawlmark] ${message}`),
    warn: (message) => logger.warn(`[crawlmark] ${message}`),
  });
}

/** These have hooks at the end of a build, but open none of its files. */
const HARMLESS_PLUGINS = new Set(['crawlmark', 'vite:reporter', 'vite:terser']);

/** Whether one of these plugins runs once the files are written. A bundler that names none may have any. */
export const mayUseOutput = (plugins: readonly Rollup.Plugin[] | undefined): boolean =>
  plugins?.some(
    ({ name, writeBundle, closeBundle }) => (writeBundle || closeBundle) && !HARMLESS_PLUGINS.has(name),
  ) ?? true;

/** Vite's config may be loaded several times in one build, and its objects must be wrapped only once. */
export function isFirstVisit(object: object): boolean {
  const mark = Symbol.for('crawlmark wrapped');
  return !(mark in object) && Reflect.defineProperty(object, mark, { value: true });
}

/**
 * Vite 8's bundler wraps a plugin's error in its own, whose stack would bury a message about the user's files.
 * The wrapper is made a moment after we throw, so for that moment errors get no stack.
 */
export async function withoutBundlerStack(context: { meta: object }, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    const { stackTraceLimit } = Error;
    if (error instanceof CrawlmarkError && 'rolldownVersion' in context.meta && stackTraceLimit > 0) {
      Error.stackTraceLimit = 0;
      setTimeout(() => Object.assign(Error, { stackTraceLimit }), 200);
    }
    throw error;
  }
}
