// Which page each item of a list is about. Cutting the wrong item is as bad as a leak, so one in doubt stays, and is told.

import { lineCounter } from '../../common/lines.js';
import { detached } from '../../common/splices.js';
import type { ListName } from '../../flags/table.js';
import type { List, ListItem } from '../../formats/lists/list.js';
import type { HeldReason, ListRecord, Page } from '../site-model.js';
import { isBuilt, Links } from './links.js';
import { isHiddenFrom, type ListedSite } from './listed-site.js';

export type Findings = Pick<ListRecord, 'splices' | 'cut' | 'held' | 'dead'>;

export interface ListFile {
  file: string;
  kind: ListName;
  bytes: string;
}

const looksLikeAddress = (text = '') => /^(https?:\/\/|\/)/i.test(text);

/** WordPress's guid is `/?p=1`, and that is not the home page. */
const isPlainAddress = (text = '') => looksLikeAddress(text) && !/[?#]/.test(text);

/** `doubtOf` lets a format name further items that must stay. */
export function judgeItems(
  site: ListedSite,
  { file, kind, bytes }: ListFile,
  list: List,
  doubtOf: (item: ListItem) => HeldReason | undefined = () => undefined,
): Findings {
  const links = new Links(site, file, list);
  const found: Findings = { splices: [], cut: [], held: [], dead: [] };
  const cut = new Set<ListItem>();
  const lineOf = lineCounter(bytes);
  const home = links.pageOf(list.home);

  const placed = list.items.map((item) => {
    const { permalink } = item;
    const link = item.link ?? (looksLikeAddress(permalink) ? permalink : undefined);
    const named = isPlainAddress(permalink) ? links.pageOf(permalink, item) : undefined;
    // A renamed post keeps its guid, where a redirect now stands.
    const isByPermalink = isBuilt(named) && named.kind !== 'file' && named.leadsAway !== 'redirect';
    return { item, link, isByPermalink, page: isByPermalink ? named : links.pageOf(link, item) };
  });
  // The episodes of a podcast may all link to the show's page. Other items with fragments of their own are parts of theirs.
  const addressOf = ({ item, link = '', page }: (typeof placed)[number]) =>
    `${page?.path} ${item.isEpisode ? '' : link.replace(/^[^?#]*/, '')}`;
  const isShared = (some: typeof placed) =>
    new Set(some.map(({ item }) => item.id)).size > 1 && some.some(({ isByPermalink }) => !isByPermalink);
  const shared = new Set([...Map.groupBy(placed, addressOf).values()].filter(isShared).flat());

  for (const one of placed) {
    const { item, link, page, isByPermalink } = one;
    const url = isBuilt(page) && page !== home ? undefined : links.resolve(link, item);
    const hold = (held: Page | undefined, reason: HeldReason) =>
      held &&
      isHiddenFrom(kind, held) &&
      found.held.push({ path: held.path, reason, line: lineOf(item.start) });
    const addDead = (lacksBase?: true) =>
      found.dead.push({ link: detached(link ?? ''), line: lineOf(item.start), lacksBase });

    if (page && isHiddenFrom(kind, page)) {
      const isOfTheShow = page === home && !isByPermalink && (item.isEpisode || !!url?.search);
      const doubt = shared.has(one) || isOfTheShow ? 'shared-link' : doubtOf(item);
      if (doubt) hold(page, doubt);
      else {
        cut.add(item);
        found.cut.push(page.path);
      }
    } else if (page?.leadsAway === 'redirect') {
      hold(links.pageOf(page.leadsTo), 'unsure-address');
    } else if (!isBuilt(page)) {
      const meant = url && links.isOwn(url) ? site.pageBelowBase(url) : undefined;
      if (meant || (page && site.isDead(page))) addDead(meant && true);
      if (meant) hold(meant, 'unsure-address');
      else if (url && links.isLookalike(url)) hold(site.pageAt(url), 'other-origin');
      else
        for (const other of [isPlainAddress(item.id) && item.id, !link && item.unsureLink])
          if (other) hold(links.pageOf(other, item), 'unsure-address');
    }
  }
  return { ...found, splices: list.cut(cut) };
}

/** The hidden pages that these links name. */
export function heldAmong(
  site: ListedSite,
  { file, kind }: Omit<ListFile, 'bytes'>,
  named: readonly string[],
  reason: HeldReason,
): Findings['held'] {
  const items = [...new Set(named)].map((link) => ({ link, start: 0, end: 0 }));
  const links = new Links(site, file, { items });
  return items.flatMap(({ link }) => {
    const page = links.pageOf(link);
    return page && isHiddenFrom(kind, page) ? { path: page.path, reason } : [];
  });
}

export const joinFindings = (first: Findings, second: Findings): Findings => ({
  splices: [...first.splices, ...second.splices],
  cut: [...first.cut, ...second.cut],
  held: [...first.held, ...second.held],
  dead: [...first.dead, ...second.dead],
});

export const holding = (held: Findings['held']): Findings => ({ splices: [], cut: [], dead: [], held });
