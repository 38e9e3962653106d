import type { ResolvedConfig } from 'vite';
import { CrawlmarkError, diagnose } from '../../diagnostics/diagnostic.js';
import { hasPlugin } from './host.js';

/** They write their pages where no Vite hook sees them, or have consumed the frontmatter before Vite runs. */
const BY_PLUGIN_NAME: [host: string, name: RegExp][] = [
  ["React Router's RSC mode", /^react-router\/rsc$/],
  ['Remix', /^remix$/],
  ['Vike', /^vike:/],
  ['Nuxt', /^nuxt:/],
  ['TanStack Start', /^tanstack-(react-|solid-)?start/],
  ['Qwik City', /^vite-plugin-qwik-(city|router)$/],
];

const USE_APPLY =
  'Remove the plugin, and after the build run: crawlmark apply <built folder> --site URL --source <Markdown folder>.\n' +
  'Flag a page that has no Markdown with a pages rule, in a file that --config names.';

const USE_ELEVENTY_PLUGIN =
  "Use the Eleventy plugin: import crawlmark from 'crawlmark/eleventy', and call eleventyConfig.addPlugin(crawlmark, options).";

export function unsupported(host: string, instead = USE_APPLY): CrawlmarkError {
  return new CrawlmarkError([diagnose('host-unsupported', {}, host, instead)]);
}

export function refuseAstro(vite: ResolvedConfig): void {
  if (!hasPlugin(vite, /^astro:/)) return;
  const instead =
    "Use the Astro integration: import crawlmark from 'crawlmark', and list crawlmark() under integrations.";
  throw unsupported('Astro', instead);
}

/** Half a result would expose flagged pages in silence, so an unsupported host gets none. */
export function refuseUnsupportedHost(vite: ResolvedConfig): void {
  const [host] = BY_PLUGIN_NAME.find(([, pattern]) => hasPlugin(vite, pattern)) ?? [];
  if (host) throw unsupported(host);
  if (process.env.ELEVENTY_ROOT || vite.root.includes('.11ty-vite'))
    throw unsupported('Eleventy', USE_ELEVENTY_PLUGIN);
}
