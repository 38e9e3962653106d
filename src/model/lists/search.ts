// Finished search indexes. We cut none, but tell which hidden pages they hold.

import { groupWhereKeyed } from '../../common/maps.js';
import { jsonRecords, pagefindAddresses, vitePressAddresses } from '../../formats/lists/search-indexes.js';
import type { HeldReason, Page } from '../site-model.js';
import { type Findings, holding, type ListFile } from './items.js';
import { Links } from './links.js';
import { isHiddenFrom, type ListedSite } from './listed-site.js';

/** Each record is one page's, and may give several addresses. Indexes differ in whether those have the base. */
function judgeRecords(site: ListedSite, records: readonly string[][], reason: HeldReason): Findings {
  const links = new Links(site, '', { items: records.flat().map((link) => ({ link, start: 0, end: 0 })) });
  const pageOf = (link: string): Page | [] => {
    const pages = [link, link.replace(/^\/(?!\/)/, './')].map((one) => links.pageOf(one));
    return pages.find((page) => page && page.kind !== 'absent') ?? [];
  };
  return holding(
    records.flatMap((addresses) => {
      const pages = addresses.flatMap(pageOf);
      return pages[0] && pages.every((page) => isHiddenFrom('search', page))
        ? { path: pages[0].path, reason }
        : [];
    }),
  );
}

export const judgeJsonIndex = (site: ListedSite, { file, bytes }: ListFile): Findings =>
  judgeRecords(
    site,
    jsonRecords(bytes, /search|lunr|fuse|contentindex|^([\w-]{2,5}\/)?index\.json$/i.test(file)),
    'json-index',
  );

/** Those that are known by their names. */
export function* namedIndexes(site: ListedSite): Generator<[file: string, Findings]> {
  const { files, read } = site.context.folder;
  const judge = (some: string[], addressesIn: (bytes: string) => string[], reason: HeldReason) =>
    judgeRecords(
      site,
      some.flatMap((file) => addressesIn(read(file) ?? '').map((address) => [address])),
      reason,
    );
  for (const [folder, fragments] of groupWhereKeyed(
    files,
    (file) => /^(.*)\/fragment\/[^/]+\.pf_fragment$/s.exec(file)?.[1],
  ))
    yield [folder, judge(fragments, pagefindAddresses, 'pagefind')];
  for (const file of files) {
    if (/@localSearchIndex[^/]*\.js$/.test(file))
      yield [file, judge([file], vitePressAddresses, 'vitepress')];
    if (/(search[_-]?(index|data)|lunr-store)[^/]*\.js$/.test(file))
      yield [file, judgeJsonIndex(site, { file, kind: 'search', bytes: read(file) ?? '' })];
  }
}
