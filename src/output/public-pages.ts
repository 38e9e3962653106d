import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { isHtmlFile } from '../pages/urls.js';
import { DiskFolder } from './disk-folder.js';
import { type Known, knownCopy, type Marking } from './mark-page.js';
import { takeFrontmatter } from './page-file.js';
import { openPage } from './page-text.js';

/** Adds the pages of the public folder that have frontmatter, bar those that the host has rendered over. */
export function readPublicPages(known: Map<string, Known>, { site, reader, diagnostics }: Marking): void {
  if (!site.publicDir) return;
  const folder = new DiskFolder(site.publicDir);
  for (const file of folder.list()) {
    if (!isHtmlFile(file) || known.has(file)) continue;
    const [name, found] = [site.sourceOf(file), [] as Diagnostic[]];
    const { source } = takeFrontmatter(name, openPage(folder.read(file) ?? ''), reader, found);
    // Any other page's warnings come when its copy is read.
    if (!source && found.every(({ severity }) => severity !== 'error')) continue;
    known.set(file, knownCopy(source ?? { file: name, asks: {} }));
    diagnostics.push(...found);
  }
}
