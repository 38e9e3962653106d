// The addresses of the pages that a finished search index holds.

import { toText } from '../../common/bytes.js';
import { babel, jsonc, zlib } from '../../common/lazy.js';
import { isMap } from '../../common/maps.js';
import { parseJson } from './json-feed.js';
import type { MiniSearchIndex } from './mini-search.js';

/** A fragment is one page, or a map of pages, as JSON behind a signature. */
export function pagefindAddresses(fragment: string): string[] {
  try {
    const json = JSON.parse(
      `${zlib().gunzipSync(Buffer.from(fragment, 'latin1'))}`.replace(/^pagefind_dcd/, ''),
    );
    return (json.url ? [json] : Object.values(json)).flatMap((page) => page.url ?? []);
  } catch {
    return [];
  }
}

/** VitePress's chunk is one string, which holds the index as JSON. */
export function vitePressAddresses(chunk: string): string[] {
  try {
    const [first] = babel().parse(toText(chunk), { sourceType: 'module' }).program.body;
    const node = first?.type === 'VariableDeclaration' ? first.declarations[0]?.init : undefined;
    const json = node?.type === 'TemplateLiteral' ? node.quasis[0]?.value.cooked : node?.extra?.rawValue;
    return Object.values((JSON.parse(`${json}`) as MiniSearchIndex).documentIds);
  } catch {
    return [];
  }
}

const ADDRESS_KEY = /^(url|uri|u|href|link|permalink|relpermalink|relurl|location|path|route|slug|id|ref)$/i;
const TEXT_KEY = /^(text|contents?|content_(text|html)|body|plain|summary|excerpt|description)$/i;
const LONG_TEXT = 80;

/**
 * The addresses of each record, among others of its kind, that has text beside them. A manifest of routes has none.
 * In a file that is named for searching, a title is text enough.
 */
export function jsonRecords(bytes: string, isNamedForSearch: boolean): string[][] {
  const isText = ([key, value]: [string, unknown]) =>
    typeof value === 'string' &&
    /\S/.test(value) &&
    (TEXT_KEY.test(key) ||
      (isNamedForSearch && /^(title|t)$/i.test(key)) ||
      (value.length > LONG_TEXT && value.includes(' ')));
  // A bare word is a name, unless it stands where MkDocs puts a path.
  const addressIn = ([key, value]: [string, unknown]) =>
    typeof value === 'string' && ADDRESS_KEY.test(key) && (key === 'location' || /\/|\.html/.test(value))
      ? value
      : [];
  const records: string[][] = [];
  // Templates write such files with stray commas, or as a script's assignment.
  const pending = [
    isNamedForSearch ? jsonc().parse(toText(bytes).replace(/^[^=[{]{1,99}=/, '')) : parseJson(bytes),
  ];
  for (const holder of pending) {
    const held = typeof holder === 'object' && holder ? Object.entries(holder) : [];
    const isCollection = Array.isArray(holder) || held.every(([, value]) => isMap(value));
    for (const [key, value] of held) {
      const fields = isCollection && isMap(value) ? Object.entries(value) : [];
      const addresses = fields.some(isText) ? fields.flatMap(addressIn) : undefined;
      // Quartz has each page under its path.
      if (addresses)
        records.push(addresses.length === 0 && isNamedForSearch && /\D/.test(key) ? [key] : addresses);
      if (typeof value === 'object') pending.push(value);
    }
  }
  return records;
}
