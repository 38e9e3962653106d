import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { isMap } from '../maps.js';
import { DiskFolder } from '../output/disk-folder.js';
import { Urls } from '../pages/urls.js';
import { configure, Run } from '../pipeline.js';
import { OUR_MARK } from '../sitemap/render.js';
import { type Arguments, type Outcome, readSite, requireFolder, UsageError } from './command.js';
import { guessUrls } from './guess-urls.js';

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
  strict,
  config: configFile,
  onProgress,
}: Arguments): Promise<Outcome> {
  requireFolder(target, 'Give the folder that your generator builds, such as _site or public.');
  const folder = new DiskFolder(target);
  const generator = GENERATOR_FILES.find((file) => folder.has(file));
  if (generator)
    throw new UsageError(
      `"${target}" holds ${generator}, so it is a site's source. Give the folder that it builds, such as _site or public.`,
    );
  const given = configFile ? await loadOptions(configFile) : {};
  const config = configure({ ...given, ...(site && { site: readSite(site) }), ...(strict && { strict }) });
  // What we wrote in an earlier run must not decide this one.
  const guessed = guessUrls(folder, config.options.site, OUR_MARK);
  const { summary, outcomes, diagnostics } = await new Run(config, {
    folder,
    urls: new Urls({ site: config.options.site, cleanUrls: config.options.cleanUrls ?? guessed.cleanUrls }),
    locales: [],
    root: target,
    sourceOf: (file) => file,
    isOnlyCopy: true,
    onProgress,
  }).finish();
  return { data: { flagged: outcomes, diagnostics }, before: summary, diagnostics };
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
      `"${file}" can't be loaded (${error.message.split('\n', 1)}). Give a .js, .mjs or .json file.`,
    );
  });
  if (!isMap(module.default))
    throw new UsageError(
      `"${file}" must export the options as its default: export default { pages: { … } }.`,
    );
  return module.default;
}
