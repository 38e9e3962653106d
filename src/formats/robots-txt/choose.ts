import { groupWhereKeyed } from '../../common/maps.js';
import { runsOf } from '../../common/sorted.js';
import { compilePattern, isAnchored, literalPrefix } from './match.js';
import { commonFolder, type OpenAddresses } from './open-addresses.js';
import type { Rule } from './parse.js';

export interface PageRule extends Rule {
  /** The flags that the rule stands for. */
  flag: string;
}

export interface Target {
  flag: string;
  /** Where the page is served, with its file's address last. */
  addresses: string[];
}

/** One address that still needs a rule. */
interface Need {
  address: string;
  flag: string;
  /** The length of the site's own longest Allow for it. Our rule must be longer to win. */
  rival: number;
  isMet: boolean;
}

/** So many pages of one shape are folded into a `*` pattern. Fewer stay plain, for crawlers that know only prefixes. */
const FOLD_FROM = 100;
/** Each try costs a pass over part of the site. */
const FOLD_TRIES = 50;

/** The plainest Disallow rules that block every target, with any query string, and nothing that is open. */
export function chooseRules(
  targets: readonly Target[],
  open: OpenAddresses,
  allowLength: (address: string) => number,
): PageRule[] {
  const rules: PageRule[] = [];
  const needsOf = ({ flag, addresses }: Target): Need[] =>
    addresses.map((address) => ({ address, flag, rival: allowLength(address), isMet: false }));
  /** Writes the rule if it serves any need, and gives back the needs it leaves. */
  const cover = (pattern: string, needs: Need[]): Need[] => {
    const matches = compilePattern(pattern);
    const flags = new Set<string>();
    for (const need of needs) {
      need.isMet = pattern.length > need.rival && matches(need.address);
      if (need.isMet) flags.add(need.flag);
    }
    if (flags.size > 0) rules.push({ allow: false, pattern, flag: [...flags].sort().join(', ') });
    return needs.filter(({ isMet }) => !isMet);
  };

  const fileAddress = ({ addresses }: Target) => addresses.at(-1) ?? '';
  const sorted = targets.toSorted((a, b) => (fileAddress(a) < fileAddress(b) ? -1 : 1));
  let needs: Need[] = [];
  for (const [folder, run] of runsOf(sorted, (target) => open.topClosedFolder(fileAddress(target)))) {
    const ofRun = run.flatMap(needsOf);
    for (const need of folder && run.length > 1 ? cover(commonFolder(run.map(fileAddress)), ofRun) : ofRun)
      needs.push(need);
  }
  needs.sort((a, b) => (a.address < b.address ? -1 : 1));

  for (const [pattern, alike] of foldingPatterns(needs)) {
    if (alike.filter(({ isMet }) => !isMet).length < FOLD_FROM) continue;
    if (!open.reachesRoute(literalPrefix(pattern)) && open.matching(pattern).next().done)
      needs = cover(pattern, needs);
  }

  let lastPrefix = '';
  for (const { address, flag, rival } of needs) {
    if (lastPrefix && address.startsWith(lastPrefix) && lastPrefix.length > rival) continue;
    // A file name that ends in `$` can't be a prefix: the `$` would be read as an anchor.
    const isExactPrefix = !open.anyStartsWith(address) && !isAnchored(address);
    if (isExactPrefix) lastPrefix = address;
    for (const pattern of isExactPrefix ? [address] : [`${address}$`, `${address}?`]) {
      rules.push({ allow: false, pattern, flag });
    }
  }
  return rules;
}

/** Patterns of a folder, a `*` and a last word, with the needs that fit each. The most useful come first. */
function foldingPatterns(needs: readonly Need[]): [string, Need[]][] {
  if (needs.length < FOLD_FROM) return [];
  const byEnding = groupWhereKeyed(needs, ({ address }) =>
    address.endsWith('/index.html') ? undefined : /[-_./][^-_./$]+(\/|\.html)?$/.exec(address)?.[0],
  );
  return [...byEnding]
    .flatMap(([ending, alike]) => patternsFrom('/', ending, alike))
    .sort(
      ([left, a], [right, b]) =>
        b.length - a.length || depth(right) - depth(left) || left.length - right.length,
    )
    .slice(0, FOLD_TRIES);
}

/** Goes down only into folders that hold enough of the needs. */
function patternsFrom(folder: string, ending: string, alike: Need[]): [string, Need[]][] {
  if (alike.length < FOLD_FROM) return [];
  const subfolderOf = ({ address }: Need) => {
    const slash = address.indexOf('/', folder.length);
    return slash >= 0 && slash < address.length - ending.length ? address.slice(0, slash + 1) : undefined;
  };
  const patterns: [string, Need[]][] = [[`${folder}*${ending}`, alike]];
  for (const [below, some] of runsOf(alike.filter(subfolderOf), subfolderOf))
    if (below) patterns.push(...patternsFrom(below, ending, some));
  return patterns;
}

const depth = (pattern: string) => pattern.indexOf('*');

/** More exceptions than this are no longer plain. */
const MOST_EXCEPTIONS = 20;

/**
 * Rules for an on-demand route, whose pages we can't count. `pattern` is its path with `*` for each parameter.
 * Undefined if no exact rules exist.
 */
export function chooseRouteRules(pattern: string, flag: string, open: OpenAddresses): PageRule[] | undefined {
  const disallow = pattern.replace(/\*\/?$/, '');
  // A route further up, such as a catch-all, is outranked by this one.
  if (open.hasRouteBelow(literalPrefix(disallow))) return undefined;
  const exceptions = [...new Set(open.matching(disallow))];
  if (exceptions.length > MOST_EXCEPTIONS || exceptions.some(({ length }) => length + 1 < disallow.length))
    return undefined;
  const allows = exceptions.flatMap((address) => [`${address}$`, `${address}?`]);
  return [
    { allow: false, pattern: disallow, flag },
    ...allows.map((allow) => ({ allow: true, pattern: allow, flag })),
  ];
}
