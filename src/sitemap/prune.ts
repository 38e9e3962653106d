import type { ParsedSitemap, Span } from './parse.js';

/** Cuts the items whose URL must go, and the hreflang links to such URLs. Undefined if no item is left. */
export function pruneSitemap(
  xml: string,
  { items }: ParsedSitemap,
  mustGo: (url: string) => boolean,
): { xml: string | undefined; removed: number } {
  const cuts: Span[] = [];
  let removed = 0;
  for (const item of items) {
    if (item.fields.loc && mustGo(item.fields.loc)) {
      cuts.push(item);
      removed++;
    } else {
      cuts.push(...item.links.filter(({ href, hreflang }) => hreflang && mustGo(href)));
    }
  }
  if (removed > 0 && removed === items.length) return { xml: undefined, removed };

  let kept = '';
  let copied = 0;
  for (const { start, end } of cuts) {
    kept += xml.slice(copied, start).trimEnd();
    copied = end;
  }
  return { xml: kept + xml.slice(copied), removed };
}
