import { diagnose } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import { groupBy } from '../maps.js';
import type { Page } from '../pages/page.js';
import { isHtmlFile } from '../pages/urls.js';
import { STAGING_RULES } from '../pages/verdict.js';
import { literalPrefix } from '../robots-txt/match.js';
import { commonFolder, OpenAddresses } from '../robots-txt/open-addresses.js';
import { appendOurBlock, removeOurBlocks } from '../robots-txt/our-lines.js';
import type { Plan } from './site.js';

/** Cloudflare reads no more. */
const MOST_RULES = 100;
/** Files that search engines list beside pages. */
const DOCUMENT = /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|txt|csv)$/i;

type HeaderRule = [path: string, value: string];

/** Writes X-Robots-Tag rules to `_headers`, or without the option, removes those of an earlier run. */
export function writeHeaders(plan: Plan): void {
  const { site, options, diagnostics } = plan;
  const file = `${site.originRoot ?? ''}_headers`;
  const current = site.folder.read(file);
  const own = removeOurBlocks(current ?? '', site.sourceOf('_headers'));
  // Staging has one rule for all; a page needs its own only for more than that.
  const flagged = plan.pages.filter(({ file, verdict }) => {
    return file !== undefined && verdict.robots.length > (options.staging ? STAGING_RULES.length : 0);
  });
  const needHeader = flagged.filter(({ file = '' }) => !isHtmlFile(file));

  let rules: HeaderRule[] = [];
  if (options.headers) {
    const general: HeaderRule[] = options.staging ? [[`${site.urls.base}*`, STAGING_RULES.join(', ')]] : [];
    const room = MOST_RULES - (own.match(/^[ \t]*(\/|https:\/\/)/gm)?.length ?? 0);
    rules = [...general, ...headerRules(flagged, plan)];
    if (rules.length > room) {
      rules = [...general, ...headerRules(needHeader, plan)];
      const isTooMany = rules.length > Math.max(room, 0);
      diagnostics.push(
        isTooMany
          ? diagnose('headers-limit', { file: '_headers' }, MOST_RULES - room + rules.length)
          : diagnose('headers-partial', {}),
      );
    }
  } else if (needHeader.length > 0) {
    const lost = meantFiles(needHeader, flagged).filter(({ verdict }) => !verdict.disallowedBy);
    if (lost.length > 0)
      diagnostics.push(
        diagnose(
          'file-needs-header',
          {},
          lost.map(({ path }) => path),
        ),
      );
  }

  // A colon would start a placeholder.
  const lines = rules.flatMap(([path, value]) => [path.replaceAll(':', '%3A'), `  X-Robots-Tag: ${value}`]);
  const joined = lines.length > 0 ? appendOurBlock(own, lines) : own;
  if (lines.length > 0) plan.written.push(`_headers (${count(rules.length, 'rule')})`);
  if (joined === (current ?? '')) return;
  if (joined) site.folder.write(file, joined);
  else site.folder.remove(file);
}

/** A glob for a folder of pages also takes in its images and scripts, which nobody means to flag. */
function meantFiles(files: readonly Page[], flagged: readonly Page[]): Page[] {
  const rulesOf = ({ verdict }: Page) => verdict.reasons.map(({ source }) => source.file);
  const forPages = new Set(flagged.filter(({ file = '' }) => isHtmlFile(file)).flatMap(rulesOf));
  return files.filter(
    (page) => DOCUMENT.test(page.path) || rulesOf(page).some((rule) => !forPages.has(rule)),
  );
}

/** One rule for each folder in which everything has the same value, and one for each file outside those. */
function headerRules(flagged: readonly Page[], { pages, routes, site: { urls } }: Plan): HeaderRule[] {
  const headerOf = ({ verdict }: Page) => verdict.robots.join(', ');
  const address = (page: Page) => (page.file === undefined ? page.path : urls.fileAddress(page.file));
  return [...groupBy(flagged, headerOf)].flatMap(([value, alike]) => {
    const others = pages.filter((page) => headerOf(page) !== value).map(address);
    const open = new OpenAddresses(
      [urls.fileAddress('robots.txt'), ...others],
      routes.map(({ pattern }) => literalPrefix(pattern)),
    );
    return [...groupBy(alike, (page) => open.topClosedFolder(address(page)) ?? page).values()].flatMap(
      (group) => {
        const folder = group.length > 1 ? commonFolder(group.map(address)) : undefined;
        const outside = group.map(({ path }) => path).filter((path) => !folder || !path.startsWith(folder));
        return [...(folder ? [`${folder}*`] : []), ...outside].map((path): HeaderRule => [path, value]);
      },
    );
  });
}
