// A page's flags are what Eleventy's data cascade gives. That has no lines, so its own file is read for those.
import { isMap } from '../../common/maps.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { asDates } from '../../flags/dates.js';
import { type Frontmatter, readFrontmatter } from '../../flags/frontmatter.js';
import type { FlagReader } from '../../flags/read.js';
import { type FlagSource, joinListings } from '../../flags/source.js';
import { isHtmlFile } from '../../model/urls.js';
import { readSourceText } from '../source-files.js';

export type Data = Record<string, unknown>;

export interface Flagged {
  source?: FlagSource;
  problems?: Diagnostic[];
}

const computedIn = ({ eleventyComputed }: Data): Data => (isMap(eleventyComputed) ? eleventyComputed : {});

/** The keys of a template's data that may speak to us, in any spelling. */
export const keysForUs = (data: Data, reader: FlagReader): string[] =>
  [...Object.keys(data), ...Object.keys(computedIn(data))].filter((key) => {
    const [outer = ''] = key.split('.');
    const { name, meant } = reader.meaningOf(key);
    return !!(name ?? meant) || reader.isFlagKey(key) || reader.mayHoldFlags(outer);
  });

/** Reads the flags of one template's pages. */
export class Cascade {
  readonly #own: Frontmatter | undefined;
  readonly #misplaced: Diagnostic[];

  /** `data` is the template's, before pagination. `globalKeys` are those of the site's global data. */
  constructor(
    private readonly file: string,
    private readonly data: Data,
    private readonly reader: FlagReader,
    private readonly globalKeys: ReadonlySet<string>,
  ) {
    const text = /\.[cm]?[jt]sx?$/.test(file) ? '' : (readSourceText('.', file) ?? '');
    const problems: Diagnostic[] = [];
    this.#own = readFrontmatter({ file, text, isHtml: isHtmlFile(file) }, reader, problems);
    // Eleventy has accepted the frontmatter, in a language that we may not read.
    this.#misplaced = problems.filter(({ severity }) => severity !== 'error');
  }

  /** Without what the file inherits. */
  own(): FlagSource {
    return this.reader.read(this.#own?.data ?? {}, this.file, [], this.#own?.lineOf);
  }

  /** `values` are one page's. */
  read(values: Data = this.data): Required<Flagged> {
    const { file, reader } = this;
    const [own, computed] = [this.#own?.data ?? {}, computedIn(this.data)];
    const counts = (key: string) => {
      if (values[key] === undefined) return false;
      const { name } = reader.meaningOf(key);
      if (key in computed || !name || (reader.isFlag(name) && name !== 'lastmod')) return true;
      // Eleventy's YAML shifts dates. One that the whole site shares is most often the time of the build.
      return key in own ? !(values[key] instanceof Date) : !this.globalKeys.has(key);
    };
    const keys = keysForUs(values, reader).filter(counts);
    const lineOf = (path: readonly string[]) => {
      const [key = ''] = path;
      if (key in computedIn(own)) return this.#own?.lineOf(['eleventyComputed', ...path]);
      return key in own && !(key in computed) ? this.#own?.lineOf(path) : undefined;
    };
    const found: Diagnostic[] = [];
    const data = { ...own, ...Object.fromEntries(keys.map((key) => [key, values[key]])) };
    const source = reader.read(data, file, found, lineOf);
    // Eleventy also takes a date from the file's name. Failing that it takes the disk's, which tells nothing.
    const named = 'date' in data ? [] : asDates(/\d{4}-\d\d-\d\d/.exec(file)?.[0]);
    if (named.length > 0) source.listing = joinListings([source.listing, { published: named }]);
    return { source, problems: [...this.#misplaced, ...found.map(withOrigin)] };
  }
}

const withOrigin = (problem: Diagnostic): Diagnostic =>
  problem.line ? problem : { ...problem, fix: `${problem.fix}\nIt may come from a data file or a layout.` };

/** A mistake in a data file shows on every page that inherits it. */
export function toldOnce(problems: readonly Diagnostic[]): Diagnostic[] {
  const told = new Set<string>();
  return problems.filter(({ line, message }) => line || (!told.has(message) && told.add(message)));
}
