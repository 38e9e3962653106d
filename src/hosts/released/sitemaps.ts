// The pages of an earlier release, from its sitemaps: on a disk, or on the live site.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { toText } from '../../common/bytes.js';
import { decodePath } from '../../common/decode-path.js';
import { lineAt, lineCounter } from '../../common/lines.js';
import { detached } from '../../common/splices.js';
import { readIfThere } from '../../files/access.js';
import { unzipped } from '../../formats/sitemap/gzip.js';
import { parseSitemap } from '../../formats/sitemap/parse.js';

/** The earlier release, or a part of it, can't be read. A comparison with the rest would look clean, and be wrong. */
export class Unreadable extends Error {}

export interface SitemapSource {
  /** Where a link to a sitemap leads. Undefined if that is not to be read. */
  locate(link: string): string | undefined;
  /** A byte string. */
  read(location: string): Promise<string> | string;
}

const MOST_SITEMAPS = 2000;
const AT_A_TIME = 4;

/** Every URL in these sitemaps, and in those that their indexes name; and the place of each entry that has none. */
export async function readSitemaps(
  first: readonly string[],
  source: SitemapSource,
  onProgress?: (done: number, total: number, what: string) => void,
): Promise<{ links: string[]; unread: string[] }> {
  const known = new Set(first);
  const unread = new Map<string, string[]>();
  const lists = new Map<string, string[]>();
  const queue = [...known];
  const readOne = async (location: string) => {
    const text = unzipped(await source.read(location));
    if (text === undefined) throw new Unreadable(`${location} is damaged, or holds more than 50 MB.`);
    const parsed = parseSitemap(text);
    // A feed may stand in for a sitemap, and lists only a few of the pages.
    if (!parsed && /<(rss|feed)[\s>]/.test(text.slice(0, 1000))) return;
    if (!parsed)
      throw new Unreadable(
        /^\W*(!doctype h|html)/i.test(text)
          ? `${location} is an HTML page, and no sitemap.`
          : `${location} is no sitemap. One holds a <urlset>, or a full URL on each line, the first too.`,
      );
    if (parsed.broken)
      throw new Unreadable(
        `${location}:${lineAt(text, parsed.broken[1])} is cut short or broken: ${parsed.broken[0]}.`,
      );
    const { usable = [], others = [] } = Object.groupBy(parsed.items, ({ fields: { loc = '' } }) =>
      // An index may name its parts as the files beside it.
      (
        parsed.root === 'sitemapindex'
          ? loc
          : /^(https?:\/)?\//i.test(loc) && URL.canParse(loc, 'https://site.invalid')
      )
        ? 'usable'
        : 'others',
    );
    const lineOf = lineCounter(text);
    unread.set(
      location,
      others.map(({ start }) => `${location}:${lineOf(start)}`),
    );
    const links = usable.map(({ fields }) => detached(toText(fields.loc ?? '')));
    if (parsed.root !== 'sitemapindex') lists.set(location, links);
    else
      for (const part of links.flatMap((link) => source.locate(link) ?? []))
        if (known.size < known.add(part).size) queue.push(part);
    if (known.size > MOST_SITEMAPS)
      throw new Unreadable(`The indexes name more than ${MOST_SITEMAPS} sitemaps.`);
    onProgress?.(known.size - queue.length, known.size, 'sitemaps');
  };
  while (queue.length > 0) await Promise.all(queue.splice(0, AT_A_TIME).map(readOne));
  const inOrder = (found: typeof lists) =>
    [...found.keys()].sort().flatMap((location) => found.get(location) ?? []);
  return { links: inOrder(lists), unread: inOrder(unread) };
}

/** The parts of an index stand beside it, under their paths or a tail of those. */
export function sitemapsOnDisk(file: string, isSkipped: (url: URL) => boolean): SitemapSource {
  return {
    read: (location) => readFileSync(location, 'latin1'),
    locate(link) {
      const url = URL.parse(link, 'https://site.invalid');
      const segments = decodePath(url?.pathname ?? '')
        .split(/[/\\]/)
        .filter((segment) => !/^\.*$/.test(segment));
      if (url && isSkipped(url)) return undefined;
      const tails = segments.map((_, index) => path.join(path.dirname(file), ...segments.slice(index)));
      const found = tails.find(
        (one) => one !== path.normalize(file) && readIfThere(one, 'latin1') !== undefined,
      );
      if (!found) throw new Unreadable(`${file} names ${link}, which is not beside it.`);
      return found;
    },
  };
}
