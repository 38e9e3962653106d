import { toText } from '../../common/bytes.js';
import { jsonc } from '../../common/lazy.js';
import { isMap } from '../../common/maps.js';
import type { Span } from '../../common/splices.js';
import { cutJoined, type List } from './list.js';

/** The key may stand anywhere, since some writers sort them. */
export const mayBeJsonFeed = (bytes: string): boolean =>
  /"version"\s*:\s*"https?:\\?\/\\?\/(www\.)?jsonfeed\.org\\?\/version/.test(bytes);

/** Undefined if it is no JSON. */
export function parseJson(bytes: string): unknown {
  try {
    return JSON.parse(toText(bytes).replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
}

const textOf = (value: unknown) => (/^(string|number)$/.test(typeof value) && `${value}`.trim()) || undefined;

/** Undefined if it is no JSON. Other JSON, which may hold a feed deeper down, has no items. */
export function parseJsonFeed(bytes: string): List | undefined {
  const json = parseJson(bytes);
  if (json === undefined) return undefined;
  const feed = isMap(json) && `${json.version}`.includes('jsonfeed.org/') ? json : {};
  const given: unknown[] = Array.isArray(feed.items) ? feed.items : [];
  const items = (given.length > 0 ? placesOfItems(bytes) : []).map((place, index) => {
    const { url, id, attachments } = isMap(given[index]) ? given[index] : ({} as Record<string, unknown>);
    return { ...place, link: textOf(url), id: textOf(id), isEpisode: Array.isArray(attachments) };
  });
  return { items, home: textOf(feed.home_page_url), cut: (cut) => cutJoined(items, cut) };
}

/** Of two keys of one name the last counts, as for `JSON.parse`. */
function placesOfItems(bytes: string): Span[] {
  const members = jsonc().parseTree(bytes.replace(/^\xEF\xBB\xBF/, '   '))?.children ?? [];
  const [, items] = members.findLast(({ children }) => children?.[0]?.value === 'items')?.children ?? [];
  return (items?.children ?? []).map(({ offset, length }) => ({ start: offset, end: offset + length }));
}
