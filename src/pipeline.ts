import {
  CrawlmarkError,
  type Diagnostic,
  diagnose,
  formatDiagnostic,
  throwErrors,
} from './diagnostics/diagnostic.js';
import { compilePolicy, type Policy } from './flags/policy.js';
import { FlagReader } from './flags/read.js';
import { placeOf } from './flags/source.js';
import { parseOptions } from './options/parse.js';
import type { Options } from './options/schema.js';
import { writeHeaders } from './output/headers.js';
import { type Known, type Marking, markPage } from './output/mark-page.js';
import { decideOnDemand } from './output/on-demand.js';
import { readSiteRules, writeRobotsTxt } from './output/robots.js';
import type { Plan, Site } from './output/site.js';
import { writeSitemaps } from './output/sitemap.js';
import { type Outcome, outcomesOf, summarize } from './output/summary.js';
import { placeEntries } from './pages/entries.js';
import type { Page } from './pages/page.js';
import { PagesRules } from './pages/rules.js';
import { isHtmlFile } from './pages/urls.js';
import { decide } from './pages/verdict.js';

export interface Config {
  options: Options;
  policy: Policy;
  reader: FlagReader;
}

/** Checks a user's options. Hosts call it when their config loads. */
export function configure(given: unknown): Config {
  const options = parseOptions(given);
  const policy = compilePolicy(options);
  return { options, policy, reader: new FlagReader(policy.table) };
}

export interface Result {
  summary: string;
  outcomes: Outcome[];
  /** Warnings and notices. Errors are thrown. */
  diagnostics: Diagnostic[];
}

/** Files that steer crawlers or the host, which no flag may touch. */
const STEERING_FILE = /^(robots\.txt|_headers|_redirects|[^/]*sitemap[^/]*\.xml)(\.(gz|br|zst))?$/;

/**
 * The one sequence that every host calls. `finish` does all of it. A host whose other plugins read the
 * pages before the site is complete calls `markPages` first.
 */
export class Run {
  readonly #options: Options;
  readonly #marking: Marking;
  readonly #known = new Map<string, Known>();
  readonly #pages = new Map<string, Page>();

  constructor({ options, policy, reader }: Config, site: Site) {
    const diagnostics = [...(site.diagnostics ?? [])];
    const rules = new PagesRules(policy.rules);
    this.#options = options;
    this.#marking = { site, policy, reader, rules, diagnostics, sitemapLinks: new Set() };

    const views = site.rendered ?? [];
    const owners = placeEntries(
      {
        views,
        entries: site.entries ?? new Map(),
        locales: site.locales,
        table: policy.table,
        hasUnseenPages: !!site.onDemand?.some(({ isPage }) => isPage),
        otherSources: ({ file, sources }) => [...sources, ...rules.sourcesFor(file)],
        label: ({ file }) => `/${file.replace(/(^|\/)index\.html$/, '$1')}`,
      },
      diagnostics,
    );
    for (const view of views) {
      const owner = owners.get(view);
      this.#known.set(view.file, owner ? { sources: [owner, ...view.sources], facts: view.facts } : view);
    }
  }

  /** Gives these pages their tags now. */
  markPages(files: readonly string[]): void {
    const { site, diagnostics } = this.#marking;
    try {
      this.#mark(files);
      throwErrors(diagnostics);
      site.folder.commit();
    } finally {
      site.folder.discard();
    }
  }

  /** Marks the pages that are left, and writes the site's files. Nothing changes unless all of it can. */
  async finish(files: readonly string[] = this.#marking.site.folder.list()): Promise<Result> {
    const { site, diagnostics } = this.#marking;
    try {
      this.#mark(files);
      throwErrors(diagnostics);
      const plan = this.#plan(files);
      const rules = readSiteRules(plan);
      const sitemaps = await writeSitemaps(plan, rules);
      const { origin } = site.urls;
      writeRobotsTxt(
        plan,
        rules,
        sitemaps.files,
        sitemaps.main && origin && origin + site.urls.fileAddress(sitemaps.main),
      );
      writeHeaders(plan);
      for (const { written, glob } of this.#marking.rules.unmatched()) {
        // A glob may be meant for some pages of an on-demand route, which no build can list.
        if (!glob || plan.routes.length === 0)
          diagnostics.push(diagnose('glob-matches-nothing', {}, written));
      }
      const outcomes = outcomesOf(plan, this.#marking.policy);
      if (site.isOnlyCopy && outcomes.length === 0 && !this.#options.staging)
        diagnostics.push(diagnose('no-flags-found', {}));
      const remarks = settle(diagnostics, this.#options);
      site.folder.commit();
      return { summary: summarize(outcomes, plan), outcomes, diagnostics: remarks };
    } finally {
      site.folder.discard();
    }
  }

  #mark(files: readonly string[]): void {
    files.forEach((file, index) => {
      if (this.#pages.has(file) || !isHtmlFile(file)) return;
      const page = markPage(file, this.#known.get(file), this.#marking);
      if (page) this.#pages.set(file, page);
      this.#marking.site.onProgress?.(index + 1, files.length);
    });
  }

  #plan(files: readonly string[]): Plan {
    const { site, policy, rules, diagnostics, sitemapLinks } = this.#marking;
    const verdictFor = (key: string) => decide(rules.sourcesFor(key), policy);
    const built: Page[] = [];
    for (const file of files) {
      const page = this.#pages.get(file);
      if (page) built.push(page);
      else if (!STEERING_FILE.test(file) && !isCompressedCopy(file, site)) {
        built.push({
          file,
          path: site.urls.fileAddress(file),
          verdict: verdictFor(file),
          unlisted: 'no document',
        });
      }
      this.#pages.delete(file);
    }
    // What is left was moved or removed by another plugin after we had marked it.
    for (const { source, key } of [...this.#pages.values()].flatMap(({ verdict }) => verdict.reasons)) {
      diagnostics.push(diagnose('flag-reaches-no-page', placeOf(source, key), key));
    }
    const onDemand = decideOnDemand(site, built, policy, rules);

    const pages = built.concat(onDemand.pages);
    return {
      site,
      options: this.#options,
      files,
      pages,
      routes: onDemand.routes,
      sitemapLinks,
      verdictFor,
      diagnostics,
      written: [],
    };
  }
}

/** A server sends `a.html.gz` at the address of `a.html`. */
function isCompressedCopy(file: string, { folder }: Site): boolean {
  const original = file.replace(/\.(gz|br|zst)$/, '');
  return original !== file && folder.has(original);
}

/** Applies `ignore` and `strict`, and throws what fails the build. */
function settle(diagnostics: Diagnostic[], { ignore, strict }: Options): Diagnostic[] {
  throwErrors(diagnostics);
  const distinct = new Map(diagnostics.map((diagnostic) => [formatDiagnostic(diagnostic), diagnostic]));
  const kept = [...distinct.values()].filter(({ code }) => !ignore.includes(code));
  const warnings = kept.filter(({ severity }) => severity === 'warning');
  if (strict && warnings.length > 0) throw new CrawlmarkError(warnings);
  return kept;
}
