// The built pages, as sources are matched against them.
import { decodePath } from '../../common/decode-path.js';
import type { Folder } from '../../files/folder.js';
import { openPage } from '../../formats/html/encoding.js';
import { readFacts } from '../../formats/html/facts.js';
import { isHtmlFile } from '../../model/urls.js';
import { type Address, addressOf, isLanguage } from './names.js';
import { fold, readShown, type Shown } from './text.js';

export interface OpenPage extends Address, Shown {
  file: string;
  /** Its `lang` attribute, folded. */
  lang?: string;
  isRedirect: boolean;
}

export class Site {
  readonly pages: string[];
  /** The folders at the top that hold a language's pages, by the folded language. */
  readonly languages = new Map<string, string>();

  /** The pages that sources ask to be listed on, by `listKey`. */
  readonly lists = new Set<string>();

  /** `base` starts and ends with a slash. */
  constructor(
    private readonly folder: Folder,
    private readonly base: string,
  ) {
    // A link gets the flags of the page that it leads to.
    const isLink = (file: string) =>
      folder.has(folder.realNames.get(file) ?? folder.linkedFiles.get(file) ?? '');
    this.pages = folder.files.filter((file) => isHtmlFile(file) && !isLink(file));
    // Hugo gives the language at the root a folder too, for a redirect.
    for (const file of this.pages) {
      const [, top = ''] = /^([^/]+)\/(?!index\.html$|page\/\d)/.exec(file) ?? [];
      // A section such as `cs` has lists there, and Hugo has redirects there for the language at the root.
      if (isLanguage(top) && !this.languages.has(fold(top)) && !this.open(file).isRedirect)
        this.languages.set(fold(top), top);
    }
  }

  open(file: string): OpenPage {
    const bytes = this.folder.read(file) ?? '';
    const page = openPage(bytes);
    const html = page.utf16 ? page.html : Buffer.from(bytes, 'latin1').toString();
    const { lang, refresh } = readFacts(html);
    return { ...addressOf(file), ...readShown(html), file, lang: lang && fold(lang), isRedirect: !!refresh };
  }

  /** The page that a file's `permalink` or `url` names, if that can be only one. */
  pageNamedBy({ permalink, url }: Record<string, unknown>, language = ''): string | undefined {
    const given = permalink ?? url;
    if (typeof given !== 'string' || !given.trim() || given.includes('//')) return undefined;
    const path = given.trim().replace(/^\.?\/?/, '/');
    const asGiven = this.#filesAt(path);
    const top = this.languages.get(language);
    const translated = top ? this.#filesAt(`/${top}${path}`) : [];
    // Hugo puts only a relative `url` below the language's folder. Jekyll's plugins put any permalink there.
    const ways =
      given === permalink
        ? [[...asGiven, ...translated]]
        : [given.startsWith('/') ? [] : translated, asGiven];
    const belowBase = path.startsWith(this.base) ? this.#filesAt(path.slice(this.base.length - 1)) : [];
    const [file, rival] = [...ways, belowBase].find(({ length }) => length > 0) ?? [];
    return rival ? undefined : file;
  }

  #filesAt(path: string): string[] {
    const endings = path.endsWith('/') ? ['index.html'] : ['', '.html', '/index.html'];
    const names = new Set(
      [path, decodePath(path)].flatMap((one) => endings.map((end) => one.slice(1) + end)),
    );
    return [...names].filter((file) => isHtmlFile(file) && this.folder.has(file));
  }
}
