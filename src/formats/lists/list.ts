import type { Span, Splice } from '../../common/splices.js';

/** What a list says of one page. Its links are text, as they are written but for the format's own escapes. */
export interface ListItem extends Span {
  /** The address that it gives as its own. */
  link?: string;
  /** An address that outranks `link`, if a page is there. */
  permalink?: string;
  /** What tells it from another item with the same link. It may look like an address, and be none. */
  id?: string;
  /** An address in a form that the format doesn't have. */
  unsureLink?: string;
  /** What its links are relative to, the outermost first. */
  bases?: string[];
  /** It carries audio or video, and may have no page of its own. */
  isEpisode?: boolean;
}

/** A file that someone else has written, from which items can be cut. */
export interface List {
  items: ListItem[];
  /** The page that the list as a whole belongs to. */
  home?: string;
  /** Leaves every other byte as it is. */
  cut(items: ReadonlySet<ListItem>): Splice[];
}

export const removal = ({ start, end }: Span): Splice => ({ start, end, text: '' });

/** Cuts from parts that have a separator between them, and takes one separator with each. */
export function cutJoined<Part extends Span>(parts: readonly Part[], cut: ReadonlySet<Span>): Splice[] {
  const lastKept = parts.findLastIndex((part) => !cut.has(part));
  return parts.flatMap((part, index) => {
    if (!cut.has(part)) return [];
    return index < lastKept
      ? removal({ start: part.start, end: parts[index + 1]?.start ?? part.end })
      : removal({ start: parts[index - 1]?.end ?? part.start, end: part.end });
  });
}
