import { readdirSync, readFileSync, statSync } from 'node:fs';
import { checkFolder } from '../audit/check.js';
import { count } from '../diagnostics/wording.js';
import { DiskFolder } from '../output/disk-folder.js';
import { Urls } from '../pages/urls.js';
import { lint } from '../robots-txt/lint.js';
import { parse } from '../robots-txt/parse.js';
import { type Arguments, type Outcome, readSite, UsageError } from './command.js';
import { guessUrls } from './guess-urls.js';

export function run({ target, site, onProgress }: Arguments): Outcome {
  const stats = statSync(target, { throwIfNoEntry: false });
  if (!stats) {
    const hint = URL.canParse(target)
      ? 'check reads no URL: download the file first.'
      : 'Give a robots.txt, or a built folder such as dist.';
    throw new UsageError(`There is no "${target}". ${hint}`);
  }
  if (target.endsWith('.xml'))
    throw new UsageError('A sitemap is checked against its pages: give the built folder that holds it.');
  if (stats.isDirectory() && readdirSync(target).length === 0)
    throw new UsageError(`"${target}" is empty. Build the site first.`);
  const folder = new DiskFolder(target);
  const diagnostics = stats.isDirectory()
    ? checkFolder(folder, new Urls(guessUrls(folder, readSite(site))), onProgress)
    : lint(parse(readFileSync(target, 'latin1')), {
        file: target,
        origin: new Urls({ site: readSite(site) }).origin,
      });
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const after =
    diagnostics.length > 0
      ? `${count(errors, 'error')}, ${count(diagnostics.length - errors, 'warning')}.`
      : 'No mistakes found.';
  return { data: { diagnostics }, diagnostics, after };
}
