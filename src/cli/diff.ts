import { statSync } from 'node:fs';
import { CrawlmarkError } from '../diagnostics/diagnostic.js';
import { count, firstFew, printable } from '../diagnostics/wording.js';
import type { Folder } from '../files/folder.js';
import { sitemapLines } from '../formats/robots-txt/parse.js';
import { readPublished } from '../hosts/published.js';
import { LiveSite } from '../hosts/released/live-site.js';
import { readSitemaps, sitemapsOnDisk, Unreadable } from '../hosts/released/sitemaps.js';
import { PLATFORMS } from '../model/platforms/read.js';
import { recordOf } from '../model/record.js';
import type { SiteModel } from '../model/site-model.js';
import { siteRulesOf } from '../model/site-rules.js';
import { isMainName } from '../model/sitemaps/names.js';
import { CAUSES } from '../views/diff/causes.js';
import { compare } from '../views/diff/compare.js';
import { AS_MARKDOWN, AS_TEXT, printComparison } from '../views/diff/print.js';
import { type Release, releaseOfFolder, releaseOfUrls } from '../views/diff/release.js';
import { findRenames } from '../views/diff/renames.js';
import { builtFolder } from './built-folder.js';
import { type Arguments, type Finding, type Outcome, requireFolder, UsageError } from './command.js';

export async function run(given: Arguments): Promise<Outcome> {
  const { target, second: dir = builtFolder(), allow = [], strict, markdown } = given;
  requireFolder(dir, 'Build the site first, or name its folder as the second argument.');
  const built = await readPublished(dir, given);
  const { model, folder, isServed } = built;
  const notices = model.problems.map(({ file, line, message }) => `${file}:${line}: ${message}`);
  const before = await readBefore(given, built, notices).catch((error: Error) => {
    if (!(error instanceof Unreadable || error instanceof CrawlmarkError)) throw error;
    throw new UsageError(`Nothing was compared. ${printable(error.message)}`);
  });
  if (before.pages.length === 0)
    throw new UsageError(
      [`Nothing was compared: "${target}" holds no page of this site.`, ...notices].join(' '),
    );

  const changes = compare(before, { model, isServed, recorded: recordOf('.', folder) }, allow);
  const renames = findRenames(changes, before, built);
  const redirects =
    renames.length > 0 ? PLATFORMS[model.platform.name ?? 'netlify'].adviseRedirects(renames) : undefined;
  const failing = changes.filter(
    ({ cause }) => CAUSES[cause].weight === 'loss' || (strict && CAUSES[cause].weight === 'doubt'),
  );
  const compared = before.pages.filter(({ isOpen }) => isOpen).length;
  const comparison = { fails: failing.length > 0, compared, changes, redirects, notices };
  // GitHub shows ten annotations of a kind.
  const findings = failing
    .filter(({ line }) => line)
    .slice(0, 10)
    .map(
      ({ cause, path, file = '', line }): Finding => ({
        severity: 'error',
        file: folder.has(file) ? `${dir}/${file}` : file,
        line,
        message: `${CAUSES[cause].title}: ${path}`,
        fix: CAUSES[cause].remedy,
      }),
    );
  return {
    data: () => ({
      ...comparison,
      changes: changes.map((change) => ({ ...change, weight: CAUSES[change.cause].weight })),
    }),
    before: printComparison(comparison, markdown ? AS_MARKDOWN : AS_TEXT),
    status: Number(comparison.fails),
    findings,
  };
}

async function readBefore(
  { target, onProgress }: Arguments,
  { model, folder }: { model: SiteModel; folder: Folder },
  notices: string[],
): Promise<Release> {
  const isUrl = /^https?:\/\//i.test(target) && URL.canParse(target);
  const stats = isUrl ? undefined : statSync(target, { throwIfNoEntry: false });
  if (!isUrl && !stats)
    throw new UsageError(
      `There is no "${target}". Give the live site's URL with https://, a sitemap file, or an earlier built folder.`,
    );
  const { urls, robots } = siteRulesOf(model);
  if (stats?.isDirectory()) {
    // Today's config files say nothing of that release.
    const earlier = await readPublished(
      target,
      { platform: model.platform.name, onProgress },
      { projectDir: undefined },
    );
    return releaseOfFolder(earlier.model, earlier.folder, urls);
  }

  const named = new Set(sitemapLines(robots).map(({ value }) => urls.resolve(value)?.pathname));
  const skippedSitemaps: string[] = [];
  const isSkipped = ({ href, pathname }: URL, isForeign = false) => {
    const file = urls.fileAt(pathname);
    // The new robots.txt names it and the build doesn't make it, so it is another application's.
    const isOthers =
      file === undefined || (named.has(pathname) && !folder.has(file) && !isMainName(file, ''));
    return (isForeign || isOthers) && !!skippedSitemaps.push(href);
  };
  using live = isUrl ? new LiveSite(new URL(target), urls.origin, isSkipped) : undefined;
  const { links, unread } = await readSitemaps(
    (await live?.findSitemaps()) ?? [target],
    live ?? sitemapsOnDisk(target, isSkipped),
    onProgress,
  );
  const { release, skipped } = releaseOfUrls(links, urls);
  for (const [some, what] of [
    [skippedSitemaps, 'sitemap'],
    [skipped, 'URL'],
  ] as const)
    if (some.length > 0)
      notices.push(
        `Skipped ${count(some.length, what)} of another site or application: ${firstFew(some, 3)}`,
      );
  // Search engines pass over these too, and a mistake on the live site must not hold up the release that mends it.
  if (unread.length > 0) notices.push(`Skipped what is no full URL, at ${firstFew(unread, 3)}.`);
  return release;
}
