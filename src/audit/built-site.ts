import { decodePath } from '../flags/decode-path.js';
import { type PageFacts, readFacts } from '../html/facts.js';
import { findSitemaps } from '../output/find-sitemaps.js';
import type { Folder } from '../output/folder.js';
import { openPage, type PageText } from '../output/page-text.js';
import { describePage, type Page } from '../pages/page.js';
import type { Urls } from '../pages/urls.js';
import { Matcher } from '../robots-txt/match.js';
import { parse, type RobotsFile } from '../robots-txt/parse.js';
import { type ParsedSitemap, parseSitemap } from '../sitemap/parse.js';

export interface BuiltPage extends Pick<Page, 'path' | 'unlisted'> {
  file: string;
  html(): string;
  facts: PageFacts;
}

/** A finished folder, as a crawler meets it. */
export class BuiltSite {
  readonly files: string[];
  readonly robots: RobotsFile;
  readonly matcher: Matcher;
  readonly #names: Set<string>;

  constructor(
    readonly folder: Folder,
    readonly urls: Urls,
  ) {
    this.files = folder.list();
    this.#names = new Set(this.files);
    this.robots = parse((this.has('robots.txt') && folder.read('robots.txt')) || '');
    this.matcher = new Matcher(this.robots);
  }

  /** By its exact name, on a disk that ignores case too. */
  has(file: string): boolean {
    return this.#names.has(file);
  }

  /** The file that a static host serves for a path below the base. */
  fileFor(path: string): string | undefined {
    const key = this.urls.keyOf(path).slice(1);
    const exact = decodePath(path.slice(this.urls.base.length));
    const index = `${key}/index.html`.replace(/^\//, '');
    const candidates = path.endsWith('/') ? [index, `${key}.html`] : [exact, `${key}.html`, index];
    return [...candidates, index.slice(0, -1)].find((file) => this.has(file));
  }

  /** With `seen`, the file is read only if its markup is asked for. */
  page(file: string, seen?: PageFacts): BuiltPage {
    let text: PageText | undefined;
    const open = () => {
      text ??= openPage(this.folder.read(file) ?? '');
      return text;
    };
    const facts = seen ?? readFacts(open().html, open().decode);
    const { path, unlisted } = describePage(file, facts, { urls: this.urls, locales: [], folder: this });
    return { file, html: () => open().html, facts, path, unlisted };
  }

  *sitemaps(): Generator<{ file: string; xml: string; parsed: ParsedSitemap }> {
    for (const [file, xml] of findSitemaps(this.folder, this.files, this.robots, this.urls)) {
      yield { file, xml, parsed: parseSitemap(xml) };
    }
  }
}
