// The one sequence that every host calls: build the model, ask the outputs for edits, audit, commit.

import { setImmediate } from 'node:timers/promises';
import { audit } from './audit/audit.js';
import {
  CrawlmarkError,
  type Diagnostic,
  distinct,
  throwErrors,
  withoutIgnored,
} from './diagnostics/diagnostic.js';
import { afterCommit, commit } from './files/commit.js';
import { type Edit, readEdited } from './files/edits.js';
import type { Folder } from './files/folder.js';
import type { Config } from './flags/config.js';
import { buildModel } from './model/build-model.js';
import type { Built, BuiltPage } from './model/built.js';
import { type Context, contextOf } from './model/context.js';
import { earlyPages } from './model/early.js';
import { intentOf, leaves } from './model/intent.js';
import { readPage } from './model/pages/built-pages.js';
import { digestOfBytes } from './model/pages/moves.js';
import { saveRecord } from './model/record.js';
import type { SiteModel } from './model/site-model.js';
import { functionRoutes } from './outputs/function-routes.js';
import { headers } from './outputs/headers.js';
import { feeds, llmsFiles, twins } from './outputs/lists.js';
import type { Output } from './outputs/output.js';
import { ownSitemaps } from './outputs/own-sitemaps.js';
import { robotsTxt } from './outputs/robots-txt.js';
import { sitemap } from './outputs/sitemap.js';
import { tags } from './outputs/tags.js';
import { type Outcome, outcomesOf, summarize } from './views/summary.js';

const OUTPUTS: Output[] = [
  tags,
  ownSitemaps,
  sitemap,
  robotsTxt,
  headers,
  functionRoutes,
  feeds,
  llmsFiles,
  twins,
];

export interface Result {
  model: SiteModel;
  edits: Edit[];
  outcomes: Outcome[];
  summary: string;
  /** Warnings and notices. Errors are thrown. */
  diagnostics: Diagnostic[];
}

/** Does the whole job. No file changes before all of it is decided. */
export async function run(config: Config, built: Built, folder?: Folder): Promise<Result> {
  // Some sitemap plugins don't wait for their own write, which would land on top of ours.
  await setImmediate();
  return write(contextOf(config, built, folder));
}

/** The same, for a caller that has opened the folder itself. */
export async function write(context: Context): Promise<Result> {
  const result = await plan(context);
  save(context, result);
  return result;
}

/** Makes a plan's edits, and keeps the record. */
export function save({ folder, built }: Context, { model, edits }: Result): void {
  commit(folder, edits);
  if (built.projectDir !== undefined) saveRecord(model, built, afterCommit(folder, edits));
}

/** All but the writing. */
export async function plan(context: Context): Promise<Result> {
  const { folder, options } = context;
  const model = await buildModel(context);
  const written = OUTPUTS.map((output) => output(model, folder));
  const found = [
    ...model.problems,
    ...audit(model, folder),
    ...written.flatMap(({ problems }) => problems ?? []),
  ];

  const diagnostics = remarksAmong(found, options);

  const outcomes = outcomesOf(model);
  const summary = summarize(
    model,
    outcomes,
    written.flatMap(({ notes }) => notes ?? []),
  );
  return { model, edits: written.flatMap(({ edits }) => edits), outcomes, summary, diagnostics };
}

/** The warnings and notices to show. Errors are thrown, and with `strict` so are warnings. */
export function remarksAmong(
  found: readonly Diagnostic[],
  { ignore, strict }: Config['options'],
): Diagnostic[] {
  throwErrors(found);
  const remarks = withoutIgnored(distinct(found), ignore);
  const warnings = remarks.filter(({ severity }) => severity === 'warning');
  if (strict && warnings.length > 0) throw new CrawlmarkError(warnings);
  return remarks;
}

/** Writes the tags alone, for tools that read the pages before the site is complete. Gives what `run` must then get. */
export function tagEarly(config: Config, built: Built, folder?: Folder): Built {
  const context = contextOf(config, built, folder);
  const early = earlyPages(context);
  const { edits } = tags({ kind: built.kind, pages: early.pages });
  commit(context.folder, edits);
  const digests = edits.map(({ file }) => [early.hostNameOf(file), digestOfBytes(context.folder.read(file))]);
  return { ...early.built, earlyDigests: Object.fromEntries(digests) };
}

/** The files of the pages that leave site search, for an index that is made before any of them. */
export function leavingSearch(config: Config, pages: readonly BuiltPage[]): Set<string> {
  const unwritten = Object.fromEntries(pages.map(({ file }) => [file, '']));
  const { pagesOption, policy } = contextOf(config, { kind: 'build', root: '.', urls: {}, unwritten });
  const hidden = pages.filter(({ file, sources }) =>
    leaves(intentOf([...sources, ...pagesOption.sourcesFor(file)], policy), 'search'),
  );
  return new Set(hidden.map(({ file }) => file));
}

/** The bytes of one page as a build would leave them. */
export function previewPage(config: Config, built: Built, file: string): string | undefined {
  const context = contextOf(config, built);
  const problems: Diagnostic[] = [...(built.diagnostics ?? [])];
  const { page } = readPage(
    file,
    built.pages?.find((told) => told.file === file),
    context,
    problems,
  );
  throwErrors(problems);
  return readEdited(context.folder, tags({ kind: built.kind, pages: [page] }).edits, file);
}
