import { readdirSync, readFileSync, statSync } from 'node:fs';
import { audit } from '../audit/audit.js';
import { catalogue, withoutIgnored } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import { lint } from '../formats/robots-txt/lint.js';
import { parse } from '../formats/robots-txt/parse.js';
import { readPublished } from '../hosts/published.js';
import { Urls } from '../model/urls.js';
import { detailsOf } from '../views/summary.js';
import { type Arguments, type Outcome, UsageError } from './command.js';

export async function run(given: Arguments): Promise<Outcome> {
  const { target, site, ignore = [] } = given;
  const unknown = ignore.find((code) => !Object.hasOwn(catalogue, code));
  if (unknown !== undefined)
    throw new UsageError(
      `--ignore takes the code that a warning shows in brackets, and "${unknown}" is none.`,
    );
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
  const published = stats.isDirectory() && (await readPublished(target, given));
  const found = published
    ? [...published.model.problems, ...audit(published.model, published.folder)]
    : lint(parse(readFileSync(target, 'latin1')), {
        file: target,
        origin: new Urls({ site: site }).origin,
      });
  const diagnostics = withoutIgnored(found, ignore);
  const { error = [], warning = [] } = Object.groupBy(diagnostics, ({ severity }) => severity);
  const after =
    error.length + warning.length > 0
      ? `${count(error.length, 'error')}, ${count(warning.length, 'warning')}.`
      : 'No mistakes found.';

  return {
    data: () => ({ diagnostics, ...(published && detailsOf(published.model)) }),
    diagnostics,
    after,
  };
}
