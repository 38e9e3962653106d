import type { ListRules } from './list-filter.js';

const globals = globalThis as Record<symbol, { rules?: ListRules } | undefined>;
const SHARED = Symbol.for('crawlmark lists');
globals[SHARED] ??= {};

/** The rules of the plugin that was set up last. A config file and a data loader each have a copy of this module. */
export const sharedFilter = globals[SHARED];
