import { lineAt, type Place } from '../diagnostics/diagnostic.js';
import { saysNoindex, splitDirectives } from '../flags/directives.js';
import { visitTags } from '../html/tags.js';
import { pathOnSite } from '../output/find-sitemaps.js';
import { decodeUtf8, type Folder } from '../output/folder.js';
import { isHtmlFile, type Urls } from '../pages/urls.js';
import { placeOfLine } from '../robots-txt/lint.js';
import { compilePattern, type Matcher, matchablePath } from '../robots-txt/match.js';
import { agentToken } from '../robots-txt/parse.js';
import { type BuiltPage, BuiltSite } from './built-site.js';

/** One question's answer, with the line or tag that decides it. */
export interface Answer extends Place {
  yes: boolean;
  because: string;
}

export interface Explanation {
  path: string;
  agent: string;
  /** The file that is served there, if the folder has one. */
  file?: string;
  crawl: Answer;
  index: Answer;
  sitemap: Answer;
}

/** Whose group a crawler obeys when it has none of its own, before `*`. */
const FALLBACKS: [RegExp, string][] = [
  [/^(googlebot-.+|google-inspectiontool|google-cloudvertexbot|applebot)$/, 'googlebot'],
  [/^bingbot$/, 'msnbot'],
  [/^yandex.+/, 'yandex'],
];
/** These obey only a group that names them. */
const IGNORES_GENERAL_GROUP = /^(adsbot-google.*|mediapartners-google)$/;

export function explain(folder: Folder, urls: Urls, url: string, agent: string): Explanation {
  const site = new BuiltSite(folder, urls);
  const resolved = urls.resolve(url);
  const path = matchablePath(resolved?.href ?? url);
  const onSite = urls.pathOf(urls.resolve(resolved?.pathname ?? ''));
  const file = onSite && site.fileFor(onSite);
  const crawl = mayCrawl(site, path, agent);
  const index = mayIndex(site, file, onSite ?? path, agent, crawl.yes);
  return { path, agent, file, crawl, index, sitemap: isListed(site, file, onSite, resolved?.search ?? '') };
}

/** The names that a crawler answers to, its own first. One with digits is cut as in the file, so that AI2Bot finds its group. */
function namesOf(agent: string): string[] {
  const token = agentToken({ value: agent });
  return [token, ...FALLBACKS.filter(([names]) => names.test(token)).map(([, fallback]) => fallback)];
}

function groupFor(matcher: Matcher, agent: string): string | undefined {
  const names = namesOf(agent);
  return (
    names.find((name) => matcher.hasGroupFor(name)) ??
    names.slice(0, 1).find((name) => !IGNORES_GENERAL_GROUP.test(name))
  );
}

function mayCrawl(site: BuiltSite, path: string, agent: string): Answer {
  if (!site.has('robots.txt')) return { yes: true, because: 'There is no robots.txt.' };
  const group = groupFor(site.matcher, agent);
  if (group === undefined) return { yes: true, because: `${agent} obeys only a group that names it.` };
  const name = site.matcher.hasGroupFor(group) ? group : '*';
  const rule = site.matcher.rulesFor(group).match(path);
  if (!rule) return { yes: true, because: `No rule in the group for ${name} matches.` };
  const because = `${rule.allow ? 'Allowed' : 'Blocked'} by a rule in the group for ${name}.`;
  return { yes: rule.allow, because, ...placeOfLine('robots.txt', rule.line) };
}

function mayIndex(
  site: BuiltSite,
  file: string | undefined,
  path: string,
  agent: string,
  isCrawlable: boolean,
): Answer {
  const page = file && isHtmlFile(file) ? site.page(file) : undefined;
  const names = namesOf(agent);
  const noindex = (page && noindexTag(page, names)) ?? noindexHeader(site, path, names);
  if (noindex) {
    const unseen =
      ' A blocked crawler never reads that, so links from elsewhere can still get the bare URL listed.';
    return { yes: false, because: `It says noindex.${isCrawlable ? '' : unseen}`, ...noindex };
  }
  if (!isCrawlable)
    return { yes: true, because: 'Only as a bare URL: Disallow stops the fetch, not the listing.' };
  if (!file) return { yes: false, because: 'The folder has no file for this address.' };
  if (page?.unlisted === 'a redirect')
    return { yes: false, because: `It redirects to ${page.facts.refresh}.`, file };
  if (page?.unlisted?.startsWith('canonical')) {
    return {
      yes: true,
      because: `Nothing forbids it, but it names ${page.facts.canonical} as its canonical.`,
      file,
    };
  }
  return { yes: true, because: 'No robots tag or _headers rule forbids it.' };
}

function noindexTag(page: BuiltPage, names: string[]): Place | undefined {
  const [file, html] = [page.file, page.html()];
  let found: Place | undefined;
  visitTags(html, { wanted: /</g }, (tag) => {
    const name = tag.name === 'meta' ? tag.keyword('name') : undefined;
    if (
      !name ||
      !['robots', ...names].includes(name) ||
      !saysNoindex(splitDirectives(tag.attribute('content') ?? ''))
    )
      return;
    found ??= { file, line: lineAt(html, tag.start), text: decodeUtf8(html.slice(tag.start, tag.end)) };
  });
  return found;
}

function noindexHeader({ folder, urls }: BuiltSite, path: string, names: string[]): Place | undefined {
  let applies = false;
  for (const [index, text] of (folder.read('_headers') ?? '').split(/\r\n?|\n/).entries()) {
    const line = text.trim();
    if (/^(\/|https:)/.test(line)) {
      applies = compilePattern(`${line.replace(/\/:\w+/g, '/*')}$`)(
        line[0] === '/' ? path : urls.origin + path,
      );
    }
    // The value may start with the one crawler that it is for.
    const [, crawler, value = ''] =
      /^x-robots-tag\s*:\s*(?:(?!max-|unavailable)([\w-]+)\s*:)?(.*)/i.exec(line) ?? [];
    const isForUs = !crawler || names.includes(crawler.toLowerCase());
    if (applies && isForUs && saysNoindex(splitDirectives(value)))
      return { file: '_headers', line: index + 1, text: line };
  }
  return undefined;
}

function isListed(
  site: BuiltSite,
  file: string | undefined,
  path: string | undefined,
  query: string,
): Answer {
  let hasSitemap = false;
  for (const sitemap of site.sitemaps()) {
    hasSitemap = true;
    for (const { fields, start } of sitemap.parsed.root === 'urlset' ? sitemap.parsed.items : []) {
      const loc = decodeUtf8(fields.loc ?? '');
      const listed = pathOnSite(loc, site.urls);
      if (!listed || (listed !== path && (!file || site.fileFor(listed) !== file))) continue;
      if ((site.urls.resolve(loc)?.search ?? '') !== query) continue;
      return {
        yes: true,
        because: `It is listed as ${loc}.`,
        file: sitemap.file,
        line: lineAt(sitemap.xml, start),
      };
    }
  }
  const unlisted = file && isHtmlFile(file) && site.page(file).unlisted;
  return {
    yes: false,
    because: hasSitemap ? `No sitemap lists it${unlisted ? ` (${unlisted})` : ''}.` : 'There is no sitemap.',
  };
}
