// Changes to a sitemap that someone else has written. Every byte that need not change stays.
import type { Span, Splice } from '../../common/splices.js';
import type { SitemapEntry } from '../../options/page-types.js';
import { spaceBefore } from '../xml.js';
import type { Item, ParsedSitemap } from './parse.js';
import { asDecimal, declarationsFor, escapeXml, renderMedia } from './render.js';

export class SitemapEditor {
  readonly #splices: Splice[] = [];

  constructor(
    private readonly text: string,
    private readonly sitemap: ParsedSitemap,
  ) {}

  /** An element goes with the space before it. */
  cut({ start, end }: Span): void {
    this.#splices.push({ start: this.sitemap.root ? spaceBefore(this.text, start) : start, end, text: '' });
  }

  setHref({ start, end }: Span, url: string): void {
    const text = this.text
      .slice(start, end)
      .replace(/(?<=\shref\s*=\s*)("[^"]*"|'[^']*')/, () => `"${escapeXml(url)}"`);
    this.#splices.push({ start, end, text });
  }

  /** Writes these values in the schema's order. Media are added only where the item has none of the kind. */
  set(item: Item, { url, lastmod, changefreq, priority, images, videos, news }: Partial<SitemapEntry>): void {
    const { fields, children, start } = item;
    const loc = children.find(({ name }) => name === 'loc');
    if (!loc) {
      const at = this.text.indexOf(fields.loc ?? '', start);
      if (url && !this.sitemap.root)
        this.#splices.push({ start: at, end: at + (fields.loc?.length ?? 0), text: url });
      return;
    }
    const indent = this.text.slice(spaceBefore(this.text, loc.start), loc.start);
    const { prefix } = loc;
    const values = {
      loc: url,
      lastmod,
      changefreq,
      priority: priority === undefined ? priority : asDecimal(priority),
    };
    let after = loc.end;
    for (const [name, value] of Object.entries(values)) {
      const standing = children.find((child) => child.name === name);
      if (value && `${value}` !== fields[name]) {
        const text = `<${prefix}${name}>${escapeXml(`${value}`)}</${prefix}${name}>`;
        this.#splices.push(
          standing
            ? { start: standing.start, end: standing.end, text }
            : { start: after, end: after, text: indent + text },
        );
      }
      after = standing?.end ?? after;
    }
    const unless = <Value>(name: string, value: Value) => (name in fields ? undefined : value);
    const media = renderMedia({
      images: unless('image', images),
      videos: unless('video', videos),
      news: unless('news', news),
    });
    const end = children.at(-1)?.end ?? after;
    if (media) this.#splices.push({ start: end, end, text: indent + media });
  }

  splices(): Splice[] {
    const { start = 0, end = 0 } = this.sitemap.rootTag ?? {};
    const added = this.#splices
      .map(({ text }) => (/^\s*<(image|video|news):/.test(text) ? text : ''))
      .join('');
    const text = declarationsFor(added, this.text.slice(start, end));
    return text ? [{ start: end, end, text }, ...this.#splices] : this.#splices;
  }
}
