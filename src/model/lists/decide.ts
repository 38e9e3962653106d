import { LIST_NAMES, type ListName } from '../../flags/table.js';
import { openPage } from '../../formats/html/encoding.js';
import { mayBeJsonFeed } from '../../formats/lists/json-feed.js';
import { isLlmsFile } from '../../formats/lists/llms.js';
import { isXmlFeed } from '../../formats/lists/xml-feed.js';
import type { ListRecord, PageRecord } from '../site-model.js';
import { judgeFeed } from './feeds.js';
import type { Findings } from './items.js';
import { isHiddenFrom, type ListedSite } from './listed-site.js';
import { judgeLlmsFile } from './llms.js';
import { judgeJsonIndex, namedIndexes } from './search.js';

/** A feed may have any other name, or none. */
const NO_LIST =
  /\.(avif|css|gif|ico|jpe?g|[cm]?js|map|mdx?|mp[34]|otf|pagefind|pdf|pf_\w+|png|svg|ttf|wasm|web[mp]|woff2?|zip)$/i;
/** A feed's root element stands within this many bytes. */
const OPENING = 16_384;
/** Of a longer file, only this much is read. So it can't be parsed, and is only reported. */
const LONGEST_LIST = 256 * 2 ** 20;

/** Every list that the build publishes, and what becomes of it. Each hidden page learns which kinds it has left. */
export function decideLists(site: ListedSite, pages: readonly PageRecord[]): ListRecord[] {
  const { folder, sourceOf } = site.context;
  const hidesFromSearch = pages.some((page) => isHiddenFrom('search', page));
  const lists: ListRecord[] = [];
  const add = (file: string, kind: ListName, found: Findings) => {
    if (kind !== 'search' || found.held.length > 0)
      lists.push({ file, source: sourceOf(file), kind, ...found });
  };
  for (const { file, kind } of pages) {
    // A site that is exported from WordPress has its feed in feed/index.html.
    if (!file || (kind !== 'file' && kind !== 'fragment') || NO_LIST.test(file)) continue;
    const whole = (list: ListName) => ({ file, kind: list, bytes: folder.read(file, LONGEST_LIST) ?? '' });
    const { html: start } = openPage(folder.read(file, OPENING) ?? '');
    if (isLlmsFile(file)) add(file, 'llms', judgeLlmsFile(site, whole('llms')));
    else if (/^[\s\xEF\xBB\xBF]*[[{]/.test(start) || (file.endsWith('.json') && mayBeJsonFeed(start))) {
      const list = whole('feeds');
      if (mayBeJsonFeed(openPage(list.bytes).html)) add(file, 'feeds', judgeFeed(site, list, 'json'));
      else if (hidesFromSearch) add(file, 'search', judgeJsonIndex(site, list));
    } else if ((/^[\s\xEF\xBB\xBF]*</.test(start) || /\.(xml|rss|atom)$/.test(file)) && isXmlFeed(start))
      add(file, 'feeds', judgeFeed(site, whole('feeds'), 'xml'));
  }
  if (hidesFromSearch) for (const [file, found] of namedIndexes(site)) add(file, 'search', found);

  // Pagefind may run after us, unannounced.
  const present = LIST_NAMES.filter((name) => name === 'search' || lists.some(({ kind }) => kind === name));
  const held = new Set(lists.flatMap(({ kind, held }) => held.map(({ path }) => `${kind} ${path}`)));
  for (const page of pages) {
    if (page.kind === 'file' || (page.intent.origins.length === 0 && !page.searchRoot)) continue;
    page.left = present.filter((name) => isHiddenFrom(name, page) && !held.has(`${name} ${page.path}`));
  }
  return lists;
}
