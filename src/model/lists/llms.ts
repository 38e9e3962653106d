import { toByteString, toText } from '../../common/bytes.js';
import { applySplices } from '../../common/splices.js';
import { openPage } from '../../formats/html/encoding.js';
import type { ListItem } from '../../formats/lists/list.js';
import { addressFields, parseLinks, parseSections, type Sections } from '../../formats/lists/llms.js';
import type { HeldReason } from '../site-model.js';
import { pagesInText } from './full-text.js';
import { type Findings, heldAmong, holding, joinFindings, judgeItems, type ListFile } from './items.js';
import { isHiddenFrom, type ListedSite } from './listed-site.js';

export function judgeLlmsFile(site: ListedSite, list: ListFile): Findings {
  const { html, utf16 } = openPage(list.bytes);
  if (utf16) return uncut(judgeLlmsFile(site, { ...list, bytes: toByteString(html.slice(1)) }), 'unreadable');

  const sections = parseSections(
    list.bytes,
    (link) => link.endsWith('.md') || !!builtPathOf(site, list, link),
  );
  const isIndex = /(^|\/)llms\.txt$/i.test(list.file);
  // An index may have frontmatter of its own, and full text may start with an index.
  const hasSections = sections.items.some(({ link }) => link) && !(isIndex && sections.items.length === 1);
  const links = parseLinks(hasSections ? list.bytes.slice(0, sections.items[0]?.start) : list.bytes);
  const ofLinks = () =>
    joinFindings(
      judgeItems(site, list, links),
      holding(heldAmong(site, list, links.loose, 'unsure-address')),
    );
  const found = hasSections ? judgeSections(site, list, sections) : holding([]);
  // In full text with no sections, even a long list may be one page's own.
  const isFullText = !hasSections && /full|small/i.test(list.file);
  const all =
    isIndex || hasSections || links.isMostlyLinks
      ? joinFindings(found, isFullText ? uncut(ofLinks(), 'unsure-address') : ofLinks())
      : found;
  return joinFindings(all, holding(heldInText(site, list, all)));
}

const uncut = ({ cut, held }: Findings, reason: HeldReason) =>
  holding([...held, ...cut.map((path) => ({ path, reason }))]);

function builtPathOf(site: ListedSite, { file }: ListFile, link = ''): string | undefined {
  const url = link ? site.urls.resolve(link, site.urls.fileAddress(file)) : undefined;
  const page = url && site.pageAt(url);
  return page?.kind === 'absent' ? undefined : page?.path;
}

function judgeSections(site: ListedSite, list: ListFile, sections: Sections): Findings {
  // A code fence that is left open swallows the sections after it.
  const started = new Set([undefined, ...sections.items.map(({ link }) => builtPathOf(site, list, link))]);
  const swallowed = sections.fenced.filter(({ link }) => !started.has(builtPathOf(site, list, link)));
  const swallows = ({ start, end }: ListItem) =>
    swallowed.some((one) => one.start > start && one.start < end);
  const links = swallowed.map(({ link = '' }) => link);
  return joinFindings(
    judgeItems(site, list, sections, (item) => (swallows(item) ? 'unreadable' : undefined)),
    holding(heldAmong(site, list, links, 'unreadable')),
  );
}

/** The hidden pages that are still there once the cuts are made. */
function heldInText(site: ListedSite, list: ListFile, { splices, held }: Findings): Findings['held'] {
  const hidden = site.pages.filter((page) => page.facts && isHiddenFrom('llms', page));
  if (hidden.length === 0) return [];
  const rest = applySplices(list.bytes, splices);
  const told = new Set(held.map(({ path }) => path));
  const named = heldAmong(site, list, addressFields(rest), 'unsure-address');
  const inText = pagesInText(site, hidden, toText(rest)).map(({ path }) => ({
    path,
    reason: 'no-addresses' as const,
  }));
  return [...named, ...inText].filter(({ path }) => !told.has(path) && told.add(path));
}
