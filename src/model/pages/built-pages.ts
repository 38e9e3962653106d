import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { originalOf } from '../../files/compressors.js';
import { type FlagSource, joinListings } from '../../flags/source.js';
import { isMisnamedRobotsTxt } from '../../formats/robots-txt/lint.js';
import type { Context } from '../context.js';
import { intentOf } from '../intent.js';
import type { Page } from '../site-model.js';
import { isHtmlFile } from '../urls.js';
import { describePage } from './describe.js';
import type { Attributed } from './moves.js';
import { scanPage } from './scan.js';

/** Files that steer crawlers or the host, which no flag may touch. */
const STEERING_FILE =
  /^(robots\.txt|_headers|_redirects|_routes\.json|[^/]*sitemap[^/]*\.xml)(\.(gz|br|zst))?$/;

/** Every file of the output that flags can reach. */
export function builtPages(
  context: Context,
  attributed: ReadonlyMap<string, Attributed>,
  problems: Diagnostic[],
): Page[] {
  const { folder, urls, pagesOption, policy } = context;
  const pages = folder.files.flatMap((file, index): Page | [] => {
    context.onProgress?.(index + 1, folder.files.length);
    if (isHtmlFile(file)) return readPage(file, attributed.get(file), context, problems).page;
    // A server sends `a.html.gz` at the address of `a.html`.
    if (STEERING_FILE.test(file) || isMisnamedRobotsTxt(file) || folder.has(originalOf(file) ?? ''))
      return [];
    const sources = [...(attributed.get(file)?.sources ?? []), ...pagesOption.sourcesFor(file)];
    return {
      kind: 'file',
      file,
      path: urls.fileAddress(file),
      intent: intentOf(sources, policy),
      listing: pagesOption.listsFile(file)
        ? (joinListings(sources.map(({ listing }) => listing)) ?? {})
        : undefined,
    };
  });
  problems.push(...linkConflicts(pages, context));
  return pages;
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

/** Judges one HTML file from its bytes as they are now. */
export function readPage(
  file: string,
  told: Attributed | undefined,
  context: Context,
  problems: Diagnostic[],
): { page: Page; frontmatter?: FlagSource } {
  const { built, folder, reader, sourceOf } = context;
  // What looks like a block in a page that the host rendered is that page's content.
  const isIgnored = built.kind === 'published' || (built.kind === 'build' && told && !told.isCopy);
  const block = isIgnored ? 'ignore' : built.kind === 'only-copy' ? 'keep' : 'remove';
  const scan = scanPage(
    folder.read(file) ?? '',
    { name: sourceOf(file), reader, block },
    told && block !== 'keep' ? [] : problems,
  );
  return { page: describePage(file, scan, told, context), frontmatter: scan.frontmatter };
}
