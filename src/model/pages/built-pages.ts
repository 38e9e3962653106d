import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { originalOf } from '../../files/compressors.js';
import { type FlagSource, joinListings } from '../../flags/source.js';
import type { PageFacts } from '../../formats/html/facts.js';
import { isMisnamedRobotsTxt } from '../../formats/robots-txt/lint.js';
import type { Context } from '../context.js';
import { intentOf } from '../intent.js';
import type { Page } from '../site-model.js';
import { isHtmlFile } from '../urls.js';
import { describePage } from './describe.js';
import type { Attributed } from './moves.js';
import { type Scan, type ScanSettings, scanPage } from './scan.js';
import { scanAhead } from './scan-ahead.js';

/** Files that steer crawlers or the host, which no flag may touch. */
const STEERING_FILE =
  /^(robots\.txt|_headers|_redirects|_routes\.json|[^/]*sitemap[^/]*\.xml)(\.(gz|br|zst))?$/;

/** Every file of the output that flags can reach. */
export async function builtPages(
  context: Context,
  attributed: ReadonlyMap<string, Attributed>,
  problems: Diagnostic[],
): Promise<Page[]> {
  const { folder, built, onProgress } = context;
  const pages: Page[] = [];
  let done = 0;
  for await (const [files, known] of scanAhead(context, treatmentOf(built))) {
    for (const [index, file] of files.entries()) {
      onProgress?.(++done, folder.files.length);
      const told = attributed.get(file);
      if (isHtmlFile(file)) pages.push(readPage(file, told, context, problems, known[index]).page);
      else if (!isSteering(file, folder)) pages.push(describeFile(file, told, context));
    }
  }
  problems.push(...linkConflicts(pages, context));
  return pages;
}

/** A server sends `a.html.gz` at the address of `a.html`, so that is no file of its own either. */
const isSteering = (file: string, folder: Context['folder']) =>
  STEERING_FILE.test(file) || isMisnamedRobotsTxt(file) || folder.has(originalOf(file) ?? '');

function describeFile(
  file: string,
  told: Attributed | undefined,
  { urls, pagesOption, policy }: Context,
): Page {
  const sources = [...(told?.sources ?? []), ...pagesOption.sourcesFor(file)];
  return {
    kind: 'file',
    file,
    path: urls.fileAddress(file),
    intent: intentOf(sources, policy),
    listing: pagesOption.listsFile(file)
      ? (joinListings(sources.map(({ listing }) => listing)) ?? {})
      : undefined,
  };
}

/** A link that needs no tag would show that of its target, and so hide a page that nobody flagged. */
function linkConflicts(pages: readonly Page[], { folder }: Context): Diagnostic[] {
  if (folder.realNames.size + folder.linkedFiles.size === 0) return [];
  const tags = new Map(
    pages.map(({ file, isTagged, intent, searchRoot }) => [
      file,
      `${isTagged ? intent.robots : ''}${searchRoot ? ' search' : ''}`,
    ]),
  );
  // A linked file that needs a tag is replaced by a file of its own.
  const links = [...folder.realNames, ...folder.linkedFiles.entries().filter(([file]) => !tags.get(file))];
  const conflicts = links.filter(
    ([file, real]) => tags.has(file) && tags.get(real) && tags.get(real) !== tags.get(file),
  );
  return [...Map.groupBy(conflicts, (pair) => `${partsThatDiffer(...pair)}`).values()].flatMap(([first]) =>
    first ? diagnose('link-conflict', { file: first[0] }, ...partsThatDiffer(...first)) : [],
  );
}

/** `latest` and `v2`, for `latest/a.html` and `v2/a.html`. */
function partsThatDiffer(file: string, real: string): [string, string] {
  const [left, right] = [file.split('/'), real.split('/')];
  while (left.length > 1 && right.length > 1 && left.at(-1) === right.at(-1))
    for (const parts of [left, right]) parts.pop();
  return [left.join('/'), right.join('/')];
}

/** What looks like a block in a page that the host rendered is that page's content. */
function treatmentOf({ kind }: Context['built'], told?: Attributed): ScanSettings['block'] {
  if (kind === 'published' || (kind === 'build' && told && !told.isCopy)) return 'ignore';
  return kind === 'only-copy' ? 'keep' : 'remove';
}

/** Judges one HTML file from its bytes as they are now. `facts` are given if a scan has shown nothing else. */
export function readPage(
  file: string,
  told: Attributed | undefined,
  context: Context,
  problems: Diagnostic[],
  facts?: PageFacts,
): { page: Page; frontmatter?: FlagSource } {
  const { built, folder, reader, sourceOf } = context;
  const block = treatmentOf(built, told);
  let own: Scan | undefined;
  const scanHere = () =>
    (own ??= scanPage(
      folder.read(file) ?? '',
      { name: sourceOf(file), reader, block },
      told && block !== 'keep' ? [] : problems,
    ));
  const scan: Scan = facts ? { facts, markup: () => scanHere().markup() } : scanHere();
  return { page: describePage(file, scan, told, context), frontmatter: scan.frontmatter };
}
