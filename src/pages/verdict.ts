import { mergeDirectives, saysNoindex } from '../flags/directives.js';
import type { Policy } from '../flags/policy.js';
import { raisedKeys, type Source } from '../flags/source.js';

export interface Reason {
  source: Source;
  key: string;
}

/** What the flags ask for one page. robots.txt, the sitemap and the tag are all written from it. */
export interface Verdict {
  /** Rules for the robots tag. With none, the page is left as it is. */
  robots: readonly string[];
  /** The flag that blocks the page in robots.txt. */
  disallowedBy?: string;
  /** False if a flag keeps the page out of the sitemap. */
  listed: boolean;
  reasons: readonly Reason[];
}

export const UNFLAGGED: Verdict = { robots: [], listed: true, reasons: [] };
export const STAGING_RULES = ['noindex', 'nofollow'];

/** Adds up the flags of every source. The stricter rule wins. */
export function decide(
  sources: readonly Source[],
  { table, staging }: Pick<Policy, 'table' | 'staging'>,
): Verdict {
  const reasons: Reason[] = [];
  for (const source of sources) for (const key of raisedKeys(source)) reasons.push({ source, key });
  if (reasons.length === 0 && !staging) return UNFLAGGED;

  const asked = reasons.flatMap(({ source, key }) => {
    const value = source.asks[key];
    return Array.isArray(value) ? value : (table[key]?.robots ?? []);
  });
  const robots = mergeDirectives(staging ? [...STAGING_RULES, ...asked] : asked);
  const isLifted = sources.some(({ asks }) => asks.disallow === false);
  const disallowedBy = reasons.find(
    ({ key }) => key === 'disallow' || (table[key]?.disallow && !isLifted),
  )?.key;
  const isLeftOut = reasons.some(({ key }) => key === 'sitemap' || table[key]?.sitemap === false);
  return { robots, disallowedBy, listed: !isLeftOut && !disallowedBy && !saysNoindex(robots), reasons };
}
