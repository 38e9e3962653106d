import type { ResolvedConfig, Rollup } from 'vite';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { startsWithMarkup } from '../../flags/misplaced.js';
import type { Source } from '../../flags/source.js';
import { type PageFacts, readFacts } from '../../html/facts.js';
import { DiskFolder } from '../../output/disk-folder.js';
import { asByteString, type Folder, MemoryFolder } from '../../output/folder.js';
import { takeFrontmatter } from '../../output/page-file.js';
import { scanMeanwhile } from '../../output/scan-meanwhile.js';
import { type Rendered, type Site, standalonePage } from '../../output/site.js';
import { walk } from '../../output/walk.js';
import { isHtmlFile } from '../../pages/urls.js';
import { type Config, Run } from '../../pipeline.js';
import { fromRoot } from '../source-files.js';
import { baseSite, reportTo } from './host.js';
import { takeMarkdown, translateMarkdown } from './markdown.js';

/** A build whose pages are its HTML entries. */
export class PlainBuild {
  /**
   * Each entry by its path, with its flags if it may have any. Kept from build to build: in watch mode, Vite doesn't
   * transform a page again unless it has changed.
   */
  readonly #read = new Map<string, { source?: Source; diagnostics: Diagnostic[] } | undefined>();
  readonly #runs = new Map<string, Run>();
  /** The facts of each page of the bundle, by its name and its markup of now. */
  #factsOf: ((fileName: string, html: string) => PageFacts) | undefined;
  #markdown: string[] = [];

  constructor(
    private readonly config: Config,
    private readonly vite: ResolvedConfig,
  ) {}

  /** Takes the frontmatter out of an entry before Vite parses it. */
  readEntry(html: string, filename: string): string {
    this.#read.set(filename, undefined);
    if (startsWithMarkup(html)) return html;
    const diagnostics: Diagnostic[] = [];
    const taken = takeFrontmatter(
      fromRoot(this.vite.root, filename),
      { html },
      this.config.reader,
      diagnostics,
    );
    this.#read.set(filename, { source: taken.source, diagnostics });
    return taken.html;
  }

  /** Does the whole job in memory if Vite won't write, or if it must not: then the errors are thrown from here. */
  async generate(bundle: Rollup.OutputBundle, emit: (file: Rollup.EmittedAsset) => void): Promise<void> {
    const { build, publicDir, root } = this.vite;
    this.#markdown = [...new Set([...this.#markdown, ...takeMarkdown(root)])];
    const hasErrors = [...this.#read.values()].some((read) =>
      read?.diagnostics.some(({ severity }) => severity === 'error'),
    );
    if (build.write && !hasErrors) {
      const pages = pagesIn(bundle).filter(({ source }) => typeof source === 'string');
      const indexes = new Map(pages.map(({ fileName }, index) => [fileName, index]));
      const scanned = scanMeanwhile(pages.map(({ source }) => source as string));
      this.#factsOf = (fileName, html) => scanned(indexes.get(fileName) ?? -1, html);
      return;
    }

    const files = Object.values(bundle).map(
      (item) => [item.fileName, item.type === 'asset' ? asByteString(item.source) : ''] as const,
    );
    const folder = new MemoryFolder(new Map(files), publicDir ? new DiskFolder(publicDir) : undefined);
    reportTo(this.vite, await new Run(this.config, this.#site(folder, bundle)).finish());
    for (const [fileName, bytes] of folder.changes) {
      if (bytes === undefined) continue;
      const source = Buffer.from(bytes, 'latin1');
      const asset = bundle[fileName];
      if (asset?.type === 'asset')
        asset.source = typeof asset.source === 'string' ? source.toString() : source;
      else emit({ type: 'asset', fileName, source });
    }
  }

  /**
   * Other plugins may compress or hash the pages before the build closes, so with such readers all get their tags now.
   * Copied pages always do, or a build that fails later would leave their frontmatter behind.
   */
  write(dir: string, bundle: Rollup.OutputBundle, hasReaders: boolean): void {
    // Of several outputs to one folder, as with legacy bundles, only one holds the pages.
    if (!Object.keys(bundle).some(isHtmlFile) && this.#runs.has(dir)) return;
    const publicDir = this.vite.build.copyPublicDir ? this.vite.publicDir : '';
    const folder = new DiskFolder(dir);
    const run = new Run(this.config, { ...this.#site(folder, bundle, hasReaders), publicDir });
    run.markPages(hasReaders ? folder.list() : publicDir ? walk(publicDir) : []);
    this.#runs.set(dir, run);
  }

  async finish(): Promise<void> {
    const runs = [...this.#runs.values()];
    this.#runs.clear();
    this.#markdown = [];
    for (const run of runs) reportTo(this.vite, await run.finish());
  }

  #site(folder: Folder, bundle: Rollup.OutputBundle, hasReaders = false): Site {
    const { root, base } = this.vite;
    const { entries, diagnostics } = translateMarkdown(root, this.#markdown, [], this.config.reader);
    // The bundle itself is a proxy, and slow to look into.
    const items = new Map(Object.entries(bundle));
    let renamed: Map<string, Rollup.OutputAsset> | undefined;
    const assetOf = (file: string) => {
      const asset = items.get(file);
      if (asset?.type === 'asset') return asset;
      renamed ??= new Map(
        pagesIn(bundle).map((page) => [fromRoot(root, page.originalFileNames?.[0] ?? ''), page]),
      );
      return renamed.get(file);
    };
    // An entry with no asset is one that another plugin has moved. The pipeline looks for it.
    const rendered = [...this.#read.keys()].sort().map((filename): Rendered => {
      const file = fromRoot(root, filename);
      const read = this.#read.get(filename);
      const { fileName = file, source } = assetOf(file) ?? {};
      if (read) diagnostics.push(...read.diagnostics);
      const facts =
        typeof source === 'string' ? (this.#factsOf?.(fileName, source) ?? readFacts(source)) : undefined;
      // A reader may also write, which the size will show.
      const size = hasReaders && source !== undefined ? Buffer.byteLength(source) : undefined;
      const page = standalonePage(fileName, [read?.source ?? { file, asks: {} }]);
      return Object.assign(page, { facts, size, isDocument: true });
    });
    this.#factsOf = undefined;
    return { ...baseSite(this.config, this.vite, folder, { base }), rendered, entries, diagnostics };
  }
}

function pagesIn(bundle: Rollup.OutputBundle): Rollup.OutputAsset[] {
  return Object.values(bundle).filter(
    (item): item is Rollup.OutputAsset => item.type === 'asset' && isHtmlFile(item.fileName),
  );
}
