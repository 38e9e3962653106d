// The sitemaps that are in the folder already.

import { toText } from '../../common/bytes.js';
import { lineAt, lineCounter } from '../../common/lines.js';
import { detached } from '../../common/splices.js';
import { SitemapEditor } from '../../formats/sitemap/edit.js';
import { isGzip, unzipped } from '../../formats/sitemap/gzip.js';
import { type ParsedSitemap, parseSitemap } from '../../formats/sitemap/parse.js';
import { OUR_MARK, SERVED_MARK } from '../../formats/sitemap/render.js';
import { flawOf, problemOf } from '../../formats/sitemap/validate.js';
import type { Context } from '../context.js';
import type { OwnSitemap, SitemapsRecord } from '../site-model.js';
import type { Judged, UrlJudge } from './judge.js';
import { pruneSitemap } from './prune.js';

interface Found {
  file: string;
  text: string;
  isGzipped: boolean;
  parsed: ParsedSitemap;
}

/** The file that a link means. A compressed copy stands for its original, and is renewed with it. */
export function sitemapFileAt(link: string, { urls, folder }: Context): string | undefined {
  const file = urls.fileAt(link);
  return file?.endsWith('.gz') && folder.has(file.slice(0, -3)) ? file.slice(0, -3) : file;
}

/** They are known by their content, since plugins let them take any name. `named` are robots.txt's links. */
export function readOwnSitemaps(
  context: Context,
  named: readonly string[],
  judge: UrlJudge,
): Pick<SitemapsRecord, 'own' | 'stale'> {
  const { folder, built } = context;
  // A feed for each tag would be much to read, so below the top a sitemap must be called one, or be pointed to.
  const mayBeOne = (file: string) =>
    /sitemap/i.test(file) ? /\.(xml|txt)(\.gz)?$/i.test(file) : /^[^/]*\.xml$/.test(file);
  const isCopy = (file: string) => file.endsWith('.gz') && folder.has(file.slice(0, -3));
  const queue = new Set(folder.files.filter((file) => mayBeOne(file) && !isCopy(file)));
  const follow = (link: string) => queue.add(sitemapFileAt(link, context) ?? '');
  named.forEach(follow);
  for (const file of built.sitemaps ?? []) queue.add(file);

  const [lists, indexes, stale]: [OwnSitemap[], Found[], string[]] = [[], [], []];
  for (const file of queue) {
    const bytes = file.startsWith('../') ? '' : (folder.read(file) ?? '');
    const isGzipped = isGzip(bytes);
    const text = unzipped(bytes);
    if (text === undefined) {
      const problem = { text: 'it is damaged, or holds more than 50 MB', line: 1 };
      lists.push({
        file,
        source: context.sourceOf(file),
        isIndex: false,
        isGzipped,
        fate: 'unreadable',
        items: [],
        splices: [],
        problem,
      });
    } else if (built.kind !== 'published' && text.slice(0, 200).includes(OUR_MARK)) {
      if (!file.includes('/')) stale.push(file);
    } else {
      const parsed = parseSitemap(text);
      if (!parsed) continue;
      const found = { file, text, isGzipped, parsed };
      if (parsed.root !== 'sitemapindex')
        lists.push(recordOf(found, pruneSitemap(text, parsed, judge), context));
      else indexes.push(found);
      for (const { fields } of parsed.root === 'sitemapindex' ? parsed.items : [])
        follow(toText(fields.loc ?? ''));
    }
  }
  const removed = new Set(lists.filter(({ fate }) => fate === 'removed').map(({ file }) => file));
  return {
    own: [...lists, ...indexes.map((found) => recordOf(found, pruneIndex(found, removed, context), context))],
    stale,
  };
}

/** An index loses the parts that are removed. */
function pruneIndex({ text, parsed }: Found, removed: ReadonlySet<string>, context: Context) {
  const editor = new SitemapEditor(text, parsed);
  const judged = parsed.items.map((item): Judged => {
    const loc = toText(item.fields.loc ?? '');
    const isGone = removed.has(sitemapFileAt(loc, context) ?? '');
    if (isGone) editor.cut(item);
    return { path: loc ? context.urls.pathOnSite(loc) : undefined, barredBy: isGone ? 'absent' : undefined };
  });
  return { judged, splices: editor.splices() };
}

function recordOf(
  { file, text, isGzipped, parsed }: Found,
  { judged, splices }: ReturnType<typeof pruneSitemap>,
  { built, options, folder, urls, sourceOf, isServed }: Context,
): OwnSitemap {
  const lineOf = lineCounter(text);
  const items = parsed.items.map(({ start, end, fields }, index) => {
    const { path, page, barredBy, respelled } = judged[index] ?? {};
    const loc = detached(toText(fields.loc ?? ''));
    const isAbsent = path !== undefined && !page && !folder.has(urls.fileAt(loc) ?? '');
    return {
      loc: (built.kind !== 'published' && respelled) || loc,
      line: lineOf(start),
      // The page's own string takes no more memory.
      path: path === page?.path ? page?.path : path && detached(path),
      barredBy,
      isAbsent,
      ...(isAbsent && {
        isServed: text.slice(start, end).includes(SERVED_MARK) || !!isServed?.(urls.keyOf(path)),
      }),
    };
  });
  const refusal = problemOf(text, parsed);
  const [why, at = 0] = refusal ?? flawOf(text, parsed) ?? [];
  const isEmptied = items.length > 0 && items.every(({ barredBy }) => barredBy);
  const pruned = !isEmptied ? 'pruned' : built.kind === 'build' ? 'removed' : 'spared';
  const fate = built.kind === 'published' || !options.sitemap ? 'untouched' : pruned;
  return {
    file,
    source: sourceOf(file),
    isIndex: parsed.root === 'sitemapindex',
    isGzipped,
    isOurs: text.slice(0, 200).includes(OUR_MARK),
    fate,
    items,
    splices: fate === 'pruned' ? splices : [],
    problem: why ? { text: why, line: lineAt(text, at), isOneValue: !refusal } : undefined,
  };
}
