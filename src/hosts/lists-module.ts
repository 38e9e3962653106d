// Gives `isListed` the site's rules. A bundle must carry them, since it may run where no config is loaded.
import type { Plugin } from 'vite';
import type { Config } from '../flags/config.js';
import type { ListRules } from '../runtime/list-filter.js';
import { sharedFilter } from '../runtime/shared-filter.js';
import { runtimeFile } from './runtime-file.js';

export const LISTS_ID = '\0crawlmark-lists';

/** Vite leaves a package's name to Node on the server, unless it has an alias. */
export const LISTS_ALIAS = { alias: [{ find: /^crawlmark\/lists$/, replacement: LISTS_ID.slice(1) }] };

/** For the site's code that Node runs as it is, such as a data loader. */
export function shareListRules({ policy: { table, aliases } }: Config): void {
  sharedFilter.rules = { table, aliases };
}

/** The code that stands for `crawlmark/lists` in a bundle. */
export const listsModule = (rules: ListRules): string =>
  `import { listFilter } from ${JSON.stringify(runtimeFile('list-filter'))};
export const isListed = listFilter(${JSON.stringify(rules)});`;

/** `forServer` tells what no browser may learn. */
export function listsHooks(
  { policy: { table, aliases } }: Config,
  forServer?: () => ListRules['astro'],
): Pick<Plugin, 'resolveId' | 'load'> {
  return {
    resolveId: {
      filter: { id: /^crawlmark-lists$/ },
      handler: (id) => (`\0${id}` === LISTS_ID ? LISTS_ID : undefined),
    },
    load: {
      filter: { id: /crawlmark-lists$/ },
      handler(id, options) {
        if (id !== LISTS_ID) return undefined;
        return listsModule({ table, aliases, astro: options?.ssr ? forServer?.() : undefined });
      },
    },
  };
}
