// React Router's settings, and the moment at which its pages are done. All that leans on its internals is here.
import type { ResolvedConfig } from 'vite';
import { changeIn } from '../../../diagnostics/host-changed.js';
import { isFirstVisit } from '../host.js';

export interface Settings {
  appDirectory: string;
  buildDirectory: string;
  basename: string;
  /** Where it is not `true`, no server renders pages. */
  ssr: boolean | string;
  routes: Record<
    string,
    { id: string; parentId?: string; path?: string; index?: boolean; caseSensitive?: boolean; file: string }
  >;
  future?: { unstable_previewServerPrerendering?: boolean };
  prerender?: unknown;
  buildEnd?: unknown;
}

interface PluginContext {
  reactRouterConfig?: Settings;
  buildManifest?: { serverBundles?: object } | null;
}

export const hostChanged = changeIn('React Router');

const contextOf = (vite: ResolvedConfig) =>
  (vite as { __reactRouterPluginContext?: PluginContext }).__reactRouterPluginContext;

export function settingsOf(vite: ResolvedConfig): Settings {
  const settings = contextOf(vite)?.reactRouterConfig;
  if (!settings?.routes || !settings.appDirectory || !settings.buildDirectory)
    throw hostChanged('its settings are not in the Vite config');
  return settings;
}

/** Version 7 prerenders as each of them is written. */
export const countServerBundles = (vite: ResolvedConfig): number =>
  Object.keys(contextOf(vite)?.buildManifest?.serverBundles ?? {}).length || 1;

/**
 * Version 8 prerenders in a hook that comes after ours, unless we are listed later. So we wrap the one that follows
 * it, which calls the site's `buildEnd`. False if there is no such hook.
 */
export function wrapBuildEnd(
  { plugins }: ResolvedConfig,
  wrapper: (theirs: () => unknown) => Promise<void>,
): boolean {
  const hook = plugins.find(({ name }) => name === 'react-router-build-end')?.buildApp;
  if (typeof hook !== 'object') return false;
  const { handler } = hook;
  if (isFirstVisit(hook))
    hook.handler = function (builder) {
      return wrapper(() => handler.call(this, builder));
    };
  return true;
}
