/** The index of the first item that is not less than `least`. */
export function lowerBound<Item extends string | number>(sorted: ArrayLike<Item>, least: Item): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as Item) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function* startingWith(sorted: readonly string[], prefix: string): Generator<string> {
  for (let at = lowerBound(sorted, prefix); sorted[at]?.startsWith(prefix); at++) yield sorted[at] as string;
}

/** Each run of neighbours with the same key. Unlike grouping, it holds one run at a time. */
export function* runsOf<Item, Key>(
  sorted: readonly Item[],
  keyOf: (item: Item) => Key,
): Generator<[Key, Item[]]> {
  let run: [Key, Item[]] | undefined;
  for (const item of sorted) {
    const key = keyOf(item);
    if (run && run[0] === key) {
      run[1].push(item);
      continue;
    }
    if (run) yield run;
    run = [key, [item]];
  }
  if (run) yield run;
}
