import path from 'node:path';
import type { ResolvedConfig, Rollup } from 'vite';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Source } from '../../flags/source.js';
import { readFacts } from '../../html/facts.js';
import { DiskFolder } from '../../output/disk-folder.js';
import { asByteString, type Folder, MemoryFolder } from '../../output/folder.js';
import { takeFrontmatter } from '../../output/page-file.js';
import type { Site } from '../../output/site.js';
import { isHtmlFile } from '../../pages/urls.js';
import { type Config, Run } from '../../pipeline.js';
import { fromRoot } from '../source-files.js';
import { baseSite, reportTo } from './host.js';
import { takeMarkdown, translateMarkdown } from './markdown.js';

/** A build whose pages are its HTML entries. */
export class PlainBuild {
  /** Kept from build to build: in watch mode, Vite doesn't transform a page again unless it has changed. */
  readonly #read = new Map<string, { source: Source; diagnostics: Diagnostic[] }>();
  readonly #runs = new Map<string, Run>();
  #markdown: string[] = [];

  constructor(
    private readonly config: Config,
    private readonly vite: ResolvedConfig,
  ) {}

  /** Takes the frontmatter out of an entry before Vite parses it. */
  readEntry(html: string, filename: string): string {
    const file = fromRoot(this.vite.root, filename);
    const diagnostics: Diagnostic[] = [];
    const taken = takeFrontmatter(file, { html }, this.config.reader, diagnostics);
    this.#read.set(file, { source: taken.source ?? { file, asks: {} }, diagnostics });
    return taken.html;
  }

  /** Does the whole job in memory if Vite won't write, or if it must not: then the errors are thrown from here. */
  async generate(bundle: Rollup.OutputBundle, emit: (file: Rollup.EmittedAsset) => void): Promise<void> {
    const { build, publicDir, root } = this.vite;
    this.#markdown = [...new Set([...this.#markdown, ...takeMarkdown(root)])];
    const hasErrors = this.#entriesOf(bundle).some(({ read }) =>
      read.diagnostics.some(({ severity }) => severity === 'error'),
    );
    if (build.write && !hasErrors) return;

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

  /** Tags the entries now, since other plugins compress or hash them before the build closes. */
  write(dir: string, bundle: Rollup.OutputBundle): void {
    const site = this.#site(new DiskFolder(dir), bundle);
    const files = site.rendered?.map(({ file }) => file) ?? [];
    // Of several outputs to one folder, as with legacy bundles, only one holds the pages.
    if (files.length === 0 && this.#runs.has(dir)) return;
    const run = new Run(this.config, site);
    run.markPages(files);
    this.#runs.set(dir, run);
  }

  async finish(): Promise<void> {
    const runs = [...this.#runs.values()];
    this.#runs.clear();
    this.#markdown = [];
    for (const run of runs) reportTo(this.vite, await run.finish());
  }

  #entriesOf(bundle: Rollup.OutputBundle) {
    return Object.values(bundle).flatMap((asset) => {
      if (asset.type !== 'asset' || !isHtmlFile(asset.fileName)) return [];
      const read = this.#read.get(fromRoot(this.vite.root, asset.originalFileNames?.[0] ?? asset.fileName));
      return read ? { asset, read } : [];
    });
  }

  #site(folder: Folder, bundle: Rollup.OutputBundle): Site {
    const { root, base } = this.vite;
    const pages = this.#entriesOf(bundle).sort((a, b) => (a.asset.fileName < b.asset.fileName ? -1 : 1));
    const { entries, diagnostics } = translateMarkdown(root, this.#markdown, [], this.config.reader);
    const rendered = pages.map(({ asset: { fileName, source }, read }) => {
      // Vite builds an entry as a page even if it is no whole document.
      const facts = {
        ...readFacts(typeof source === 'string' ? source : new TextDecoder().decode(source)),
        isDocument: true,
      };
      return {
        file: fileName.replaceAll(path.sep, '/'),
        key: '',
        route: '',
        params: [],
        sightings: [],
        sources: [read.source],
        facts,
      };
    });
    diagnostics.push(...pages.flatMap(({ read }) => read.diagnostics));
    return { ...baseSite(this.config, this.vite, folder, { base }), rendered, entries, diagnostics };
  }
}
