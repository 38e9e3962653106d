import type { Page } from '../site-model.js';

/** Files that search engines list beside pages. */
export const DOCUMENT = /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|txt|csv)$/i;

/** A glob for a folder of pages also takes in its images and scripts, which are worth no warning. */
export function meantFiles(flagged: readonly Page[]): Page[] {
  const rulesOf = ({ intent }: Page) => intent.origins.map(({ file }) => file);
  const forPages = new Set(flagged.filter(({ facts }) => facts).flatMap(rulesOf));
  return flagged.filter(
    (page) =>
      page.kind === 'file' &&
      !page.original &&
      (DOCUMENT.test(page.path) || rulesOf(page).some((rule) => !forPages.has(rule))),
  );
}
