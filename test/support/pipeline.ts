import { toByteString } from '../../src/common/bytes.js';
import { CrawlmarkError } from '../../src/diagnostics/diagnostic.js';
import { editedFiles } from '../../src/files/edits.js';
import { configure } from '../../src/flags/config.js';
import { buildModel } from '../../src/model/build-model.js';
import { contextOf } from '../../src/model/context.js';
import { plan, run } from '../../src/pipeline.js';
import { SITE } from './judges.js';

export const configOf = (options = {}) => configure({ site: SITE, ...options });
const withCodes = (result) => ({ ...result, codes: result.diagnostics.map(({ code }) => code) });

function inMemory(files, options, built) {
  const given = Object.entries(files).filter(([, content]) => content !== undefined);
  const unwritten = Object.fromEntries(given.map(([name, content]) => [name, toByteString(content)]));
  return contextOf(configOf(options), { kind: 'build', root: '.', urls: {}, unwritten, ...built });
}

/** Runs the pipeline over files in memory, and gives the files that come out. */
export async function build(files, options = {}, built = {}) {
  const context = inMemory(files, options, built);
  const result = await plan(context);
  const after = {
    ...context.built.unwritten,
    ...Object.fromEntries(editedFiles(context.folder, result.edits)),
  };
  const bytes = (name) => Buffer.from(after[name], 'latin1');
  const names = Object.keys(after).filter((name) => after[name] !== undefined);
  return {
    ...withCodes(result),
    out: Object.fromEntries(names.sort().map((name) => [name, `${bytes(name)}`])),
    bytes,
  };
}

/** The model of finished files, as `check` and `why` have it. */
export async function published(files, options = {}) {
  const context = inMemory(files, options, { kind: 'published' });
  return { model: await buildModel(context), folder: context.folder };
}

export const applyTo = async (dir, options = {}) =>
  withCodes(await run(configOf(options), { kind: 'only-copy', dir, root: dir, urls: {} }));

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
