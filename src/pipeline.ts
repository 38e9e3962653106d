import { setImmediate } from 'node:timers/promises';
import {
  CrawlmarkError,
  type Diagnostic,
  diagnose,
  formatDiagnostic,
  throwErrors,
} from './diagnostics/diagnostic.js';
import { compilePolicy, type Policy } from './flags/policy.js';
import { FlagReader } from './flags/read.js';
import { parseOptions } from './options/parse.js';
import type { Options } from './options/schema.js';
import { writeHeaders } from './output/headers.js';
import { type Known, knownCopy, type Marking, markPage } from './output/mark-page.js';
import { followMoves, forgetChanged } from './output/other-plugins.js';
import { makePlan } from './output/plan.js';
import { readPublicPages } from './output/public-pages.js';
import { readSiteRules, writeRobotsTxt } from './output/robots.js';
import type { Plan, Rendered, Site } from './output/site.js';
import { writeSitemaps } from './output/sitemap.js';
import { type Outcome, outcomesOf, summarize } from './output/summary.js';
import { flagsOfOwner, placeEntries } from './pages/entries.js';
import type { Page } from './pages/page.js';
import { PagesRules } from './pages/rules.js';
import { reportUnplaced } from './pages/unplaced.js';
import { isHtmlFile } from './pages/urls.js';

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

/**
 * The one sequence that every host calls. `finish` does all of it. A host whose other plugins read the
 * pages before the site is complete calls `markPages` first.
 */
export class Run {
  readonly #options: Options;
  readonly #marking: Marking;
  readonly #known = new Map<string, Known>();
  /** What `markPages` has done. */
  readonly #marked = new Map<string, Page>();

  constructor({ options, policy, reader }: Config, site: Site) {
    const { rendered: views = [], entries = new Map(), locales, urls, onDemand = [] } = site;
    const rules = new PagesRules(policy, (file) => site.folder.has(file));
    const content = { views, entries, locales, table: policy.table };
    const placement = placeEntries(content);
    const unplaced = reportUnplaced<Rendered>(
      {
        ...content,
        hasUnseenPages: onDemand.some(
          ({ isPage, pattern, isUncertain }) => isPage && (isUncertain || pattern.includes('*')),
        ),
        otherSources: ({ file, sources }) => [...sources, ...rules.sourcesFor(file)],
        label: ({ file }) => decodeURIComponent(`/${urls.publicPath(file).slice(urls.base.length)}`),
      },
      placement,
    );
    views.forEach((view, index) => {
      const key = placement.owners[index];
      const { file, sources, facts, size, isDocument, isError } = view;
      const owner = key === undefined ? undefined : flagsOfOwner(key, content, placement);
      this.#known.set(
        file,
        owner ? { sources: sources.toSpliced(0, 0, owner), facts, size, isDocument, isError } : view,
      );
    });
    const diagnostics = [...(site.diagnostics ?? []), ...unplaced];
    this.#options = options;
    this.#marking = {
      site,
      policy,
      reader,
      rules,
      diagnostics,
      sitemapLinks: new Set(),
      fragments: new Set(),
      lifted: [],
    };
    readPublicPages(this.#known, this.#marking);
  }

  /** Gives these pages their tags now. */
  markPages(files: readonly string[]): void {
    const { folder } = this.#marking.site;
    try {
      for (const page of this.#mark(files)) {
        if (!page?.file) continue;
        this.#marked.set(page.file, page);
        // The file is about to lose it.
        if (page.frontmatter) this.#known.set(page.file, knownCopy(page.frontmatter));
      }
      folder.commit();
    } finally {
      folder.discard();
    }
  }

  /** Marks the pages that are left, and writes the site's files. No file changes before all of it is decided. */
  async finish(listed?: readonly string[]): Promise<Result> {
    const { site, diagnostics } = this.#marking;
    // Some sitemap plugins don't wait for their own write, which would land on top of ours.
    await setImmediate();
    try {
      const files = listed ?? site.folder.list();
      diagnostics.push(...followMoves(this.#marked, this.#known, files, site));
      forgetChanged(this.#marked, this.#known, files, site);
      const plan = makePlan(this.#mark(files), files, this.#options, this.#marking);
      const rules = readSiteRules(plan);
      writeRobotsTxt(plan, rules, await writeSitemaps(plan, rules));
      writeHeaders(plan);
      const result = this.#conclude(plan);
      await site.folder.commitInParallel();
      return result;
    } finally {
      site.folder.discard();
    }
  }

  /** Gives the page of each file in turn, where it is one. */
  #mark(files: readonly string[]): (Page | undefined)[] {
    const { site, diagnostics } = this.#marking;
    const known = files.map((file) => this.#known.get(file));
    const unseen = files.filter(
      (file, index) => !known[index]?.facts && !this.#marked.has(file) && isHtmlFile(file),
    );
    const scanned = site.folder.scanAhead?.(unseen);
    let next = 0;
    const pages = files.map((file, index) => {
      site.onProgress?.(index + 1, files.length);
      if (!isHtmlFile(file)) return undefined;
      const facts = file === unseen[next] ? scanned?.(next++) : undefined;
      return this.#marked.get(file) ?? markPage(file, known[index], facts, this.#marking);
    });
    throwErrors(diagnostics);
    return pages;
  }

  /** Applies `ignore` and `strict`, and throws what fails the build. */
  #conclude(plan: Plan): Result {
    const { site, diagnostics, rules } = this.#marking;
    const { ignore, strict, staging } = this.#options;
    const outcomes = outcomesOf(plan);
    for (const { written, glob } of rules.unmatched()) {
      // A glob may be meant for some pages of an on-demand route, which no build can list.
      if (!glob || plan.routes.length === 0) diagnostics.push(diagnose('glob-matches-nothing', {}, written));
    }
    if (site.isOnlyCopy && outcomes.length === 0 && !staging)
      diagnostics.push(diagnose('no-flags-found', {}));

    throwErrors(diagnostics);
    const distinct = new Map(diagnostics.map((diagnostic) => [formatDiagnostic(diagnostic), diagnostic]));
    const kept = [...distinct.values()].filter(({ code }) => !ignore.includes(code));
    const warnings = kept.filter(({ severity }) => severity === 'warning');
    if (strict && warnings.length > 0) throw new CrawlmarkError(warnings);
    return { summary: summarize(outcomes, plan), outcomes, diagnostics: kept };
  }
}
