import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { hasNoindexTag } from '../html/facts.js';
import { visitTags } from '../html/tags.js';
import { append } from '../maps.js';
import { decodeUtf8, type Folder } from '../output/folder.js';
import { barsEverySitemap, type Page } from '../pages/page.js';
import { isHtmlFile, type Urls } from '../pages/urls.js';
import { isMisnamedRobotsTxt, lint, placeOfLine } from '../robots-txt/lint.js';
import { ourSpans } from '../robots-txt/our-lines.js';
import type { Rule } from '../robots-txt/parse.js';
import { type BuiltPage, BuiltSite } from './built-site.js';
import { checkSitemaps } from './check-sitemaps.js';
import { checkTags } from './check-tags.js';

/** The mistakes and contradictions in a built folder. */
export function checkFolder(
  folder: Folder,
  urls: Urls,
  onProgress?: (done: number, total: number) => void,
): Diagnostic[] {
  const site = new BuiltSite(folder, urls);
  const { matcher, robots, files } = site;
  const found = [...checkFileNames(site), ...lint(robots, { file: 'robots.txt', origin: urls.origin })];

  const ours = ourSpans(robots.bytes);
  const isOurs = ({ line }: Rule) => ours.some(([start, end]) => line && line.end > start && line.end <= end);
  const googlebot = matcher.rulesFor('googlebot');
  // Only then is it worth tokenizing whole pages.
  const blocksAssets = files.some(
    (file) => /\.(m?js|css)$/.test(file) && googlebot.blocker(urls.fileAddress(file)),
  );
  const unlisted = new Map<string, Page['unlisted']>();
  const blocked = new Map<Rule, string[]>();
  const hidden = new Map<Rule, string[]>();
  const neededAssets = new Map<Rule, Set<string>>();
  let hasListable = false;

  const pages = files.filter(isHtmlFile);
  const scanned = folder.scanAhead?.(pages);
  for (const [index, file] of pages.entries()) {
    const page = site.page(file, scanned?.(index));
    found.push(...checkTags(page));
    if (barsEverySitemap(page.unlisted)) unlisted.set(file, page.unlisted);
    const rule = matcher.searchBlocker(page.path);
    hasListable ||= !rule && !page.unlisted;
    if (rule && !isOurs(rule)) append(hasNoindexTag(page.facts) ? hidden : blocked, rule, page.path);
    for (const asset of blocksAssets && !rule && !page.unlisted ? assetsOf(page, urls) : []) {
      const blocker = googlebot.blocker(asset);
      if (blocker) neededAssets.set(blocker, (neededAssets.get(blocker) ?? new Set<string>()).add(asset));
    }
    onProgress?.(index + 1, pages.length);
  }

  const place = ({ line }: Rule) => placeOfLine('robots.txt', line);
  if (!matcher.siteBlocker()) {
    for (const [rule, paths] of hidden) found.push(diagnose('noindex-hidden', place(rule), paths));
  }
  for (const [rule, paths] of blocked) {
    const strays = paths.filter(
      (path) => /^\/[^*]*\w$/.test(rule.pattern) && /^[\w%-]/.test(path.slice(rule.pattern.length)),
    );
    // A prefix that catches only longer names, such as /tmp for /tmp1 and /tmp2, may be meant to.
    const hitsItsOwn =
      strays.length < paths.length ||
      hidden.has(rule) ||
      strays.some((path) => /^[a-z]/i.test(path.slice(rule.pattern.length)));
    if (strays.length > 0 && hitsItsOwn)
      found.push(diagnose('prefix-too-wide', place(rule), rule.pattern, strays));
  }
  for (const [rule, assets] of neededAssets) found.push(diagnose('assets-blocked', place(rule), [...assets]));
  return [...found, ...checkSitemaps(site, unlisted, hasListable)];
}

function checkFileNames(site: BuiltSite): Diagnostic[] {
  return site.files.flatMap((file) => {
    if (/\/robots\.txt$/.test(file)) return diagnose('robots-below-root', { file });
    return isMisnamedRobotsTxt(file) ? diagnose('robots-misnamed', { file }) : [];
  });
}

/** The paths of the scripts and styles on this origin that a page loads. */
function assetsOf({ html, path }: BuiltPage, urls: Urls): string[] {
  const assets: string[] = [];
  visitTags(html(), { wanted: /<(script|link)/gi, decode: decodeUtf8 }, (tag) => {
    const isStyleOrModule =
      tag.name === 'link' && /stylesheet|modulepreload/i.test(tag.attribute('rel') ?? '');
    const link = tag.name === 'script' ? tag.attribute('src') : isStyleOrModule && tag.attribute('href');
    const url = link ? urls.resolve(link, path) : undefined;
    if (url && url.origin === urls.resolve(path)?.origin) assets.push(url.pathname + url.search);
  });
  return assets;
}
