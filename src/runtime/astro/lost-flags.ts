// The flags that a request has met, but that came too late or could not be placed.
import { type Diagnostic, diagnose, formatDiagnostic } from '../../diagnostics/diagnostic.js';
import { activeFlags, type FlagSource, placeOf } from '../../flags/source.js';
import { candidatesOn, isNamedFor, ownerByName } from '../../model/ownership/by-name.js';
import type { AstroEntryUse, Trace } from './bridge.js';
import type { Site } from './site.js';

/** What was known when the page's tag was decided. */
interface Applied {
  seen: Trace;
  sources: readonly FlagSource[];
  /** The entries that were fetched by themselves, and that the page is named for. */
  fetchedAlone: readonly AstroEntryUse[];
  isPrerendered: boolean;
}

export function warnOfLostFlags(final: Trace, applied: Applied, site: Site): void {
  warnOnce([...final.diagnostics, ...final.uses.flatMap(({ live }) => live?.problems ?? [])], '');
  const lost = [...unappliedEntries(final, applied, site), ...(final === applied.seen ? [] : final.sources)];
  warnOnce(
    lost.flatMap((source) => notPlaced(source, final.key)),
    final.route,
  );
}

function unappliedEntries(
  final: Trace,
  { sources, fetchedAlone, isPrerendered }: Applied,
  { flagsOf, manifest: { locales } }: Site,
): FlagSource[] {
  if ([...final.uses, ...fetchedAlone].flatMap(flagsOf).length === 0) return [];
  const shown = (candidatesOn(final) as AstroEntryUse[]).filter((use) => use.shown);
  const named = shown.filter(({ names }) => isNamedFor(names, final, locales));
  // A build would give such a page to the one entry that it shows or fetches. In dev, it is left to the build.
  const alone = final.params.length > 0 ? shown : [];
  const likely = !isPrerendered && !ownerByName(final, locales) ? [...alone, ...fetchedAlone] : [];
  return [...named, ...likely]
    .flatMap(flagsOf)
    .filter(({ file }) => !sources.some((source) => source.file === file));
}

function notPlaced(source: FlagSource, path: string): Diagnostic[] {
  const keys = activeFlags(source).filter((key) => key !== 'sitemap' && key !== 'disallow');
  return keys.map((key) => diagnose('flag-not-applied', placeOf(source, key), key, path));
}

const warned = new Set<string>();

/** Once for each route and place in the source, however many requests meet it. */
function warnOnce(diagnostics: readonly Diagnostic[], route: string): void {
  for (const diagnostic of diagnostics) {
    const place = `${route} ${diagnostic.code} ${diagnostic.file}:${diagnostic.line}`;
    if (!warned.has(place)) console.warn(`[crawlmark] ${formatDiagnostic(diagnostic)}`);
    warned.add(place);
  }
}
