// Feeds and llms files that a server renders for each request. No build can cut them.
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import type { Policy } from '../flags/policy.js';
import type { FlagSource } from '../flags/source.js';
import type { OnDemandRoute } from '../model/built.js';
import { intentOf, leaves } from '../model/intent.js';
import { readSourceText } from './source-files.js';

export const LIST_NAME = /\b(rss|atom|feed|llms)\b/;

/** Those that don't filter their entries, on a site where some leave feeds. */
export function unfilteredLists(
  root: string,
  routes: readonly OnDemandRoute[],
  sources: readonly FlagSource[],
  policy: Policy,
): Diagnostic[] {
  const lists = routes.filter(({ isPage, pattern }) => !isPage && LIST_NAME.test(pattern));
  if (lists.length === 0 || !sources.some((source) => leaves(intentOf([source], policy), 'feeds'))) return [];
  return lists
    .filter(({ file }) => !readSourceText(root, file)?.includes('isListed'))
    .map(({ file }) => diagnose('list-on-demand', { file }));
}
