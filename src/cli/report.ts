import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { count } from '../diagnostics/wording.js';
import { writeOneFile } from '../files/commit.js';
import { readPublished } from '../hosts/published.js';
import { reportPage } from '../views/report/page.js';
import { publishedReport } from '../views/report/published.js';
import { GROUPS } from '../views/report/rows.js';
import { detailsOf } from '../views/summary.js';
import { builtFolder } from './built-folder.js';
import { type Arguments, type Outcome, requireFolder, UsageError } from './command.js';

/** Links are followed as far as the path exists. */
const realPath = (file: string): string =>
  existsSync(file) ? realpathSync(file) : path.join(realPath(path.dirname(file)), path.basename(file));

export async function run(given: Arguments): Promise<Outcome> {
  const { out = 'crawlmark-report.html' } = given;
  const dir = given.target || builtFolder();
  requireFolder(dir, 'Build the site first, or name its folder: crawlmark report _site');
  if (!out || /[/\\]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`--out must name a file, such as report.html, and "${out}" is none.`);
  if (realPath(path.resolve(out)).startsWith(path.join(realpathSync(dir), path.sep)))
    throw new UsageError(
      `"${out}" is in the built folder, so the report would be published, with the address of every hidden page. Name another place with --out.`,
    );

  const { model, folder } = await readPublished(dir, given);
  const report = publishedReport(model, folder, '.');
  mkdirSync(path.dirname(out), { recursive: true });
  writeOneFile(out, reportPage(report));

  const { pages, shapes, diagnostics } = report;
  const [listed = 0, flagged = 0, other = 0] = GROUPS.map(
    (group) => pages.filter(([, shape]) => shapes[shape]?.row?.group === group).length,
  );
  const mistakes = diagnostics.filter(({ severity }) => severity !== 'notice').length;
  return {
    data: () => ({ file: out, counts: { listed, flagged, other }, diagnostics, ...detailsOf(model) }),
    before: `${count(listed + flagged + other, 'page')}: ${listed} ${model.sitemaps.maker === 'nobody' ? 'open' : 'listed'}, ${flagged} hidden by a flag, ${other} out for another reason. ${count(mistakes, 'warning')}.\nWrote ${out}`,
  };
}
