import { type Diagnostic, throwErrors } from '../diagnostics/diagnostic.js';
import type { Built, TakenBlock } from './built.js';
import type { Context } from './context.js';
import { intentOf, leaves } from './intent.js';
import { attributeFiles } from './pages/attribute.js';
import { readPage } from './pages/built-pages.js';
import { movedNames } from './pages/moves.js';
import type { Page } from './site-model.js';
import { isHtmlFile } from './urls.js';

/**
 * The first steps of `buildModel`, for a site that is not complete yet: the pages that may need a change.
 * Their blocks are about to go, so `built` now holds the flags of those.
 */
export function earlyPages(context: Context): {
  pages: Page[];
  built: Built;
  hostNameOf(file: string): string;
} {
  const { built, folder, pagesOption, policy } = context;
  const problems: Diagnostic[] = [...(built.diagnostics ?? [])];
  const attributed = attributeFiles(context, problems);
  const ofBlocks: Diagnostic[] = [];
  const taken: TakenBlock[] = [];
  // Whether a link agrees with its target shows only among all pages.
  const isLink = (file: string) => folder.realNames.has(file);
  const pages = folder.files
    .filter((file) => isHtmlFile(file) && !isLink(file))
    .flatMap((file) => {
      const told = attributed.get(file);
      const intent =
        told && !told.isCopy && intentOf([...told.sources, ...pagesOption.sourcesFor(file)], policy);
      if (intent && intent.robots.length === 0 && !leaves(intent, 'search')) return [];
      const { page, frontmatter } = readPage(file, told, context, ofBlocks);
      const source = told?.isCopy ? told.sources[0] : frontmatter;
      if (source) taken.push({ file, source, namesakes: movedNames(file).flat().filter(folder.has) });
      // With a tag in front, a fragment would look like a document to the last run.
      return page.kind === 'fragment' ? { ...page, placement: undefined } : page;
    });
  throwErrors([...problems, ...ofBlocks]);
  const hostNameOf = (file: string) => {
    const told = attributed.get(file);
    return told && !told.isCopy ? told.file : file;
  };
  return {
    pages,
    hostNameOf,
    built: { ...built, taken, diagnostics: [...(built.diagnostics ?? []), ...ofBlocks] },
  };
}
