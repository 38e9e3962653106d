import { decodeXML } from 'entities/decode';
import { toByteString, toText } from '../../common/bytes.js';
import { lineAt } from '../../common/lines.js';
import { openPage } from '../../formats/html/encoding.js';
import { parseJsonFeed } from '../../formats/lists/json-feed.js';
import { parseXmlFeed } from '../../formats/lists/xml-feed.js';
import { type Findings, heldAmong, holding, judgeItems, type ListFile } from './items.js';
import type { ListedSite } from './listed-site.js';

/** Wherever an item's own address may stand, in markup that can't be trusted. */
const ADDRESS =
  /(?:<(?:link|guid)\b[^<>]{0,200}?(?:>(?:\s{0,200}<!\[CDATA\[)?|href=["'])|"url"\s*:\s*")\s*([^\s<>"\]]+)/g;

const addressesIn = (bytes: string) =>
  [...bytes.matchAll(ADDRESS)].map(([, link = '']) => decodeXML(toText(link).replace(/\\|'.*/g, '')));

export function judgeFeed(site: ListedSite, list: ListFile, format: 'xml' | 'json'): Findings {
  const { html: text, utf16 } = openPage(list.bytes);
  // A cut in UTF-16 would have other places than the parser gives.
  const feed = utf16 ? undefined : (format === 'xml' ? parseXmlFeed : parseJsonFeed)(text);
  if (typeof feed === 'object') return judgeItems(site, list, feed);
  const line = feed === undefined ? undefined : lineAt(text, feed);
  const held = heldAmong(site, list, addressesIn(utf16 ? toByteString(text) : text), 'unreadable');
  return holding(held.map((one) => ({ ...one, line })));
}
