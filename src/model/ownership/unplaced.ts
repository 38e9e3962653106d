import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { activeFlags, type ContentEntry, placeOf } from '../../flags/source.js';
import type { BuiltPage, Rendering } from '../built.js';
import type { Context } from '../context.js';
import { isLikelyLocale, type Locale, splitLocale } from '../locales.js';
import { isNamedFor, lastSegment, spellingsOf } from './by-name.js';
import type { Placement } from './place.js';

type RenderedPage = BuiltPage & { rendering: Rendering };

/** Reports the flags of entries that found no page, or too many. */
export function reportUnplaced(context: Context, { owners, unnamed }: Placement): Diagnostic[] {
  const { built, locales, urls, pagesOption, policy } = context;
  const pages = (built.pages ?? []).filter((page): page is RenderedPage => !!page.rendering);
  const pagesOf = Map.groupBy(pages, ({ rendering }) => owners.get(rendering));
  const shownOn = new Map<string, RenderedPage[]>();
  for (const page of pages) {
    for (const { entry, shown } of page.rendering.uses) if (shown) shownOn.getOrInsert(entry, []).push(page);
  }
  // A page that reads an entry in a way we can't see, as text or through getEntry, still carries its name.
  const unownedByName = Map.groupBy(pagesOf.get(undefined) ?? [], ({ rendering }) =>
    lastSegment(rendering.key),
  );
  const namesakesOf = ({ names }: ContentEntry) =>
    [...new Set(spellingsOf({ names }, locales).map(lastSegment))]
      .flatMap((segment) => unownedByName.get(segment) ?? [])
      .filter(({ rendering }) => isNamedFor(names, rendering, locales));

  const label = ({ file }: BuiltPage) => urls.rulePath(file);
  const settles = ({ file, sources }: BuiltPage, flag: string) =>
    [...sources, ...pagesOption.sourcesFor(file)].some(({ flags }) => flag in flags);
  const mayBeOnDemand = built.onDemand?.some(
    ({ isPage, pattern, isUncertain }) => isPage && (isUncertain || pattern.includes('*')),
  );
  const [onDemand, drafts] = [new Set<string>(), new Set<string>()];
  const judge = (key: string, entry: ContentEntry, flag: string): Diagnostic | [] => {
    const shown = shownOn.get(key);
    const suspects = shown ?? namesakesOf(entry);
    const paths = suspects.filter((page) => !settles(page, flag)).map(label);
    const value = flag === 'robots' ? `'${entry.flags[flag]}'` : `${entry.flags[flag]}`;
    if (suspects.length > 0 && paths.length === 0) return [];
    if (shown && !policy.table[flag]?.isCommonKey && !mayBeOnDemand)
      return diagnose('entry-owns-no-page', placeOf(entry, flag), flag, value, paths);
    // A draft that is not built is as it should be, whatever else it is.
    if (paths.length === 0 && entry.flags.draft) {
      if (mayBeOnDemand && built.cannotTagOnDemand) drafts.add(entry.file);
      return [];
    }
    if (paths.length > 0 || !mayBeOnDemand || entry.names.length === 0)
      return diagnose('flag-reaches-no-page', placeOf(entry, flag), flag, value, paths, entry.file);
    onDemand.add(entry.file);
    return [];
  };

  const mistakes: Diagnostic[] = [];
  const unplaced: Diagnostic[] = [];
  for (const [key, entry] of Object.entries(built.entries ?? {})) {
    const owned = pagesOf.get(key) ?? [];
    for (const problem of entry.problems ?? [])
      mistakes.push(owned.length > 0 ? problem : { ...problem, severity: 'warning' });
    if (entry.flags.printerFriendly && spansRoutes(owned, locales))
      mistakes.push(diagnose('print-flag-on-entry', placeOf(entry, 'printerFriendly'), owned.map(label)));
    const isLost = (flag: string) =>
      owned.length === 0 || (unnamed.has(key) && policy.table[flag]?.isCommonKey);
    unplaced.push(
      ...activeFlags(entry)
        .filter(isLost)
        .flatMap((flag) => judge(key, entry, flag)),
    );
  }
  const code = built.cannotTagOnDemand ? 'entry-untagged' : 'entry-on-demand';
  return mistakes.concat(
    unplaced,
    onDemand.size > 0 ? diagnose(code, {}, [...onDemand]) : [],
    drafts.size > 0 ? diagnose('draft-on-demand', {}, [...drafts]) : [],
  );
}

/** Whether, within one locale, the pages come from more than one route. */
function spansRoutes(pages: RenderedPage[], locales: readonly Locale[]): boolean {
  const routes = new Map<string, string>();
  return pages.some(({ rendering: { key, route } }) => {
    const [locale] = splitLocale(key, isLikelyLocale(locales));
    return routes.getOrInsert(locale, route) !== route;
  });
}
