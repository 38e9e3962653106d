// Docusaurus recompiles a plugin, and all that it imports, to CommonJS, and anew for each locale. So this file imports
// nothing, and has Node load the rest: once, and as it is.
import type { CrawlmarkOptions } from '../../options/schema.js';
import type { createPlugin } from './plugin.js';

export type { Diagnostic } from '../../diagnostics/diagnostic.js';
export type { PageFlags, SitemapEntry } from '../../options/page-types.js';
export type { CrawlmarkOptions };

/** Writes robots.txt and each page's robots tag, and prunes the sitemap and feeds: `plugins: [['crawlmark/docusaurus', options]]`. */
export default function crawlmark(context: object, options?: unknown): { name: string } {
  const load = process.getBuiltinModule('node:module').createRequire(import.meta.url);
  const create: typeof createPlugin = load('./docusaurus-plugin.js').createPlugin;
  return create(context as Parameters<typeof createPlugin>[0], options);
}
