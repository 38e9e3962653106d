import { type Answer, explain } from '../audit/why.js';
import { DiskFolder } from '../output/disk-folder.js';
import { pathOnSite } from '../output/find-sitemaps.js';
import { Urls } from '../pages/urls.js';
import { type Arguments, type Outcome, readSite, requireFolder, UsageError } from './command.js';
import { guessUrls } from './guess-urls.js';
import { paint } from './terminal.js';

export function run({ target, site, dir = 'dist', agent = 'Googlebot' }: Arguments): Outcome {
  requireFolder(dir, 'Build the site first, or name its folder with --dir.');
  if (!/^(\*$|[a-z_][\w./-]*$)/i.test(agent))
    throw new UsageError(`--agent must be one crawler's name, such as Googlebot, not "${agent}".`);
  const folder = new DiskFolder(dir);
  const urls = new Urls(guessUrls(folder, readSite(site)));
  const host = urls.origin && new URL(urls.origin).host;
  const url = host && `${target}/`.startsWith(`${host}/`) ? `//${target}` : target;
  const resolved = urls.resolve(url);
  if (!resolved)
    throw new UsageError(`"${target}" is neither a URL nor a path. Give one such as /blog/hello/.`);
  if (urls.origin && !pathOnSite(resolved.href, urls)) {
    const home = urls.origin + urls.base;
    throw new UsageError(
      `"${target}" is not below ${home}. Give an address such as ${home}${resolved.pathname.slice(1)}, or another --site.`,
    );
  }

  const explanation = explain(folder, urls, url, agent);
  const row = (question: string, { yes, because, file, line, text }: Answer) => [
    `${question.padEnd(16)}${paint(yes ? 'green' : 'red', yes ? 'yes' : 'no ')}  ${because}`,
    ...(line
      ? [`${' '.repeat(21)}${file}:${line}${text ? `  ${text.replace(/\p{Cc}/gu, ' ').trim()}` : ''}`]
      : []),
  ];
  const lines = [
    paint('bold', `${explanation.path} for ${agent}`),
    ...row('May be crawled', explanation.crawl),
    ...row('May be indexed', explanation.index),
    ...row('In the sitemap', explanation.sitemap),
  ];
  return { data: explanation, before: lines.join('\n') };
}
