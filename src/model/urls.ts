import { decodePath } from '../common/decode-path.js';

/** How a host turns files into URLs. */
export interface UrlStyle {
  site?: string;
  base?: string;
  cleanUrls?: boolean;
  /** Whether `a/index.html` is served as `/a/`. Default: true. */
  folderSlash?: boolean;
  /** Whether, with clean URLs, `a.html` is served as `/a/`. Default: false. */
  fileSlash?: boolean;
  /** Whether `a/index.html` answers at `/a` too, with no redirect. */
  answersWithoutSlash?: boolean;
  /** The origins of the locales that have their own, by folder. `/fr/a` is then served as `/a` there. */
  domains?: Record<string, string>;
}

export const isHtmlFile = (file: string): boolean => /\.(html?|xhtml)$/i.test(file);

export const isIndexFile = (file: string): boolean => /(^|\/)index\.html?$/.test(file);

/** `a/index.html` for `a.html`, and the reverse. Where both exist, they are two pages. */
export const twinOf = (file: string): string =>
  pageKey(file).slice(1) + (isIndexFile(file) ? '.html' : '/index.html');

/** Sites and their sitemaps often differ by `www.` or by the scheme alone. */
export const isSameSite = (left: string, right: string): boolean =>
  left.replace(/^https?:\/\/(www\.)?/, '') === right.replace(/^https?:\/\/(www\.)?/, '');

export const isLoopback = (url = ''): boolean =>
  /^https?:\/\/(([\w-]+\.)*localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])([:/]|$)/i.test(url);

export const queryOf = (url: string): string => /^[^#?]*(\?[^#]*)/.exec(url)?.[1] ?? '';

/** Percent-encodes a path in which every character is literal. */
export function encodePath(path: string): string {
  if (/^[\w./-]*$/.test(path)) return path;
  // encodeURI throws on half a surrogate pair, and leaves alone what would start a query, a fragment or a wildcard.
  return encodeURI(path.replace(/\p{Cs}/gu, '\uFFFD')).replace(
    /[#?*]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** What all spellings of a page share: `/a` for `a.html`, `a/index.html`, `/a/` and `/a`. */
export function pageKey(fileOrPath: string): string {
  const rooted = fileOrPath.startsWith('/') ? fileOrPath : `/${fileOrPath}`;
  return rooted.replace(/\/index\.html?$|\.html$|\/$/, '') || '/';
}

/** The site's addresses. A `path` starts at the origin's root, is percent-encoded, and keeps its locale's folder. */
export class Urls {
  readonly origin: string | undefined;
  /** Starts and ends with a slash. */
  readonly base: string;
  readonly #settings: UrlStyle;

  constructor(settings: UrlStyle) {
    const site = settings.site ? new URL(settings.site) : undefined;
    const base = /[^/]/.test(settings.base ?? '') ? settings.base : site?.pathname;
    this.origin = site?.origin;
    this.base = encodePath(decodePath(`/${base ?? ''}/`.replace(/\/+/g, '/')));
    this.#settings = settings;
  }

  /** The origin of a path's locale, and the path there, if that locale has its own domain. Files stay where they are. */
  #onDomain(path: string): [origin: string, address: string] | undefined {
    const { domains } = this.#settings;
    const [, folder = '', rest = ''] =
      (domains && /^([^/?]*)\/?(.*)/s.exec(path.slice(this.base.length))) ?? [];
    const origin =
      domains && Object.hasOwn(domains, folder) && !/\.[a-z]\w{1,3}$/i.test(rest) && domains[folder];
    return origin ? [origin, this.base + rest] : undefined;
  }

  /** What a crawler asks for, on the path's own domain. */
  addressOf(path: string): string {
    return this.#onDomain(path)?.[1] ?? path;
  }

  urlOf(path: string): string {
    return this.#onDomain(path)?.join('') ?? (this.origin ?? '') + path;
  }

  /** The address of the file itself. */
  fileAddress(file: string): string {
    return this.base + encodePath(file);
  }

  /** The address that links and the sitemap use. */
  publicPath(file: string): string {
    return this.#pathAt(this.fileAddress(file));
  }

  /** The page's path as a `pages` rule would name it. */
  rulePath(file: string): string {
    return decodePath(`/${this.publicPath(file).slice(this.base.length)}`);
  }

  #pathAt(address: string): string {
    const { cleanUrls, folderSlash = true, fileSlash } = this.#settings;
    const folder = folderOfIndex(address);
    if (folder) return folderSlash || folder === '/' ? folder : folder.slice(0, -1);
    return cleanUrls && address.endsWith('.html')
      ? `${address.slice(0, -5)}${fileSlash ? '/' : ''}`
      : address;
  }

  /** Every address at which a static host serves the file. */
  addresses(file: string): string[] {
    const address = this.fileAddress(file);
    const path = this.#pathAt(address);
    const folder = folderOfIndex(address);
    if (folder && folder !== path) return [path, folder, address];
    return path === address ? [path] : [path, address];
  }

  /** A link as a URL. Without `site`, a stand-in origin lets relative links resolve. */
  resolve(link: string, from: string = this.base): URL | undefined {
    return URL.parse(link, URL.parse(from, this.origin ?? 'https://site.invalid')?.href) ?? undefined;
  }

  /** The URL's path in our encoding, if it is on this site's origin and below its base. */
  pathOf(url: URL | undefined): string | undefined {
    if (!url) return undefined;
    const path = encodePath(decodePath(url.pathname));
    if (!`${path}/`.startsWith(this.base)) return undefined;
    if (!this.origin || url.origin === this.origin) return path;
    const [folder] =
      Object.entries(this.#settings.domains ?? {}).find(([, origin]) => origin === url.origin) ?? [];
    return folder && `${this.base}${folder}/${path.slice(this.base.length)}`;
  }

  /** The same for a link, which needs no parsing if it is spelled as we would spell it. */
  pathOfLink(link: string, from?: string): string | undefined {
    const path = this.origin && link.startsWith(this.origin + this.base) && link.slice(this.origin.length);
    return path && /^[\w/-]*(\.html)?$/.test(path) ? path : this.pathOf(this.resolve(link, from));
  }

  /** Like `pathOfLink`, but with or without `www.`, and in either scheme. */
  pathOnSite(link: string): string | undefined {
    const exact = this.pathOfLink(link);
    if (exact !== undefined) return exact;
    const url = this.resolve(link);
    if (!url || (this.origin && !isSameSite(url.origin, this.origin))) return undefined;
    return this.pathOf(this.resolve(url.pathname.replace(/^\/+/, '/')));
  }

  /** The name of the file that a link spells out. */
  fileAt(link: string): string | undefined {
    const path = this.pathOnSite(link);
    return path && decodePath(path.slice(this.base.length));
  }

  isHome(path: string): boolean {
    return this.keyOf(path) === '/';
  }

  keyOf(path: string): string {
    return pageKey(decodePath(path.slice(this.base.length)));
  }
}

function folderOfIndex(address: string): string | undefined {
  if (address.endsWith('/index.html')) return address.slice(0, -10);
  return address.endsWith('/index.htm') ? address.slice(0, -9) : undefined;
}
