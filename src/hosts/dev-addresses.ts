// What a dev server answers besides the site, and the toolbar asks for.
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Explanation } from '../views/why.js';

export const REPORT = '_crawlmark';
/** It takes a page's `path` in its query. */
export const PAGE_ANSWER = `${REPORT}/page.json`;

export interface PageAnswer {
  explanation: Explanation;
  /** The page's own mistakes. */
  diagnostics: Diagnostic[];
  notes: string[];
}
