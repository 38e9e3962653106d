import path from 'node:path';
import { CrawlmarkError, diagnose } from '../../diagnostics/diagnostic.js';
import { readIfThere } from '../../files/access.js';
import { fromRoot } from '../../files/paths.js';
import { type Config, configure } from '../../flags/config.js';
import type { Built } from '../../model/built.js';
import { Urls } from '../../model/urls.js';
import type { CrawlmarkOptions } from '../../options/schema.js';
import { type Result, remarksAmong, run, tagEarly } from '../../pipeline.js';
import { type Middleware, serveDrafts } from '../dev-server.js';
import { shareListRules } from '../lists-module.js';
import { named, report } from '../log.js';
import { aroundAfter, changed, type Events } from './after.js';
import { Build, type Directories, type WrittenPage } from './build.js';
import { type Data, keysForUs } from './cascade.js';
import { type Site, siteOf } from './site.js';

export type { Diagnostic } from '../../diagnostics/diagnostic.js';
export type { PageFlags, SitemapEntry } from '../../options/page-types.js';
export type { CrawlmarkOptions };

/** The part of Eleventy's config API that we use. */
interface Eleventy extends Pick<Events, 'on'> {
  events?: Events;
  pathPrefix?: string;
  quietMode?: boolean;
  globalData?: Data;
  dataFilterSelectors: Set<string>;
  versionCheck(range: string): void;
  addPreprocessor(
    name: string,
    extensions: string,
    look: (this: { inputPath: string }, data: Data) => void,
  ): void;
  setServerOptions(options: { middleware: Middleware[] }): void;
}

interface BuildEvent {
  directories: Directories;
  runMode: 'build' | 'serve' | 'watch';
  outputMode: 'fs' | 'json' | 'ndjson';
  results: WrittenPage[];
}

/** Writes robots.txt, the sitemap and each page's robots tag: `eleventyConfig.addPlugin(crawlmark, options)`. */
export default function crawlmark(eleventyConfig: object, options: CrawlmarkOptions = {}): void {
  const eleventy = eleventyConfig as Eleventy;
  eleventy.versionCheck('>=3.0.0');
  // Eleventy passes its own option on to the plugin.
  const { immediate: _, ...ours } = options as { immediate?: boolean };
  const config = configure(ours);
  shareListRules(config);
  const current = watchBuilds(eleventy, config);
  const log = logOnChange(eleventy);
  let served: Built = { kind: 'build', root: process.cwd(), urls: {} };

  aroundAfter<BuildEvent>(eleventy.events, async ({ results, runMode }, theirs) => {
    const build = current();
    // So it is with --dryrun and --ignore-initial.
    if (!build || results.length + build.copies.size === 0) return void (await theirs?.());
    if (results.some(({ data }) => !data)) throw changed("its results lack the pages' data");
    // A warning must not end a dev server.
    const strict = config.options.strict && runMode === 'build';
    const site = siteOf(config, build, results, eleventy.pathPrefix);
    served = { ...site.built, unwritten: { ...site.built.unwritten, ...ownRobotsTxt(build) } };
    log(await finish({ ...config, options: { ...config.options, strict } }, site, theirs));
  });

  const middleware = serveDrafts(config, {
    get base() {
      return new Urls({ base: eleventy.pathPrefix }).base;
    },
    caveat: 'It may have pages that only the dev server builds.',
    draft: (site) => ({ ...served, urls: { ...served.urls, site } }),
  });
  eleventy.setServerOptions({ middleware: [middleware] });
}

// So that `require` gives the function.
export { crawlmark as 'module.exports' };

/** Gives the running build, if it writes files. */
function watchBuilds(eleventy: Eleventy, { reader }: Config): () => Build | undefined {
  let build: Build | undefined;
  eleventy.on('eleventy.before', ({ directories, outputMode }: BuildEvent) => {
    build = outputMode === 'fs' ? new Build(directories, reader, eleventy.globalData ?? {}) : undefined;
    const way = path.relative(directories.output, directories.input);
    if (build && !way.startsWith('..') && !path.isAbsolute(way))
      throw new CrawlmarkError([diagnose('output-holds-sources', {})]);
  });
  eleventy.addPreprocessor('crawlmark', '*', function (data) {
    build?.templates.set(fromRoot('.', this.inputPath), data);
  });
  eleventy.on('eleventy.contentMap', ({ inputPathToUrl }: { inputPathToUrl: Record<string, unknown[]> }) => {
    if (!build) return;
    for (const [input, urls] of Object.entries(inputPathToUrl))
      build.urls.set(fromRoot('.', input), new Set(urls.filter((url) => typeof url === 'string')));
    // A result holds only the data that is asked for by its exact key, and none at all if nothing is.
    const keys = build.templates.values().flatMap((data) => keysForUs(data, reader));
    for (const key of ['noindex', ...keys]) eleventy.dataFilterSelectors.add(key);
  });
  eleventy.on('eleventy.passthrough', ({ map }: { map: Record<string, string> }) => {
    for (const [url, input] of Object.entries(map))
      build?.copies.set(fromRoot('.', `.${decodeURI(url)}`), fromRoot('.', input));
  });
  return () => build;
}

/** The site's own listeners meet tagged pages, and what they write is seen. */
async function finish(config: Config, site: Site, theirs?: () => unknown): Promise<Report> {
  try {
    const tagged = theirs || !site.isKnown ? tagEarly(config, site.built) : site.built;
    await theirs?.();
    if (site.isKnown) return await run(config, tagged);
    const found = [...(tagged.diagnostics ?? []), diagnose('build-partial', {})];
    return { summary: 'Wrote robots tags only.', diagnostics: remarksAmong(found, config.options) };
  } finally {
    // Eleventy has written its pages even if we fail.
    site.remember();
  }
}

type Report = Pick<Result, 'summary' | 'diagnostics'>;

/** A dev server builds at each save, and most saves change nothing of ours. */
function logOnChange(eleventy: Eleventy): (result: Report) => void {
  let last = '';
  return ({ summary, diagnostics }) => {
    const now = JSON.stringify([summary, diagnostics]);
    if (now === last) return;
    last = now;
    const info = (message: string) => eleventy.quietMode || console.info(message);
    report({ summary, diagnostics }, named({ info, warn: console.warn }));
  };
}

/** The dev server may serve passthrough files from where they stand, and copy none. */
function ownRobotsTxt({ copies }: Build): Built['unwritten'] {
  const source = copies.get('robots.txt') ?? (copies.has('') ? `${copies.get('')}/robots.txt` : undefined);
  const bytes = source && readIfThere(source, 'latin1');
  return bytes ? { 'robots.txt': bytes } : {};
}
