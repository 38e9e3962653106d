// Which page each item of a list is about. Cutting the wrong item is as bad as a leak, so one in doubt stays, and is told.
import { lineCounter } from '../../common/lines.js';
import { detached } from '../../common/splices.js';
import type { ListName } from '../../flags/table.js';
import type { List, ListItem } from '../../formats/lists/list.js';
import type { HeldReason, ListRecord, Page } from '../site-model.js';
import { isSameSite } from '../urls.js';
import { isHiddenFrom, type ListedSite } from './listed-site.js';

export type Findings = Pick<ListRecord, 'splices' | 'cut' | 'held' | 'dead'>;

export interface ListFile {
  file: string;
  kind: ListName;
  bytes: string;
}

const isBuilt = (page: Page | undefined): page is Page => !!page && page.kind !== 'absent';
const looksLikeAddress = (text = '') => /^(https?:\/\/|\/)/i.test(text);

/** The links of one list, as pages of the site. */
export class Links {
  readonly #from: string;
  /** Another origin, under which most of the list's links have pages here. */
  readonly #lookalike: string | undefined;

  constructor(
    private readonly site: ListedSite,
    file: string,
    { items, home }: Pick<List, 'items' | 'home'>,
  ) {
    const { urls } = site;
    this.#from = urls.fileAddress(file);
    const links = items.flatMap((item) => this.resolve(item.link ?? item.permalink, item) ?? []);
    const ownHome = this.resolve(home);
    if (links.some((url) => this.isOwn(url))) return;
    const candidates = [...Map.groupBy(links, ({ origin }) => origin)].filter(
      ([origin, some]) =>
        (!ownHome || isSameSite(origin, ownHome.origin)) &&
        some.filter((url) => isBuilt(site.pageAt(url))).length * 2 > some.length,
    );
    this.#lookalike = candidates.sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
  }

  resolve(link: string | undefined, { bases = [] }: Pick<ListItem, 'bases'> = {}): URL | undefined {
    const { urls } = this.site;
    const from = bases.reduce((outer, base) => urls.resolve(base, outer)?.href ?? outer, this.#from);
    const url = link === undefined ? undefined : urls.resolve(link, from);
    return url?.protocol.startsWith('http') ? url : undefined;
  }

  /** With no `site`, the list itself must show which origin is the site's. */
  isOwn(url: URL): boolean {
    const { urls } = this.site;
    if (isSameSite(url.origin, urls.resolve('/')?.origin ?? '')) return true;
    return urls.origin ? urls.pathOf(url) !== undefined : this.isLookalike(url);
  }

  isLookalike({ origin }: URL): boolean {
    return origin === this.#lookalike;
  }

  pageOf(link: string | undefined, item?: ListItem): Page | undefined {
    const url = this.resolve(link, item);
    return url && this.isOwn(url) ? this.site.pageAt(url) : undefined;
  }
}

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
  const idsByLink = new Map<string | undefined, Set<string | undefined>>();
  for (const { link, id } of list.items) idsByLink.getOrInsert(link, new Set()).add(id);
  const home = links.pageOf(list.home);
  const hold = (page: Page | undefined, reason: HeldReason) =>
    page && isHiddenFrom(kind, page) && found.held.push({ path: page.path, reason });

  for (const item of list.items) {
    const { permalink, id } = item;
    const link = item.link ?? (looksLikeAddress(permalink) ? permalink : undefined);
    // WordPress's guid is `/?p=1`, and that is not the home page.
    const named =
      looksLikeAddress(permalink) && !/[?#]/.test(permalink ?? '') && links.pageOf(permalink, item);
    const isByPermalink = !!named && isBuilt(named) && named.kind !== 'file';
    const page = isByPermalink ? named : links.pageOf(link, item);
    const url = links.resolve(link, item);
    const addDead = (lacksBase?: true) =>
      found.dead.push({ link: detached(link ?? ''), line: lineOf(item.start), lacksBase });

    if (page && isHiddenFrom(kind, page)) {
      // The episodes of a podcast may all link to the show's page.
      const isShared =
        (item.link && (idsByLink.get(item.link)?.size ?? 0) > 1) ||
        (page.path === home?.path && (item.isEpisode || !!url?.search));
      const doubt = isShared && !isByPermalink ? 'shared-link' : doubtOf(item);
      if (doubt) hold(page, doubt);
      else {
        cut.add(item);
        found.cut.push(page.path);
      }
    } else if (!isBuilt(page)) {
      const meant = url && links.isOwn(url) ? site.pageBelowBase(url) : undefined;
      if (meant || (page && site.isDead(page))) addDead(meant && true);
      if (meant) hold(meant, 'unsure-address');
      else if (url && links.isLookalike(url)) hold(site.pageAt(url), 'other-origin');
      else if (looksLikeAddress(id) && !/[?#]/.test(id ?? '')) hold(links.pageOf(id, item), 'unsure-address');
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

export const holding = (held: Findings['held']): Findings => ({ splices: [], cut: [], dead: [], held });
