import { remembering } from '../common/maps.js';
import type { Splice } from '../common/splices.js';
import { inBytes } from '../formats/html/encoding.js';
import { setRobotsTag } from '../formats/html/robots-tag.js';
import { leaveSearch } from '../formats/html/search-attribute.js';
import type { Page, SiteModel } from '../model/site-model.js';
import type { Written } from './output.js';

/** Each page's robots tag, its attribute for Pagefind, and the end of its frontmatter block. */
export function tags({ kind, pages }: { kind: SiteModel['kind']; pages: readonly Page[] }): Written {
  const remember = kind === 'only-copy';
  // Most pages get the same text, and share it.
  const texts = remembering<string>();
  const shared = ({ start, end, text }: Splice) => ({ start, end, text: texts(text, () => text) });
  const edits = pages.flatMap(({ file, placement, searchRoot, intent, cleanup, utf16 }) => {
    if (!file || !(placement || searchRoot || cleanup)) return [];
    const tag = placement
      ? setRobotsTag(placement, intent.robots, {
          remember,
          isXml: /\.xhtml$/i.test(file),
          isStaging: intent.isStaging,
        })
      : [];
    const attribute = searchRoot ? leaveSearch(searchRoot, remember) : [];
    return [cleanup?.tags ?? [], cleanup?.block ?? [], [...tag, ...attribute].map(shared)]
      .filter((splices) => splices.length > 0)
      .map((splices) => ({ file, splices: inBytes(splices, utf16) }));
  });
  return { edits };
}
