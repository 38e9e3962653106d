import { isMap } from '../../common/maps.js';
import { applySplices, type Splice } from '../../common/splices.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { commentBlock, removeBlock } from '../../flags/block.js';
import { type Frontmatter, readFrontmatter } from '../../flags/frontmatter.js';
import type { FlagReader } from '../../flags/read.js';
import type { FlagSource } from '../../flags/source.js';
import { stubTarget } from '../../formats/html/content.js';
import { openPage, type PageText } from '../../formats/html/encoding.js';
import { type PageFacts, type PageMarkup, readMarkup } from '../../formats/html/facts.js';
import { restoreTags } from '../../formats/html/robots-tag.js';
import { restoreSearchRoot } from '../../formats/html/search-attribute.js';
import type { Page } from '../site-model.js';

/** All that a page's bytes tell. */
export interface Scan extends Pick<Page, 'utf16' | 'cleanup' | 'keepsOtherKeys'> {
  facts: PageFacts;
  /** As `cleanup` leaves it. Not for keeping. */
  markup(): PageMarkup;
  /** The flags of its frontmatter block. */
  frontmatter?: FlagSource;
}

export interface ScanSettings {
  /** The page's name in messages. */
  name: string;
  reader: FlagReader;
  /** What becomes of a frontmatter block. Where it is kept, so is what an earlier run's tag replaced. */
  block: 'ignore' | 'remove' | 'keep';
}

export function scanPage(
  bytes: string,
  { name, reader, block: treatment }: ScanSettings,
  problems: Diagnostic[],
): Scan {
  const { html, decode, utf16 } = openPage(bytes);
  const without = (tags: Splice[]) => {
    const restored = applySplices(html, tags);
    const found: Diagnostic[] = [];
    const read =
      treatment === 'ignore' ? undefined : readBlock(name, { html: restored, decode }, reader, found);
    const block = !read
      ? []
      : treatment === 'keep'
        ? commentBlock(restored, read.block)
        : removeBlock(read.block);
    return { tags, found, read, block, markup: readMarkup(applySplices(restored, block), decode) };
  };
  const asItIs = without([]);
  const isRemembered = treatment === 'keep' && asItIs.markup.hasMemory;
  const { tags, found, read, block, markup } = isRemembered
    ? without([...restoreTags(html), ...restoreSearchRoot(html)])
    : asItIs;
  for (const problem of found) problems.push(problem);
  const { facts } = markup;
  const target = facts.refresh === undefined && stubTarget(markup.html);
  return {
    facts: target ? { ...facts, refresh: decode?.(target) ?? target } : facts,
    markup: () => markup,
    frontmatter: read?.source,
    keepsOtherKeys: treatment === 'keep' && read ? holdsOtherKeys(read.data, reader) : undefined,
    cleanup: tags.length + block.length > 0 ? { tags, block } : undefined,
    utf16,
  };
}

function holdsOtherKeys(data: Record<string, unknown>, reader: FlagReader): boolean {
  const ours = new Set(reader.settingsIn(data).map(({ path }) => path.join('.')));
  const isOurs = (path: string, value: unknown) =>
    ours.has(path) || (isMap(value) && Object.keys(value).every((key) => ours.has(`${path}.${key}`)));
  return !Object.entries(data).every(([key, value]) => isOurs(key, value));
}

/** An HTML page's frontmatter block, and its flags. */
export function readBlock(
  file: string,
  { html, decode }: PageText,
  reader: FlagReader,
  problems: Diagnostic[],
): (Frontmatter & { source: FlagSource }) | undefined {
  const read = readFrontmatter({ file, text: html, isHtml: true, decode }, reader, problems);
  return read && { ...read, source: reader.read(read.data, file, problems, read.lineOf) };
}

/** For a host that must not meet the block when it parses the page. */
export function withoutBlock(html: string, reader: FlagReader): string {
  const read = readBlock('', { html }, reader, []);
  return read ? applySplices(html, removeBlock(read.block)) : html;
}
