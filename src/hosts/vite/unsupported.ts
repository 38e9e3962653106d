import type { ResolvedConfig } from 'vite';
import { CrawlmarkError, diagnose } from '../../diagnostics/diagnostic.js';

/** They write their pages where no Vite hook sees them, or have consumed the frontmatter before Vite runs. */
const BY_PLUGIN_NAME: [host: string, name: RegExp][] = [
  ['React Router', /^react-router(:|$)/],
  ['Remix', /^remix$/],
  ['Vike', /^vike:/],
  ['Nuxt', /^nuxt:/],
  ['TanStack Start', /^tanstack-(react-|solid-)?start/],
  ['Qwik City', /^vite-plugin-qwik-(city|router)$/],
];

const USE_APPLY =
  'Remove the plugin, and after the build run: crawlmark apply <built folder> --site URL --config FILE.\n' +
  "That command can't see your frontmatter, so give the flags as pages rules in FILE.";

export function unsupported(host: string, instead = USE_APPLY): CrawlmarkError {
  return new CrawlmarkError([diagnose('host-unsupported', {}, host, instead)]);
}

export function refuseAstro({ plugins }: ResolvedConfig): void {
  if (!plugins.some(({ name }) => name.startsWith('astro:'))) return;
  const instead =
    "Use the Astro integration: import crawlmark from 'crawlmark', and list crawlmark() under integrations.";
  throw unsupported('Astro', instead);
}

/** Half a result would expose flagged pages in silence, so an unsupported host gets none. */
export function refuseUnsupportedHost({ plugins, root }: ResolvedConfig): void {
  const [host] = BY_PLUGIN_NAME.find(([, pattern]) => plugins.some(({ name }) => pattern.test(name))) ?? [];
  if (host) throw unsupported(host);
  if (process.env.ELEVENTY_ROOT || root.includes('.11ty-vite')) throw unsupported('Eleventy');
}
