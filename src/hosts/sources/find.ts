// Which files `--source` names.
import path from 'node:path';
import { picomatch } from '../../common/lazy.js';
import { accessing } from '../../files/access.js';
import { fromRoot } from '../../files/paths.js';
import { walk } from '../../files/walk.js';
import { isMarkdown } from '../source-files.js';

export interface Found {
  /** From the working folder, as messages name it. */
  file: string;
  /** Its `--source` folder, from the working folder: empty, or ending in a slash. */
  root: string;
  /** A `!GLOB` names it. */
  isLeftOut: boolean;
  /** Jekyll also consumes the frontmatter of a file that it publishes as no page. */
  makesNoPage: boolean;
}

const OTHER_FORMATS = /\.(html?|adoc|asciidoc|rst|org|textile|pandoc|pdc|[qr]md|njk|liquid)$/i;
const NO_PAGE_FORMATS = /\.(txt|xml|rss|atom|json|csv|ics)$/i;
/** Jekyll's source is the whole project, with its templates, caches and gems. */
const NO_CONTENT = /(^|\/)(\.(?!well-known\/)|(_includes|_layouts|vendor\/bundle)\/)/;
/** What stands beside the content in the project of Hugo or Zola. */
const BESIDE_CONTENT = /^(archetypes|layouts|static|templates|themes)\//;
const PROJECT_FILE = /^(hugo|config|zola)\.(toml|ya?ml|json)$|^config\/_default\//;

/** Each file once, below the first folder that holds it. `globs` count from the working folder or from that one. */
export function findSources(folders: readonly string[], globs: readonly string[], builtDir: string): Found[] {
  const isNamed = matcherOf(globs);

  const found = new Map<string, Found>();
  for (const folder of folders) {
    const root = fromRoot('.', folder).replace(/(?<=.)$/s, '/');
    const { files } = accessing(folder, () => walk(folder));
    const isProject =
      files.some((name) => PROJECT_FILE.test(name)) && files.some((name) => name.startsWith('content/'));
    const output = `${fromRoot(folder, path.resolve(builtDir))}/`;
    for (const name of files) {
      const file = root + name;
      const makesNoPage = NO_PAGE_FORMATS.test(name);
      if (!(makesNoPage || isMarkdown(name) || OTHER_FORMATS.test(name)) || NO_CONTENT.test(name)) continue;
      if ((isProject && BESIDE_CONTENT.test(name)) || name.startsWith(output)) continue;
      found.getOrInsert(file, { file, root, isLeftOut: isNamed(file) || isNamed(name), makesNoPage });
    }
  }
  return [...found.values()];
}

/** A glob takes in all below a folder that it names. A file's very name is no pattern. */
function matcherOf(globs: readonly string[]): (file: string) => boolean {
  if (globs.length === 0) return () => false;
  const names = globs.map((glob) => fromRoot('.', glob) || '**');
  const matches = picomatch()(
    names.flatMap((name) => [name, `${name}/**`]),
    { dot: true },
  );
  return (file) => names.includes(file) || matches(file);
}
