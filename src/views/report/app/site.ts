// The report's data, unpacked.
import { decodePath } from '../../../common/decode-path.js';
import { Urls } from '../../../model/urls.js';
import { type Explanation, explain } from '../../why.js';
import type { Group, ReportData, Shape } from '../rows.js';

export interface Row extends NonNullable<Shape['row']> {
  path: string;
  /** The path, decoded. */
  name: string;
  source: string;
}

export interface Site {
  urls: Urls;
  rows: Row[];
  labels: Record<Group, string>;
  explain(link: string, agent: string): Explanation;
}

export function openSite({ site, shapes, pages: packed }: ReportData): Site {
  const all = packed.map(([path, at, file, source, line]) => ({
    ...(shapes[at] as Shape),
    path,
    file,
    source,
    line,
  }));
  const unpack = () => {
    const pages = all.map(({ page, path, file, source, line }) => ({
      ...page,
      path,
      file: file || undefined,
      source: source || undefined,
      verdict: { list: { ...page.verdict.list, line: line || undefined } },
    }));
    return { model: { ...site, pages }, byFile: new Map(all.map((one) => [one.file, one])) };
  };
  let whole: ReturnType<typeof unpack> | undefined;
  return {
    urls: new Urls(site.urls),
    rows: all.flatMap(({ row, path, source }) =>
      row ? { ...row, path, name: decodePath(path), source } : [],
    ),
    labels: {
      listed: site.sitemaps.maker === 'nobody' ? 'Open' : 'Listed',
      flagged: 'Hidden by a flag',
      other: 'Out for another reason',
    },
    explain(link, agent) {
      whole ??= unpack();
      const { model, byFile } = whole;
      return explain(model, link, agent, (file) => {
        const { recorded, source } = (file && byFile.get(file)) || {};
        return { ...recorded, source: source || undefined };
      });
    },
  };
}
