// What one run of Eleventy has made, on top of what earlier runs have left.
import { existsSync, globSync } from 'node:fs';
import path from 'node:path';
import { readIfThere } from '../../files/access.js';
import { fromRoot } from '../../files/paths.js';
import type { FlagReader } from '../../flags/read.js';
import { activeFlags, type ContentEntry, joinSources } from '../../flags/source.js';
import { openPage } from '../../formats/html/encoding.js';
import { isDocumentFile } from '../../model/pages/meant-files.js';
import { readBlock } from '../../model/pages/scan.js';
import { isHtmlFile } from '../../model/urls.js';
import { Cascade, type Data } from './cascade.js';
import type { Made } from './ledger.js';

export interface Directories {
  input: string;
  inputFile?: string;
  inputGlob?: string;
  data: string;
  output: string;
}

export interface WrittenPage {
  inputPath: string;
  outputPath: string;
  url: string;
  data?: Data;
}

export const isSteering = (file: string): boolean => /^robots\.txt$|sitemap[^/]*\.xml$/.test(file);

export class Build {
  /** The data of each template that Eleventy has read, even if it wrote no page of it. By input file, as is `urls`. */
  readonly templates = new Map<string, Data>();
  /** Where each template's pages belong. */
  readonly urls = new Map<string, Set<string>>();
  /** The source of each passthrough copy, by its name in the output. */
  readonly copies = new Map<string, string>();
  readonly #cascades = new Map<string, Cascade>();
  readonly #globalKeys: Set<string>;

  constructor(
    readonly directories: Directories,
    private readonly reader: FlagReader,
    globalData: Data,
  ) {
    const ofFiles = globSync('*', { cwd: directories.data }).map((name) => path.parse(name).name);
    this.#globalKeys = new Set([...Object.keys(globalData), ...ofFiles]);
  }

  isPartial(written: readonly WrittenPage[]): boolean {
    const { inputFile, inputGlob } = this.directories;
    const planned = this.urls.values().reduce((sum, { size }) => sum + size, 0);
    // Eleventy tells no plugin that its command line has narrowed the formats.
    const hasFormats = process.argv.some((argument) => /^--formats(=|$)/.test(argument));
    return !!(inputFile || inputGlob) || hasFormats || this.templates.size === 0 || written.length < planned;
  }

  /** The files that this run has written. */
  made(written: readonly WrittenPage[]): Map<string, Made> {
    const { output } = this.directories;
    const made = new Map<string, Made>();
    for (const [file, input] of this.copies) {
      // The dev server may only pretend to copy.
      if ((isHtmlFile(file) || isSteering(file)) && existsSync(path.join(output, file)))
        made.set(file, this.#copyOf(input, file));
    }
    for (const { inputPath, outputPath, url, data } of written) {
      const [file, input] = [fromRoot(output, path.resolve(outputPath)), fromRoot('.', inputPath)];
      if (file.startsWith('../')) continue;
      const cascade = this.#cascadeOf(input);
      // A folder's flags are meant for its pages, and not for its styles or its feed.
      const isMeant = isHtmlFile(file) || isDocumentFile(file) || activeFlags(cascade.own()).length > 0;
      made.set(file, { input, url, ...(isMeant && cascade.read(data ?? {})) });
    }
    return made;
  }

  /** A file that this run has not written, as it stands now. */
  carry(earlier: Made): Made {
    const { input, url, source } = earlier;
    const urls = this.urls.get(input);
    if (url === undefined || !urls) {
      // A virtual template has no file, so only a run that reads templates can miss it.
      const canTell = url === undefined || this.templates.size > 0;
      return canTell ? { ...earlier, isStale: !existsSync(input) } : earlier;
    }
    if (urls.has(url)) return { ...earlier, isStale: false };
    // A page that has become a draft is often built no more, and its old file must not stay open.
    const flagged = source && joinSources(source, this.#cascadeOf(input).read().source);
    return { ...earlier, isStale: true, source: flagged };
  }

  /** The templates that make no page. What they inherit is meant for others. */
  unbuilt(): ContentEntry[] {
    return [...this.urls].flatMap(([input, { size }]) => {
      if (size > 0) return [];
      const cascade = this.#cascadeOf(input);
      return cascade.read().source.flags.draft ? [] : { ...cascade.own(), names: [] };
    });
  }

  #cascadeOf(input: string): Cascade {
    return this.#cascades.getOrInsertComputed(
      input,
      () => new Cascade(input, this.templates.get(input) ?? {}, this.reader, this.#globalKeys),
    );
  }

  /** The copy loses its frontmatter block, so that is read where it came from. */
  #copyOf(input: string, file: string): Made {
    const problems: Made['problems'] = [];
    const bytes = isHtmlFile(file) && readIfThere(input, 'latin1');
    const source = bytes ? readBlock(input, openPage(bytes), this.reader, problems)?.source : undefined;
    return { input, source, problems };
  }
}
