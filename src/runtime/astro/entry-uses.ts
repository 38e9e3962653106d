import { isMap } from '../../common/maps.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { FlagReader } from '../../flags/read.js';
import { isSubject } from '../../model/ownership/by-name.js';
import type { AstroEntryUse, Manifest } from './bridge.js';
import { type AstroEntry, fileOfEntry, keyOfEntry, liveEntryOf } from './entry.js';
import { plainField } from './internals.js';
import { shared } from './watch.js';

export const namesOf = (entry: AstroEntry): string[] =>
  [entry.id, plainField(entry, 'slug'), plainField(entry.data, 'slug')].filter(
    (name) => typeof name === 'string',
  );

/** An entry that figures on a page in no way yet. */
export function useOf(entry: AstroEntry, manifest: Manifest, reader: FlagReader): AstroEntryUse {
  const { collection, isLive, data } = entry;
  const [names, file] = [namesOf(entry), fileOfEntry(entry, manifest)];
  const problems: Diagnostic[] = [];
  const live = isLive && isMap(data) ? { ...reader.read(data, file, problems), names, problems } : undefined;
  return { entry: keyOfEntry(entry), file, collection, names, live };
}

/** How each entry figures on a page: in its props, in a list among them, or with its body. */
export function entryUsesOf(
  props: unknown,
  shown: Iterable<AstroEntry>,
  describe: (entry: AstroEntry) => AstroEntryUse,
): AstroEntryUse[] {
  const uses = new Map<string, AstroEntryUse>();
  const useFor = (entry: AstroEntry): AstroEntryUse => {
    const use = uses.get(keyOfEntry(entry)) ?? describe(entry);
    uses.set(use.entry, use);
    return use;
  };
  // Props may be the entry, hold it, or hold a theme's object that holds it.
  const search = (value: unknown, depth: number): void => {
    const entry = asEntry(value);
    if (entry) useFor(entry).inProps = true;
    if (isMap(value) && depth < 2 && (!entry || depth === 0))
      for (const inner of Object.values(value)) search(inner, depth + 1);
  };
  search(props, 0);
  for (const entry of shown) useFor(entry).shown = true;

  const doubtful = [...uses.values()].filter((use) => !isSubject(use));
  const lists = doubtful.length > 0 ? [...partsOf(props, isList)].filter(isList).map(entriesIn) : [];
  for (const use of doubtful) use.inList = lists.some((keys) => keys.has(use.entry));
  return [...uses.values()];
}

const isList = (value: unknown): value is unknown[] | Set<unknown> | Map<unknown, unknown> =>
  Array.isArray(value) || value instanceof Set || value instanceof Map;

/** All that a value holds, however deep, but nothing inside an entry, a class's instance or what `isEnd` names. */
function partsOf(root: unknown, isEnd: (value: unknown) => boolean = () => false): Set<unknown> {
  const parts = new Set([root]);
  for (const part of parts) {
    if (part !== root && (isEnd(part) || asEntry(part))) continue;
    const isPlain = isMap(part) && [Object.prototype, null].includes(Object.getPrototypeOf(part));
    for (const inner of isList(part) ? part.values() : isPlain ? Object.values(part) : [])
      if (typeof inner === 'object' || typeof inner === 'function') parts.add(inner);
  }
  return parts;
}

/** A route often hands the same list of all posts to each of its pages. */
const listed = new WeakMap<object, Set<string>>();

function entriesIn(list: object): Set<string> {
  const keys =
    listed.get(list) ?? new Set([...partsOf(list)].flatMap((part) => asEntry(part) ?? []).map(keyOfEntry));
  listed.set(list, keys);
  return keys;
}

function asEntry(value: unknown): AstroEntry | undefined {
  if (typeof value === 'function') return shared.entryOfContent.get(value);
  if (!isMap(value)) return undefined;
  // Themes that spread an entry into their own object may change its id, so its Content counts first.
  const known =
    (typeof value.Content === 'function' && shared.entryOfContent.get(value.Content)) || liveEntryOf(value);
  if (known) return known;
  if (typeof value.collection === 'string' && typeof value.id === 'string' && 'data' in value)
    return value as unknown as AstroEntry;
  // A Markdown module, from `import.meta.glob`.
  if (typeof value.file !== 'string' || !isMap(value.frontmatter)) return undefined;
  const [, collection = '', id = ''] = /^(.*?)\/([^/]*(?:\/index\.\w+)?)$/.exec(value.file) ?? [];
  return { collection, id, filePath: value.file, data: value.frontmatter };
}
