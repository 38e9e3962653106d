export interface Span {
  start: number;
  end: number;
}

/** A span, and the text to put in its place. */
export interface Splice extends Span {
  text: string;
}

/** The splices may come in any order, and must not overlap. */
export function applySplices(original: string, splices: readonly Splice[]): string {
  if (splices.length === 0) return original;
  let result = '';
  let copied = 0;
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += original.slice(copied, start) + text;
    copied = end;
  }
  return result + original.slice(copied);
}

/** A slice keeps the whole of its text in memory. Joining and slicing again makes a copy. */
export const detached = (slice: string): string => ` ${slice}`.slice(1);
