// `crawlmark/lists` as Node loads it. In code that Vite handles, `hosts/lists-module.ts` takes its place.
import { NAMED_FLAGS } from '../flags/table.js';
import { type ListRules, listFilter } from './list-filter.js';
import { sharedFilter } from './shared-filter.js';

const DEFAULTS: ListRules = { table: NAMED_FLAGS, aliases: [] };
let made: { rules: ListRules; filter(entry: object): boolean } | undefined;

/**
 * Whether a post belongs in the site's own lists and feeds: `posts.filter(isListed)`. It takes a collection's entry, a
 * Markdown module or plain frontmatter, and follows the `flags` and `aliases` options.
 */
export function isListed(entry: object): boolean {
  const { rules = DEFAULTS } = sharedFilter;
  if (made?.rules !== rules) made = { rules, filter: listFilter(rules) };
  return made.filter(entry);
}
