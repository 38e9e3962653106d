// Tells the generators apart, and loads only the one that is the host.
import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import { readIfThere } from '../../files/access.js';
import type { Config } from '../../flags/config.js';
import type { Generator, SsgHooks, SsgOptions } from './generator.js';
import { hasPlugin } from './host.js';

type Join = (config: Config, vite: ResolvedConfig) => Generator | Promise<Generator>;

const GENERATORS: [isHost: (vite: ResolvedConfig) => boolean, load: () => Promise<Join>][] = [
  [(vite) => 'vitepress' in vite, async () => (await import('./vitepress/index.js')).vitePress],
  [
    (vite) => hasPlugin(vite, /^vite-plugin-sveltekit/),
    async () => (await import('./sveltekit/index.js')).svelteKit,
  ],
  [
    (vite) => hasPlugin(vite, /^react-router$/),
    async () => (await import('./react-router/index.js')).reactRouter,
  ],
  [isViteSsg, async () => (await import('./vite-ssg.js')).viteSsg],
];

export async function findGenerator(config: Config, vite: ResolvedConfig): Promise<Generator> {
  const [, load] = GENERATORS.find(([isHost]) => isHost(vite)) ?? [];
  const join = load ? await load() : (await import('./plain.js')).plain;
  return join(config, vite);
}

function isViteSsg({ command, root, build }: ResolvedConfig): boolean {
  // Its dev server is Vite's own, so only the project's manifest tells.
  if (command === 'serve')
    return /"vite-ssg"\s*:/.test(readIfThere(path.join(root, 'package.json'), 'utf8') ?? '');
  // Its client build looks like any app's, but for the input and the manifest that it asks for.
  const input = build.rollupOptions?.input as Record<string, string> | undefined;
  return build.ssr
    ? process.env.VITE_SSG === 'true'
    : !!build.ssrManifest && !!input?.app?.endsWith('index.html');
}

/** A script may pass one config object to several builds, and our hooks must wrap only the user's. */
const originals = new WeakMap<SsgOptions, SsgOptions>();

/** The options with our hooks, which load their code when vite-ssg calls them. Any other host ignores them. */
export function withSsgHooks(
  config: Config,
  resolved: () => ResolvedConfig,
  given: SsgOptions = {},
): SsgOptions {
  const theirs = originals.get(given) ?? given;
  let hooks: Promise<SsgHooks> | undefined;
  const load = () =>
    (hooks ??= import('./vite-ssg.js').then(({ ssgHooks }) => ssgHooks(config, resolved, theirs)));
  const ours: SsgOptions = {
    ...theirs,
    onBeforePageRender: async (...all) => (await load()).onBeforePageRender(...all),
    onFinished: async () => (await load()).onFinished(),
  };
  originals.set(ours, theirs);
  return ours;
}
