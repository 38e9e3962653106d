import { CrawlmarkError } from '../../src/diagnostics/diagnostic.js';
import { DiskFolder } from '../../src/output/disk-folder.js';
import { asByteString, decodeUtf8, MemoryFolder } from '../../src/output/folder.js';
import { Urls } from '../../src/pages/urls.js';
import { configure, Run } from '../../src/pipeline.js';
import { SITE } from './judges.js';

async function run(folder, options, { urls, ...site }) {
  const config = configure({ site: SITE, ...options });
  const settings = { site: config.options.site, cleanUrls: config.options.cleanUrls, ...urls };
  const whole = {
    folder,
    urls: new Urls(settings),
    locales: [],
    root: '.',
    sourceOf: (file) => file,
    ...site,
  };
  const result = await new Run(config, whole).finish();
  return { ...result, codes: result.diagnostics.map(({ code }) => code) };
}

/** Runs the pipeline over files in memory, and gives the files that come out. */
export async function build(files, options = {}, site = {}) {
  const folder = new MemoryFolder(
    new Map(Object.entries(files).map(([name, text]) => [name, asByteString(text)])),
  );
  const result = await run(folder, options, site);
  const out = Object.fromEntries(folder.list().map((name) => [name, decodeUtf8(folder.read(name))]));
  return { ...result, out, bytes: (name) => Buffer.from(folder.read(name), 'latin1') };
}

export const applyTo = (dir, options = {}) =>
  run(new DiskFolder(dir), options, { root: dir, isOnlyCopy: true });

/** The errors of a run that must fail, each as "code file:line". */
export async function errorsOf(running) {
  const error = await running.then(
    () => new Error('The run did not fail.'),
    (thrown) => thrown,
  );
  if (!(error instanceof CrawlmarkError)) throw error;
  return error.diagnostics.map(placed);
}

export const placed = ({ code, file, line }) =>
  [code, [file, line].filter(Boolean).join(':')].join(' ').trim();
