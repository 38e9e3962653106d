import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { isMap } from '../common/maps.js';
import { count } from '../diagnostics/wording.js';
import { openFolder } from '../files/folder.js';
import { configure } from '../flags/config.js';
import { onlyCopy } from '../hosts/folder.js';
import type { Tied } from '../hosts/sources/index.js';
import { type Context, contextOf } from '../model/context.js';
import { write } from '../pipeline.js';
import { detailsOf } from '../views/summary.js';
import { type Arguments, type Outcome, requireFolder, UsageError } from './command.js';

/** Run on a source folder, we would hide its frontmatter from its own generator. */
const GENERATOR_FILES = [
  '_config.yml',
  '_layouts',
  'hugo.toml',
  'hugo.yaml',
  '.eleventy.js',
  'eleventy.config.js',
];

export async function run({
  target,
  site,
  platform,
  strict,
  config: configFile,
  source,
  onProgress,
}: Arguments): Promise<Outcome> {
  requireFolder(target, 'Give the folder that your generator builds, such as _site or public.');
  const generator = GENERATOR_FILES.find((file) => existsSync(`${target}/${file}`));
  if (generator)
    throw new UsageError(
      `"${target}" holds ${generator}, so it is a site's source. Give the folder that it builds, such as _site or public.`,
    );
  const given = configFile ? await loadOptions(configFile) : {};
  const config = configure({
    ...given,
    ...(site && { site }),
    ...(platform && { platform }),
    ...(strict && { strict }),
  });
  const folder = openFolder(target);
  const context = contextOf(config, onlyCopy(folder, config.options.site), folder);
  const { built = context.built, unmatched }: Partial<Tied> = source
    ? await readSources(source, target, context, onProgress)
    : {};
  const { model, summary, outcomes, ...result } = await write({ ...context, built, onProgress });
  // That notice tells of --source.
  const diagnostics = result.diagnostics.filter(({ code }) => !source || code !== 'no-flags-found');
  const matched = built.pages?.length ?? 0;
  const account =
    unmatched && `Found the page of ${matched} of ${count(matched + unmatched.length, 'source file')}.`;
  return {
    data: () => ({ flagged: outcomes, diagnostics, unmatched, ...detailsOf(model) }),
    before: account ? `${summary}\n  ${account}` : summary,
    diagnostics,
  };
}

async function readSources(
  given: readonly string[],
  target: string,
  context: Context,
  onProgress: Arguments['onProgress'],
): Promise<Tied> {
  const hint = "--source takes the folder of your generator's Markdown, such as content";
  const folders = given.filter((one) => !one.startsWith('!'));
  const globs = given.filter((one) => one.startsWith('!')).map((one) => one.slice(1));
  if (folders.length === 0 || globs.includes(''))
    throw new UsageError(`${hint}, and then any '!GLOB' to leave out.`);
  for (const folder of folders) {
    requireFolder(folder, `${hint}.`);
    if (path.relative(folder, target) === '')
      throw new UsageError(`"${folder}" is the built folder. ${hint}.`);
  }
  const { findSources, tieSources } = await import('../hosts/sources/index.js');
  const found = findSources(folders, globs, target);
  if (found.every(({ makesNoPage }) => makesNoPage))
    throw new UsageError(`There is no page's source in "${folders.join('", "')}". ${hint}.`);
  return tieSources(found, context, onProgress);
}

async function loadOptions(file: string): Promise<Record<string, unknown>> {
  if (!existsSync(file))
    throw new UsageError(
      `There is no "${file}". --config takes a module that exports the options as its default.`,
    );
  const { href } = pathToFileURL(file);
  const loading = file.endsWith('.json') ? import(href, { with: { type: 'json' } }) : import(href);
  const module = await loading.catch((error: Error) => {
    throw new UsageError(
      `"${file}" can't be loaded (${error.message.split('\n', 1)}). Give an .mjs, .mts or .json file. A .js or .ts file needs "type": "module" in package.json.`,
    );
  });
  if (!isMap(module.default))
    throw new UsageError(
      `"${file}" must export the options as its default: export default { pages: { … } }.`,
    );
  return module.default;
}
