import type { Span } from '../../common/splices.js';
import { parseXml, spaceBefore, type XmlDocument, type XmlElement } from '../xml.js';

/** A `<url>` of a urlset, or a `<sitemap>` of an index. */
export interface Item extends Span {
  /** The text of its children, by name. */
  fields: Record<string, string>;
  children: XmlElement[];
}

export interface ParsedSitemap extends Pick<XmlDocument, 'broken'> {
  /** Empty for a text sitemap. */
  root: string;
  /** The root's opening tag, without its `>`. */
  rootTag?: Span;
  namespace?: string;
  items: Item[];
}

/** Files that were joined, or pasted together, have byte-order marks and no-break spaces before their lines. */
const TEXT_LINE =
  /(?<=^|^\xEF\xBB\xBF|[\r\n])(?!^\xEF)(?:[ \t]|\xEF\xBB\xBF|\xC2\xA0)*([!-~][^\r\n]*)(?:\r\n?|\n|$)/g;

/** Undefined if it is no sitemap. Items have their places, so that one can be cut and all else stay as it is. */
export function parseSitemap(bytes: string): ParsedSitemap | undefined {
  const start = bytes.slice(0, 4096);
  if (/<(\w+:)?(urlset|sitemapindex)[\s/>]/.test(start)) return fromXml(parseXml(bytes, 3));
  if (!/^(\xEF\xBB\xBF)?\s*https?:\/\//i.test(start)) return undefined;
  const items = [...bytes.matchAll(TEXT_LINE)].map(({ 0: line, 1: loc = '', index }) => ({
    start: index,
    end: index + line.length,
    fields: { loc: loc.slice(0, spaceBefore(loc, loc.length)) },
    children: [],
  }));
  return { root: '', items };
}

function fromXml({ roots, broken }: XmlDocument): ParsedSitemap {
  const items = roots
    .flatMap((root) => root.children)
    .map(({ start, end, prefix, children }): Item => {
      const [, second] = children.filter((child) => child.name === 'loc' && child.prefix === prefix);
      if (second && second.start < (broken?.[1] ?? Infinity))
        broken = ['an entry may have only one loc', second.start];
      return {
        start,
        end,
        children,
        fields: Object.fromEntries(children.map(({ name, text }) => [name, text])),
      };
    });
  const [root] = roots;
  return {
    root: root?.name ?? '',
    rootTag: root && { start: root.start, end: root.tagEnd },
    namespace: root?.attributes[root.prefix ? `xmlns:${root.prefix.slice(0, -1)}` : 'xmlns'],
    items,
    broken,
  };
}
