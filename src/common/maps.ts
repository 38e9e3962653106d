import { detached } from './splices.js';

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Like `Map.groupBy`, but items whose key is undefined are left out. */
export function groupWhereKeyed<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key | undefined,
): Map<Key, Item[]> {
  const groups = Map.groupBy(items, keyOf);
  groups.delete(undefined);
  return groups as Map<Key, Item[]>;
}

const MOST_REMEMBERED = 1000;

/** Gives the value that it has made for a key before. It forgets all once it knows too many, since a server runs for ever. */
export function remembering<Value>(): (key: string, make: () => Value) => Value {
  const known = new Map<string, Value>();
  return (key, make) => {
    if (known.has(key)) return known.get(key) as Value;
    if (known.size >= MOST_REMEMBERED) known.clear();
    const value = make();
    known.set(detached(key), value);
    return value;
  };
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || Object.isFrozen(value)) return value;
  Object.freeze(value);
  if (Array.isArray(value)) value.forEach(deepFreeze);
  else for (const key in value) if (typeof value[key] === 'object') deepFreeze(value[key]);
  return value;
}
