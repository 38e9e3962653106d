import { compileGlob } from '../flags/globs.js';
import { PagesOption } from './pages-option.js';
import type { Urls } from './urls.js';

/** Gives the name of the first glob that takes in a link. Globs mean what they mean in `pages`. */
export function globFinder(
  globs: readonly (readonly [name: string, glob: string])[],
  urls: Urls,
): (link: string) => string | undefined {
  const rules = new PagesOption(
    globs.map(([file, written]) => ({ written, source: { file, flags: {} }, ...compileGlob(written) })),
  );
  return (link) => rules.sourcesFor(`/${urls.fileAt(link)}`).at(-1)?.file;
}
