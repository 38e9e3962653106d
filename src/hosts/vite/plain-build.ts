import type { ResolvedConfig, Rollup } from 'vite';
import { toByteString } from '../../common/bytes.js';
import { CrawlmarkError } from '../../diagnostics/diagnostic.js';

import { editedFiles } from '../../files/edits.js';
import { fromRoot } from '../../files/paths.js';
import type { Config } from '../../flags/config.js';
import type { Built, BuiltPage } from '../../model/built.js';
import { contextOf } from '../../model/context.js';
import { digestOf } from '../../model/pages/moves.js';
import { isHtmlFile } from '../../model/urls.js';
import { plan, save, tagEarly } from '../../pipeline.js';
import { type HtmlEntry, readEntry } from './entry.js';
import { reportTo, runFor, viteBuilt } from './host.js';
import { markdownSite, takeMarkdown } from './markdown.js';

/** A build whose pages are its HTML entries. */
export class PlainBuild {
  /** Kept from build to build: in watch mode, Vite doesn't transform a page again unless it has changed. */
  readonly #entries = new Map<string, HtmlEntry>();
  /** By output folder. */
  readonly #unfinished = new Map<string, Built>();
  #finished: Built[] = [];
  #markdown: string[] = [];

  constructor(
    private readonly config: Config,
    private readonly vite: ResolvedConfig,
  ) {}

  /** Takes the frontmatter out of an entry before Vite parses it. */
  readEntry(html: string, filename: string): string {
    const { html: rest, ...entry } = readEntry(this.vite.root, filename, html, this.config.reader);
    this.#entries.set(entry.source.file, entry);
    return rest;
  }

  /** Does the whole job in memory if Vite won't write, or if it must not: then the errors are thrown from here. */
  async generate(bundle: Rollup.OutputBundle, emit: (file: Rollup.EmittedAsset) => void): Promise<void> {
    const { build, root } = this.vite;
    this.#markdown = [...new Set([...this.#markdown, ...takeMarkdown(root)])];
    const hasErrors = this.#entries
      .values()
      .some(({ problems }) => problems.some(({ severity }) => severity === 'error'));
    if (build.write && !hasErrors) return;

    const built = this.#gather(bundle);
    const unwritten = Object.values(bundle).map((item) => [
      item.fileName,
      item.type === 'asset' ? toByteString(item.source) : '',
    ]);
    const context = contextOf(this.config, {
      ...built,
      dir: built.publicDir,
      unwritten: Object.fromEntries(unwritten),
    });
    const result = await plan(context);
    reportTo(this.vite, result);
    for (const [fileName, bytes] of editedFiles(context.folder, result.edits)) {
      if (bytes === undefined) continue;
      const source = Buffer.from(bytes, 'latin1');
      const asset = bundle[fileName];
      if (asset?.type === 'asset')
        asset.source = typeof asset.source === 'string' ? source.toString() : source;
      else emit({ type: 'asset', fileName, source });
    }
  }

  /** Other plugins may compress or hash the pages before the build closes, so they get their tags now. */
  tagPages(dir: string, bundle: Rollup.OutputBundle): void {
    // Of several outputs to one folder, as with legacy bundles, only one holds the pages.
    if (!Object.keys(bundle).some(isHtmlFile) && this.#unfinished.has(dir)) return;
    const built = this.#gather(bundle);
    const publicDir = this.vite.build.copyPublicDir ? built.publicDir : undefined;
    this.#unfinished.set(dir, tagEarly(this.config, { ...built, dir, publicDir }));
  }

  async finish(): Promise<void> {
    const outputs = [...this.#unfinished.values()];
    this.#unfinished.clear();
    this.#markdown = [];
    for (const built of outputs) await runFor(this.vite, this.config, built);
    this.#finished = outputs;
  }

  /** After plugins that had to come after us, since they may pack the site. One that rewrites pages is caught here. */
  async reconsider(): Promise<void> {
    for (const built of this.#finished.splice(0)) {
      const context = contextOf(this.config, built);
      // It may also have moved the pages away, as is its right.
      if (!built.pages?.some(({ file }) => context.folder.has(file))) continue;
      try {
        const result = await plan(context);
        if (editedFiles(context.folder, result.edits).next().done) continue;
        save(context, result);
        reportTo(this.vite, { ...result, summary: `A later plugin changed the output. ${result.summary}` });
      } catch (error) {
        if (!(error instanceof CrawlmarkError) || this.config.options.strict) throw error;
        this.vite.logger.warn(`[crawlmark] ${error.message}`);
      }
    }
  }

  /** Whether Vite has written a bundle that is still to be finished. */
  get hasOutput(): boolean {
    return this.#unfinished.size > 0;
  }

  #gather(bundle: Rollup.OutputBundle): Built {
    const { root, base } = this.vite;
    const assets = Object.values(bundle).filter(
      (item): item is Rollup.OutputAsset => item.type === 'asset' && isHtmlFile(item.fileName),
    );
    const assetOf = new Map(
      assets.map((asset) => [fromRoot(root, asset.originalFileNames?.[0] ?? asset.fileName), asset]),
    );
    const inOrder = [...this.#entries].sort(([a], [b]) => (a < b ? -1 : 1));
    // An entry with no asset is one that another plugin has moved. The pipeline looks for it.
    const pages = inOrder.map(([file, { source }]): BuiltPage => {
      const asset = assetOf.get(file);
      return {
        file: asset?.fileName ?? file,
        digest: asset && digestOf(asset.source),
        sources: [source],
        kind: 'page',
      };
    });
    const { entries } = markdownSite(root, this.#markdown, [], this.config.reader);
    return {
      ...viteBuilt(this.vite, { base }),
      pages,
      entries,
      diagnostics: inOrder.flatMap(([, { problems }]) => problems),
    };
  }
}
