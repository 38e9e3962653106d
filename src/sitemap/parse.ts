import { Parser } from 'htmlparser2';

export interface Span {
  start: number;
  end: number;
}

/** A `<url>` of a urlset, or a `<sitemap>` of an index. */
export interface Item extends Span {
  /** The text of its children, by name. */
  fields: Record<string, string>;
  links: (Span & { href: string; hreflang: string })[];
}

export interface ParsedSitemap {
  root: string;
  namespace?: string;
  items: Item[];
  /** Where an element is left open, or closed out of turn. */
  brokenAt?: number;
}

/** Reads a sitemap with the places of its items, so that one can be cut and all else stay as it is. */
export function parseSitemap(xml: string): ParsedSitemap {
  const sitemap: ParsedSitemap = { root: '', items: [] };
  let depth = 0;
  let item: Item | undefined;
  let text = '';
  const localName = (name: string) => name.slice(name.indexOf(':') + 1);
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        depth++;
        text = '';
        const span = { start: xml.lastIndexOf('<', parser.endIndex), end: 0 };
        if (depth === 1) {
          sitemap.root ||= localName(name);
          sitemap.namespace = attributes[name.includes(':') ? `xmlns:${name.split(':', 1)}` : 'xmlns'];
        } else if (depth === 2) {
          item = { ...span, fields: {}, links: [] };
        } else if (depth === 3 && localName(name) === 'link') {
          item?.links.push({ ...span, href: attributes.href ?? '', hreflang: attributes.hreflang ?? '' });
        }
      },
      ontext(piece) {
        text += piece;
      },
      onclosetag(name, isImplied) {
        const end = xml.indexOf('>', parser.endIndex) + 1;
        if (isImplied && xml[end - 2] !== '/') sitemap.brokenAt ??= parser.startIndex;
        const link = depth === 3 && localName(name) === 'link' && item?.links.at(-1);
        if (link) link.end = end;
        else if (item && depth === 3) item.fields[localName(name)] = text.trim();
        else if (item && depth === 2) sitemap.items.push({ ...item, end });
        depth--;
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return sitemap;
}
