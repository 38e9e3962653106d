import { toText } from '../../common/bytes.js';
import { applySplices } from '../../common/splices.js';
import type { ListItem } from '../../formats/lists/list.js';
import { parseLinks, parseSections } from '../../formats/lists/llms.js';
import { pagesInText } from './full-text.js';
import { type Findings, heldAmong, holding, judgeItems, type ListFile } from './items.js';
import { isHiddenFrom, type ListedSite } from './listed-site.js';

export function judgeLlmsFile(site: ListedSite, list: ListFile): Findings {
  const found = judgeSections(site, list) ?? judgeLinks(site, list);
  const told = new Set([...found.cut, ...found.held.map(({ path }) => path)]);
  const others = site.pages.filter(
    (page) => page.facts && isHiddenFrom('llms', page) && !told.has(page.path),
  );
  const inText =
    others.length > 0 ? pagesInText(site, others, toText(applySplices(list.bytes, found.splices))) : [];
  return {
    ...found,
    held: [...found.held, ...inText.map(({ path }) => ({ path, reason: 'no-addresses' as const }))],
  };
}

function judgeSections(site: ListedSite, list: ListFile): Findings | undefined {
  const pageAt = (link = '') => {
    const url = site.urls.resolve(link, site.urls.fileAddress(list.file));
    return url && site.pageAt(url);
  };
  const hasPage = (link?: string) => (pageAt(link)?.kind ?? 'absent') !== 'absent';
  const sections = parseSections(list.bytes, (link) => link.endsWith('.md') || hasPage(link));
  if (sections.items.length === 0) return undefined;
  // A code fence that is left open swallows the sections after it.
  const started = new Set(sections.items.map(({ link }) => pageAt(link)?.path));
  const swallowed = sections.fenced.filter(({ link }) => hasPage(link) && !started.has(pageAt(link)?.path));
  const swallows = ({ start, end }: ListItem) =>
    swallowed.some((one) => one.start > start && one.start < end);
  const found = judgeItems(site, list, sections, (item) => (swallows(item) ? 'unreadable' : undefined));
  const links = swallowed.map(({ link = '' }) => link);
  return { ...found, held: [...found.held, ...heldAmong(site, list, links, 'unreadable')] };
}

function judgeLinks(site: ListedSite, list: ListFile): Findings {
  const links = parseLinks(list.bytes);
  const isIndex =
    /(^|\/)llms\.txt$/i.test(list.file) || (links.isMostlyLinks && !/full|small/i.test(list.file));
  if (!isIndex) return holding([]);
  const found = judgeItems(site, list, links);
  return { ...found, held: [...found.held, ...heldAmong(site, list, links.loose, 'unsure-address')] };
}
