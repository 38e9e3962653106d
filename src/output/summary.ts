import { count, firstFew } from '../diagnostics/wording.js';
import { saysNoindex } from '../flags/directives.js';
import { raisedKeys } from '../flags/source.js';
import { cached } from '../maps.js';
import { isHtmlFile } from '../pages/urls.js';
import { decide, type Verdict } from '../pages/verdict.js';
import type { Plan } from './site.js';

const MOST_SOURCES = 12;

/** A flagged source, and the pages to which it did one same thing. */
export interface Outcome {
  source: string;
  flags: string[];
  /** The rules that it put in the robots tag, or in the header. */
  robots: string;
  disallowed: boolean;
  listed: boolean;
  paths: string[];
}

export function outcomesOf({ pages, routes, options, policy: { table } }: Plan): Outcome[] {
  const outcomes = new Map<string, Outcome>();
  const outcomesFor = (verdict: Verdict, takesRules: boolean) =>
    [...new Set(verdict.reasons.map(({ source }) => source))].flatMap((source) => {
      const own = decide([source], { table, staging: false });
      const outcome: Outcome = {
        source: source.file,
        flags: raisedKeys(source),
        robots: takesRules ? own.robots.join(', ') : '',
        disallowed: !!(own.disallowedBy && verdict.disallowedBy && options.robotsTxt),
        listed: own.listed || verdict.listed,
        paths: [],
      };
      return takesRules || outcome.disallowed ? cached(outcomes, JSON.stringify(outcome), () => outcome) : [];
    });
  // All pages of one `pages` rule share a verdict.
  const ofPages = new Map<Verdict, Outcome[]>();
  const add = (path: string, verdict: Verdict, file?: string) => {
    if (verdict.reasons.length === 0) return;
    const takesRules = file === undefined || isHtmlFile(file) || options.headers;
    const reached = takesRules
      ? cached(ofPages, verdict, () => outcomesFor(verdict, true))
      : outcomesFor(verdict, false);
    for (const { paths } of reached) paths.push(path);
  };
  for (const { path, verdict, file } of pages) add(path, verdict, file);
  for (const { pattern, verdict } of routes) add(pattern, verdict);
  return [...outcomes.keys()].sort().flatMap((key) => outcomes.get(key) ?? []);
}

export function summarize(outcomes: readonly Outcome[], { written, options }: Plan): string {
  const flagged = new Set(outcomes.flatMap(({ paths }) => paths)).size;
  const lines = [flagged > 0 ? `${count(flagged, 'URL')} flagged:` : 'No page is flagged.'];
  for (const { source, flags, paths, robots, disallowed, listed } of outcomes.slice(0, MOST_SOURCES)) {
    const done = [robots && `robots "${robots}"`, disallowed && 'Disallow', !listed && 'out of the sitemap'];
    lines.push(
      `${source} (${flags.join(', ')}) → ${firstFew(paths, 3)}`,
      `  ${done.filter(Boolean).join(', ') || 'no change'}`,
    );
  }
  if (outcomes.length > MOST_SOURCES)
    lines.push(`… and ${count(outcomes.length - MOST_SOURCES, 'more source')}`);
  if (options.staging) {
    lines.push('staging is on: every page is "noindex, nofollow", and there is no sitemap.');
  } else if (
    options.robotsTxt &&
    outcomes.some(({ robots, disallowed }) => !disallowed && saysNoindex(robots.split(', ')))
  ) {
    lines.push('A noindex page is left crawlable, so that its tag is read. disallow: true blocks it.');
  }
  if (written.length > 0) lines.push(`Wrote ${firstFew(written)}.`);
  return lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n  ');
}
