// What a report carries to the browser. Most pages differ only in their names, so they share the rest.
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Answerable } from '../../model/look-up.js';
import type { RecordedPage } from '../../model/recorded.js';

export const GROUPS = ['listed', 'flagged', 'other'] as const;
export type Group = (typeof GROUPS)[number];

export interface Shape {
  page: Omit<Answerable['pages'][number], 'path' | 'file' | 'source'>;
  recorded?: Omit<RecordedPage, 'source'>;
  /** Absent for a file that is no row of the table, such as an image. */
  row?: { group: Group; reason: string; answers: [crawl: boolean, index: boolean, sitemap: boolean] };
}

/** `line` is that of its entry in the sitemap. */
export type Packed = [path: string, shape: number, file: string, source: string, line: number];

export interface ReportData {
  site: Omit<Answerable, 'pages'>;
  shapes: Shape[];
  pages: Packed[];
  diagnostics: Diagnostic[];
  /** What the reader must know first: that staging is on, or that this is a preview. */
  notes: string[];
}
