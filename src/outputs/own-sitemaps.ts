import { zlib } from '../common/lazy.js';
import { applySplices } from '../common/splices.js';
import { count } from '../diagnostics/wording.js';
import type { Edit } from '../files/edits.js';
import { unzipped } from '../formats/sitemap/gzip.js';
import { countByReason } from '../model/reasons.js';
import type { Output } from './output.js';

/** The site's own sitemaps, as the model has pruned them. Each keeps its format. */
export const ownSitemaps: Output = ({ sitemaps }, files) => {
  const edits: Edit[] = [];
  const notes: string[] = [];
  for (const { file, fate, items, splices, isIndex, isGzipped } of sitemaps.own) {
    if (fate === 'removed') edits.push({ file, content: null });
    if (fate !== 'pruned') continue;
    if (!isGzipped) edits.push({ file, splices });
    else if (splices.length > 0) {
      const text = unzipped(files.read(file) ?? '') ?? '';
      edits.push({
        file,
        content: zlib()
          .gzipSync(Buffer.from(applySplices(text, splices), 'latin1'))
          .toString('latin1'),
      });
    }
    const reasons = items.flatMap(({ barredBy }) => barredBy ?? []);
    const why = reasons.length > 0 ? ` (${countByReason(reasons)})` : '';
    if (!isIndex)
      notes.push(
        `${file} (the site's own sitemap: kept, with ${count(reasons.length, 'URL')} taken out${why})`,
      );
  }
  return { edits, notes };
};
