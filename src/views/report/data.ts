import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { isDocumentFile } from '../../model/pages/meant-files.js';
import { LIST_REASONS } from '../../model/reasons.js';
import { flagsOf, type Recorded, type RecordedFlag } from '../../model/recorded.js';
import type { ListReason, PageRecord, SiteModel } from '../../model/site-model.js';
import { type Standing, standingOf } from '../../model/standing.js';
import { Urls } from '../../model/urls.js';
import { STAGING_NOTE } from '../summary.js';
import type { Packed, ReportData, Shape } from './rows.js';

/** For a page that a sitemap lists although it is out of search. */
const REASONS: Partial<Record<Standing, ListReason>> = {
  flag: 'flag',
  staging: 'staging',
  noindex: 'tag',
  blocked: 'robots-txt',
  canonical: 'canonical-elsewhere',
  redirect: 'redirect',
  none: 'error-page',
};

function rowOf(page: PageRecord, flags: readonly RecordedFlag[]): Shape['row'] {
  const { crawl, index, list } = page.verdict;
  const [standing] = standingOf(page);
  if (page.kind === 'file' && !list.yes && !(standing === 'flag' && isDocumentFile(page.path)))
    return undefined;
  const answers: [boolean, boolean, boolean] = [crawl.yes, index.yes, list.yes];
  const names = [...new Set(flags.map(({ flag }) => (flag === 'sitemap' ? 'sitemap: false' : flag)))].join(
    ', ',
  );
  if (standing === 'open' && (list.yes || list.reason === 'no-sitemap'))
    return { group: 'listed', reason: names, answers };
  if (standing === 'staging') return { group: 'flagged', reason: LIST_REASONS.staging, answers };
  if (
    standing === 'flag' ||
    list.reason === 'flag' ||
    (standing === 'open' && names.includes('sitemap: false'))
  )
    return { group: 'flagged', reason: names || LIST_REASONS.flag, answers };
  return { group: 'other', reason: LIST_REASONS[(list.yes && REASONS[standing]) || list.reason], answers };
}

export function reportData(
  model: SiteModel,
  diagnostics: readonly Diagnostic[],
  { recorded, note }: { recorded?: Recorded; note?: string } = {},
): ReportData {
  const { kind, robotsTxt, platform, sitemaps, lists } = model;
  const urls = new Urls(model.urls);
  const shapes = new Map<string, number>();
  const pages = model.pages.map((record): Packed => {
    const { path, file = '', intent, isTagged, hasHeader, leadsAway, facts, left, listing, verdict } = record;
    const { source = record.source === file && kind === 'published' ? '' : record.source, ...known } =
      recorded?.(file) ?? {};
    const { line = 0, detail, ...list } = verdict.list;
    const shape: Shape = {
      page: {
        kind: record.kind,
        intent,
        isTagged,
        hasHeader,
        isStale: record.isStale,
        leadsAway,
        left,
        listing: record.kind === 'file' && listing ? {} : undefined,
        facts: facts && {
          isDocument: true,
          robotsTags: facts.robotsTags,
          refresh: facts.refresh,
          canonical: leadsAway && facts.canonical,
        },
        verdict: { list: { ...list, detail: list.yes && detail === urls.urlOf(path) ? undefined : detail } },
      },
      recorded: known.flags && { flags: known.flags, left: known.left },
      row: rowOf(record, known.flags ?? flagsOf(record)),
    };
    return [path, shapes.getOrInsert(JSON.stringify(shape), shapes.size), file, source ?? '', line];
  });
  // A page's own entry stands in its record.
  const own = sitemaps.own.map((sitemap) => ({
    ...sitemap,
    splices: [],
    items: sitemap.items.filter(({ loc, isAbsent }) => isAbsent || loc.includes('?')),
  }));
  const isStaging = model.staging || model.pages.some((page) => page.verdict.index.detail === 'staging');
  return {
    site: {
      kind,
      urls: model.urls,
      robotsTxt,
      platform,
      routes: model.routes,
      sitemaps: { maker: sitemaps.maker, own },
      lists: lists.map(({ kind, held }) => ({ kind, held })),
    },
    shapes: [...shapes.keys()].map((shape) => JSON.parse(shape)),
    pages,
    diagnostics: [...diagnostics],
    notes: [...(isStaging ? [STAGING_NOTE] : []), ...(note ? [note] : [])],
  };
}
