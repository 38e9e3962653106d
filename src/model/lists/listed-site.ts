import { decodePath } from '../../common/decode-path.js';
import type { ListName } from '../../flags/table.js';
import { type Context, isElsewhere } from '../context.js';
import { pageFinder, standInMaker } from '../find-page.js';
import { leaves } from '../intent.js';
import type { Serving } from '../platforms/serving.js';
import type { Page, RouteRecord } from '../site-model.js';
import type { Urls } from '../urls.js';
import { originalPath } from './twins.js';

export const isHiddenFrom = (list: ListName, page: Page): boolean =>
  leaves(page.intent, list) || (list === 'search' && !!page.searchRoot);

/** The site, made ready to be asked about the addresses in its lists. */
export class ListedSite {
  readonly urls: Urls;
  readonly #find: (path: string) => Page | undefined;
  readonly #standInAt: (path: string) => Page;
  #isApp: boolean | undefined;

  constructor(
    readonly context: Context,
    readonly pages: readonly Page[],
    routes: readonly RouteRecord[],
    private readonly serving: Serving,
  ) {
    this.urls = context.urls;
    this.#find = pageFinder(pages, this.urls);
    this.#standInAt = standInMaker(routes, this.urls, context);
  }

  /** The page at a URL's path, whatever its origin. A twin stands for its page. Undefined outside the base. */
  pageAt(url: URL): Page | undefined {
    const { urls } = this;
    const path = urls.pathOf(url) ?? urls.pathOf(urls.resolve(url.pathname.replace(/^\/+/, '/')));
    if (path === undefined) return undefined;
    const original = originalPath(path);
    return (original && this.#find(original)) || this.#find(path) || this.#standInAt(original ?? path);
  }

  /** The page that a link would name if it had the site's base. */
  pageBelowBase({ pathname }: URL): Page | undefined {
    const url = this.urls.base === '/' ? undefined : this.urls.resolve(this.urls.base + pathname.slice(1));
    const page = url && this.pageAt(url);
    return page?.kind === 'absent' ? undefined : page;
  }

  /** Whether nothing answers there, as far as a build can tell. An app's own router may answer anywhere. */
  isDead(page: Page): boolean {
    if (page.kind !== 'absent' || /\.(?!html?$)[a-z]\w{0,4}$/i.test(page.path)) return false;
    this.#isApp ??=
      this.pages.some(({ kind }) => kind === 'shell') ||
      this.pages.every(({ kind, path }) => kind !== 'page' || this.urls.isHome(path));
    return (
      !this.#isApp &&
      !isElsewhere(this.context.built, this.urls.keyOf(page.path)) &&
      !this.context.folder.has(decodePath(page.path.slice(this.urls.base.length))) &&
      !this.serving.serve(page).some(({ ending }) => ending && ending.end !== 'error')
    );
  }
}
