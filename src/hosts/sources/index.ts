// `apply --source`: the frontmatter that another generator has consumed, tied to the pages that it made.
import { decodePath } from '../../common/decode-path.js';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { activeFlags, placeOf } from '../../flags/source.js';
import type { Built, BuiltPage } from '../../model/built.js';
import type { Context } from '../../model/context.js';
import { readSource, type SourceFile } from './file.js';
import type { Found } from './find.js';
import { type Match, matchSources } from './match.js';
import { Site } from './site.js';

export { findSources } from './find.js';

export interface Tied {
  built: Built;
  /** The files that should have a page, and have none that is sure. */
  unmatched: string[];
}

export function tieSources(
  found: readonly Found[],
  { built, folder, reader, urls }: Context,
  onProgress?: (done: number, total: number, what: string) => void,
): Tied {
  const site = new Site(folder, decodePath(urls.base));
  const diagnostics: Diagnostic[] = [];
  const pages: BuiltPage[] = [];
  const files = found.flatMap((one, index) => {
    onProgress?.(index + 1, found.length, 'source files');
    const read = readSource(one, site, reader);
    if (!read || !one.makesNoPage) return read ?? [];
    if (read.isLeftOut || activeFlags(read.source).length === 0) return [];
    // Such a file keeps its name.
    const file = one.file.slice(one.root.length);
    if (folder.has(file)) pages.push({ file, sources: [read.source] });
    else diagnostics.push(...lostFlags(read, { candidates: [], rivals: [] }, String));
    return [];
  });
  const matchOf = matchSources(files, site, (done, total) => onProgress?.(done, total, 'pages matched'));

  const label = (page: string) => urls.rulePath(page);
  const unmatched: string[] = [];
  for (const file of files.filter(({ isLeftOut }) => !isLeftOut)) {
    const match = matchOf(file);
    // A draft that isn't built may be unfinished in any way.
    const mayStop = match.page !== undefined || !file.isUnbuilt;
    for (const problem of file.problems ?? [])
      diagnostics.push(mayStop ? problem : { ...problem, severity: 'warning' });
    if (match.page) {
      pages.push({ file: match.page, sources: [file.source] });
      continue;
    }
    if (!file.isUnbuilt) unmatched.push(file.source.file);
    diagnostics.push(...lostFlags(file, match, label));
  }
  // Sources are named from the working folder, and so git is asked there.
  return { built: { ...built, root: '.', pages, diagnostics }, unmatched };
}

function lostFlags(
  { source, isUnbuilt }: SourceFile,
  { candidates, rivals, namesake }: Match,
  label: (page: string) => string,
): Diagnostic[] {
  const flags = activeFlags(source);
  if (!flags[0]) return [];
  const place = placeOf(source, flags[0]);
  const values = flags.map((flag) => [flag, source.flags[flag]] as const);
  const lost = { file: source.file, flags: Object.fromEntries(values) };
  if (candidates.length > 0) {
    const problem = diagnose('source-ambiguous', place, lost, candidates.map(label), rivals);
    // Where a file that is built may have made the page, a draft that isn't is as it should be.
    return [isUnbuilt && rivals.length > 0 ? { ...problem, severity: 'warning' } : problem];
  }
  if (!isUnbuilt) return [diagnose('source-unmatched', place, lost, namesake && label(namesake))];
  return namesake ? [diagnose('source-maybe-built', place, lost, label(namesake))] : [];
}
