/** The index of the first item that is not less than `text`. */
export function lowerBound(sorted: readonly string[], text: string): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as string) < text) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function* startingWith(sorted: readonly string[], prefix: string): Generator<string> {
  for (let at = lowerBound(sorted, prefix); sorted[at]?.startsWith(prefix); at++) yield sorted[at] as string;
}
