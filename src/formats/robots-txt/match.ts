import { normalizeEscapes, toByteString } from '../../common/bytes.js';
import { lowerBound } from '../../common/sorted.js';
import { agentToken, type Group, type RobotsFile, type Rule } from './parse.js';

/** States a preference about training. The `*` group never speaks for it. */
export const AI_TRAINING_TOKEN = '__usage_ai-training';

export const isAnchored = (pattern: string): boolean => pattern.endsWith('$');
export const matchesAll = (pattern: string): boolean => /^(\/|\/?\*+\$?)$/.test(pattern);

/** The part of a pattern that every matching path starts with. */
export function literalPrefix(pattern: string): string {
  const star = pattern.indexOf('*');
  return star >= 0 ? pattern.slice(0, star) : isAnchored(pattern) ? pattern.slice(0, -1) : pattern;
}

/** Takes each literal part at its first chance, which is never wrong for `*`, and so never backtracks. */
export function compilePattern(pattern: string): (path: string) => boolean {
  const anchored = isAnchored(pattern);
  const [first = '', ...parts] = (anchored ? pattern.slice(0, -1) : pattern).split('*');
  const last = anchored ? parts.pop() : '';
  return (path) => {
    if (!path.startsWith(first)) return false;
    if (last === undefined) return path === first;
    let at = first.length;
    for (const part of parts) {
      at = path.indexOf(part, at);
      if (at < 0) return false;
      at += part.length;
    }
    return path.length - last.length >= at && path.endsWith(last);
  };
}

/** The longest pattern wins, and Allow wins a tie. */
export const strength = ({ pattern, allow }: Rule): number => pattern.length * 2 + Number(allow);

interface Candidate {
  rule: Rule;
  strength: number;
  matches?: (path: string) => boolean;
}

interface Bucket {
  prefix: string;
  /** The strongest first. */
  candidates: Candidate[];
  /** The bucket of the longest prefix of this one's. */
  parent?: Bucket;
}

/** One crawler's rules, sorted by literal prefix so that a path meets only those it starts with. */
export class RuleSet {
  readonly rules: readonly Rule[];
  readonly #prefixes: string[];
  readonly #buckets: Bucket[] = [];

  constructor(rules: readonly Rule[]) {
    this.rules = rules;
    const byPrefix = Map.groupBy(
      rules.flatMap(withBareFolder).map((rule): Candidate => ({ rule, strength: strength(rule) })),
      ({ rule }) => literalPrefix(rule.pattern),
    );
    this.#prefixes = [...byPrefix.keys()].sort();
    for (const prefix of this.#prefixes) {
      const candidates = (byPrefix.get(prefix) ?? []).sort((a, b) => b.strength - a.strength);
      this.#buckets.push({ prefix, candidates, parent: longestPrefixOf(prefix, this.#buckets.at(-1)) });
    }
  }

  /** The rule that decides for this path and query. With none, it is allowed. */
  match(path: string): Rule | undefined {
    if (this.rules.length === 0) return undefined;
    const at = lowerBound(this.#prefixes, path);
    const nearest = this.#buckets[this.#prefixes[at] === path ? at : at - 1];
    let best: Candidate | undefined;
    for (let bucket = longestPrefixOf(path, nearest); bucket; bucket = bucket.parent) {
      for (const candidate of bucket.candidates) {
        if (best && candidate.strength <= best.strength) break;
        candidate.matches ??= compilePattern(candidate.rule.pattern);
        if (candidate.matches(path)) best = candidate;
      }
    }
    return best?.rule;
  }

  /** The Disallow that blocks this path, if one does. */
  blocker(path: string): Rule | undefined {
    const rule = this.match(path);
    return rule?.allow ? undefined : rule;
  }

  /** The Disallow that blocks every path, if no Allow makes an exception. */
  blockerOfAll(): Rule | undefined {
    return this.rules.some(({ allow }) => allow)
      ? undefined
      : this.rules.find(({ pattern }) => matchesAll(pattern));
  }
}

function longestPrefixOf(text: string, nearest: Bucket | undefined): Bucket | undefined {
  let bucket = nearest;
  while (bucket && !text.startsWith(bucket.prefix)) bucket = bucket.parent;
  return bucket;
}

/** For Google, `Allow: /a/index.html` also allows `/a/`. */
function withBareFolder(rule: Rule): Rule | Rule[] {
  const slash = rule.allow ? rule.pattern.lastIndexOf('/') : -1;
  const isIndex = slash >= 0 && rule.pattern.startsWith('/index.htm', slash);
  return isIndex ? [rule, { ...rule, pattern: `${rule.pattern.slice(0, slash + 1)}$` }] : rule;
}

/** Answers for each crawler of one file. */
export class Matcher {
  readonly #groups: Map<string, { group: Group }[]>;
  readonly #ruleSets = new Map<string, RuleSet>();

  constructor({ groups }: Pick<RobotsFile, 'groups'>) {
    const named = groups.flatMap((group) =>
      [...new Set(group.agents.map(agentToken))].map((token) => ({ token, group })),
    );
    this.#groups = Map.groupBy(named, ({ token }) => token);
    this.#groups.delete('');
  }

  hasGroupFor(agent: string): boolean {
    return this.#groups.has(agent.toLowerCase());
  }

  /** All groups that name the crawler, merged; failing any, the `*` groups. */
  rulesFor(agent: string): RuleSet {
    const name = agent.toLowerCase();
    const token = this.#groups.has(name) || name === AI_TRAINING_TOKEN ? name : '*';
    const ruleSet =
      this.#ruleSets.get(token) ??
      new RuleSet(this.#groups.get(token)?.flatMap(({ group }) => group.rules) ?? []);
    this.#ruleSets.set(token, ruleSet);
    return ruleSet;
  }

  /** The rule that keeps the whole site from search. */
  siteBlocker(): Rule | undefined {
    return this.rulesFor('googlebot').blockerOfAll() && this.rulesFor('*').blockerOfAll();
  }
}

/** The path and query of a URL or path, spelled as rules are. */
export function matchablePath(url: string): string {
  const [, path = ''] = /^(?:[^/?;#]*:\/\/|\/\/)?[^/?;#]*([^#]*)/.exec(url) ?? [];
  const rooted = path[0] === '/' ? path : `/${path}`;
  return /[%\x80-\uFFFF]/.test(rooted) ? normalizeEscapes(toByteString(rooted)) : rooted;
}
