import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { mergeDirectives } from '../flags/directives.js';
import type { FlagTable } from '../flags/table.js';
import type { PageFacts } from '../html/facts.js';
import type { Decision } from './rules.js';

/** Reports the flags among a theme's own settings that the page shows no sign of. Where the theme acts on one, all is well. */
export function reportStrays(
  { sources, verdict, facts }: Decision & { facts: PageFacts },
  table: FlagTable,
  diagnostics: Diagnostic[],
): void {
  for (const { file, strays } of sources) {
    if (!strays) continue;
    for (const { flag, within, line } of strays) {
      const own = facts.robotsTags?.flatMap(({ rules }) => rules) ?? [];
      const inForce = mergeDirectives([...verdict.robots, ...own]);
      const isSettled = sources.some(({ asks }) => asks[flag] === true);
      if (!isSettled && !table[flag]?.robots.some((rule) => inForce.includes(rule)))
        diagnostics.push(diagnose('flag-nested', { file, line }, flag, within, file));
    }
  }
}
