// SvelteKit's settings, and the way to its adapter. All that leans on its internals is here.
import { existsSync } from 'node:fs';
import { findPackageJSON, registerHooks } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ResolvedConfig } from 'vite';
import { changeIn } from '../../../diagnostics/host-changed.js';
import { failAtExit } from '../../failed-build.js';
import { isFirstVisit } from '../host.js';

export interface Builder {
  routes: { id: string; pattern: RegExp; prerender: boolean | 'auto' }[];
  prerendered: {
    pages: Map<string, { file: string }>;
    assets: Map<string, { type: string }>;
    paths: string[];
  };
  writeClient(dir: string): string[];
  writePrerendered(dir: string): string[];
  generateFallback(file: string): unknown;
}

export interface Adapter {
  name: string;
  adapt(builder: Builder): unknown;
}

interface Settings {
  adapter?: Adapter;
  outDir?: string;
  paths?: { base?: string; origin?: string };
  prerender?: { origin?: string };
  files?: { routes?: string; assets?: string; hooks?: { server?: string } };
}

export interface Kit {
  adapter?: Adapter;
  site?: string;
  /** Empty, or with a slash at its start alone. */
  base: string;
  routesDir: string;
  publicDir: string;
  /** Without its extension. */
  serverHooks: string;
  /** Where SvelteKit leaves its build for the adapter. */
  outputDir: string;
  /** Has SvelteKit call `adapt` in place of the adapter. */
  intercept(adapt: (builder: Builder, adapter: Adapter) => Promise<void>): void;
}

export const hostChanged = changeIn('SvelteKit');

/** Undefined if this SvelteKit keeps its settings where we don't look. */
export async function findKit({ root, plugins }: ResolvedConfig): Promise<Kit | undefined> {
  const options = plugins.find(({ name }) => name === 'vite-plugin-sveltekit-setup')?.api?.options;
  const shared: Settings | undefined = options?.paths ? options : options?.kit;
  // Before 2.62 the plugin doesn't share its settings, and they can stand only in this file.
  const file = ['js', 'ts'].map((ending) => path.resolve(`svelte.config.${ending}`)).find(existsSync);
  const settings: Settings | undefined =
    shared ?? (file && (await import(pathToFileURL(file).href)).default?.kit);
  if (!settings) return undefined;

  const { adapter, outDir = '.svelte-kit', paths, prerender, files } = settings;
  return {
    adapter,
    site: [paths?.origin, prerender?.origin].find((url) => url && !url.includes('sveltekit-prerender')),
    base: paths?.base ?? '',
    routesDir: path.resolve(root, files?.routes ?? 'src/routes'),
    publicDir: path.resolve(root, files?.assets ?? 'static'),
    serverHooks: path.resolve(root, files?.hooks?.server ?? 'src/hooks.server'),
    outputDir: path.resolve(root, outDir, 'output'),
    intercept(adapt) {
      const wrap = (theirs: Adapter) => {
        if (!isFirstVisit(theirs)) return;
        const original = theirs.adapt.bind(theirs);
        theirs.adapt = async (builder) => adapt(builder, { name: await realName(theirs), adapt: original });
      };
      if (!shared) onAdapter(wrap);
      else if (adapter) wrap(adapter);
    },
  };
}

/** Older releases of adapter-auto keep their own name, whichever adapter they have picked. So we ask their list. */
async function realName({ name }: Adapter): Promise<string> {
  if (name !== '@sveltejs/adapter-auto') return name;
  try {
    const manifest = findPackageJSON(name, pathToFileURL('package.json'));
    const { adapters } = await import(new URL('adapters.js', pathToFileURL(manifest ?? '')).href);
    return adapters.find(({ test }: { test(): boolean }) => test())?.module ?? name;
  } catch {
    // What works for an unknown adapter works for this one.
    return name;
  }
}

const HANDOVER = 'crawlmark adapter';
let stopWaiting: (() => void) | undefined;

/**
 * Before 2.62 SvelteKit runs a copy of the config file of its own, and hands that adapter only to the module that
 * calls it. It imports that module when the pages are done, and for that one import we stand in between.
 */
function onAdapter(use: (adapter: Adapter) => void): void {
  const key = Symbol.for(HANDOVER);
  stopWaiting?.();
  const disarm = failAtExit(hostChanged('it ran its adapter out of our sight'));
  const hooks = registerHooks({
    resolve(specifier, context, next) {
      const found = next(specifier, context);
      if (specifier !== '../../core/adapt/index.js') return found;
      const code = `import { adapt as theirs } from ${JSON.stringify(found.url)};
export const adapt = (config, ...rest) => (globalThis[Symbol.for('${HANDOVER}')](config.kit.adapter), theirs(config, ...rest));`;
      return { url: `data:text/javascript,${encodeURIComponent(code)}`, format: 'module' };
    },
  });
  stopWaiting = () => {
    stopWaiting = undefined;
    disarm();
    hooks.deregister();
    Reflect.deleteProperty(globalThis, key);
  };
  Reflect.set(globalThis, key, (adapter: Adapter) => {
    stopWaiting?.();
    use(adapter);
  });
}
