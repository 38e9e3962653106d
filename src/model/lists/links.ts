import type { List, ListItem } from '../../formats/lists/list.js';
import type { Page } from '../site-model.js';
import { isSameSite } from '../urls.js';
import type { ListedSite } from './listed-site.js';

export const isBuilt = (page: Page | undefined): page is Page => !!page && page.kind !== 'absent';

/** The links of one list, as pages of the site. */
export class Links {
  readonly #from: string;
  /** Another origin, under which most of the list's links have pages here. */
  readonly #lookalike: string | undefined;
  /** Whether that is more than chance. */
  readonly #isConfirmed: boolean = false;

  constructor(
    private readonly site: ListedSite,
    file: string,
    { items, home }: Pick<List, 'items' | 'home'>,
  ) {
    const { urls } = site;
    this.#from = urls.fileAddress(file);
    const urlsOf = () =>
      items.values().flatMap((item) => [this.resolve(item.link ?? item.permalink, item) ?? []].flat());
    if (urls.origin && urlsOf().some((url) => this.isOwn(url) && site.pageAt(url)?.kind !== 'file')) return;
    const ownHome = this.resolve(home);
    const foreign = Map.groupBy(
      urlsOf().filter((url) => !this.isOwn(url)),
      ({ origin }) => origin,
    );
    const [best] = [...foreign]
      .map(([origin, some]) => ({ origin, some, built: some.map((url) => site.pageAt(url)).filter(isBuilt) }))
      .filter(
        ({ origin, some, built }) =>
          (!ownHome || isSameSite(origin, ownHome.origin)) && built.length * 2 > some.length,
      )
      .sort((a, b) => b.built.length - a.built.length);
    this.#lookalike = best?.origin;
    this.#isConfirmed = !!ownHome || new Set(best?.built.filter(({ path }) => !urls.isHome(path))).size > 1;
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
    return urls.origin ? urls.pathOf(url) !== undefined : this.#isConfirmed && this.isLookalike(url);
  }

  isLookalike({ origin }: URL): boolean {
    return origin === this.#lookalike;
  }

  pageOf(link: string | undefined, item?: ListItem): Page | undefined {
    const url = this.resolve(link, item);
    return url && this.isOwn(url) ? this.site.pageAt(url) : undefined;
  }
}
