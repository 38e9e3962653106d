// The first of the two decisions. It needs no HTML, so it also runs for each request.
import { mergeDirectives, saysNoindex } from '../flags/directives.js';
import type { Policy } from '../flags/policy.js';
import { activeFlags, type FlagSource } from '../flags/source.js';
import { LIST_NAMES, type ListName } from '../flags/table.js';

/** One flag on one page: where it stands, and what it asks for. */
export interface Origin {
  flag: string;
  file: string;
  line?: number;
  isGlob?: boolean;
  robots: readonly string[];
  disallows: boolean;
  unlists: boolean;
  leaves: readonly ListName[];
}

/** What a page's flags ask for, all added up. */
export interface Intent {
  origins: readonly Origin[];
  /** Rules for the robots tag. With none, the page is left as it is. */
  robots: readonly string[];
  isStaging?: boolean;
}

export const STAGING_RULES = ['noindex', 'nofollow'];
const UNFLAGGED: Intent = { origins: [], robots: [] };

type Rules = Pick<Policy, 'table' | 'staging'>;

/** By the one source that makes it. All the pages of a flagged route or glob share it. */
const shared = new WeakMap<FlagSource, [Rules, Intent]>();

/** The stricter rule wins. */
export function intentOf(all: readonly FlagSource[], rules: Rules): Intent {
  const sources = all.filter((source) => source.flags.disallow === false || activeFlags(source).length > 0);
  const [only, second] = sources;
  if (!only || second) return addUp(sources, rules);
  const [madeBy, known] = shared.get(only) ?? [];
  const intent = (madeBy === rules && known) || addUp(sources, rules);
  shared.set(only, [rules, intent]);
  return intent;
}

function addUp(sources: readonly FlagSource[], { table, staging }: Rules): Intent {
  if (sources.length === 0 && !staging) return UNFLAGGED;
  const isLifted = sources.some(({ flags }) => flags.disallow === false);
  const origins = sources.flatMap((source) =>
    activeFlags(source).map((flag): Origin => {
      const { file, lines, flags, isGlob } = source;
      const [value, row] = [flags[flag], table[flag]];
      const robots = Array.isArray(value) ? value : (row?.robots ?? []);
      const disallows = flag === 'disallow' || (!!row?.disallow && !isLifted);
      const hides = disallows || saysNoindex(robots);
      const leaves = LIST_NAMES.filter((list) => !(row?.[list] ?? !(list === 'llms' && hides)));
      const unlists = flag === 'sitemap' || row?.sitemap === false || hides;
      return { flag, file, line: lines?.[flag], isGlob, robots, disallows, unlists, leaves };
    }),
  );
  if (origins.length === 0 && !staging) return UNFLAGGED;
  const asked = origins.flatMap(({ robots }) => robots);
  return {
    origins,
    robots: mergeDirectives(staging ? [...STAGING_RULES, ...asked] : asked),
    isStaging: staging || undefined,
  };
}

export const leaves = ({ origins }: Intent, list: ListName): boolean =>
  origins.some((origin) => origin.leaves.includes(list));

/** The flag that asks for a Disallow. */
export const disallowOrigin = ({ origins }: Intent): Origin | undefined =>
  origins.find(({ disallows }) => disallows);
