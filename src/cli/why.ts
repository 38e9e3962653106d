import { styleText } from 'node:util';
import { inWords, LIST_WORDS } from '../model/reasons.js';
import { describeFlag, recordOf } from '../model/record.js';
import { Urls } from '../model/urls.js';
import { type Explained, explain } from '../views/why.js';
import { type Arguments, type Outcome, requireFolder, UsageError } from './command.js';
import { builtFolder, readPublished } from './published.js';

export async function run(given: Arguments): Promise<Outcome> {
  const { target, dir = builtFolder(), agent = 'Googlebot' } = given;
  requireFolder(dir, 'Build the site first, or name its folder with --dir.');
  if (!/^(\*$|[a-z_][\w./-]*$)/i.test(agent))
    throw new UsageError(`--agent must be one crawler's name, such as Googlebot, not "${agent}".`);
  const { model, folder } = await readPublished(dir, given);
  const urls = new Urls(model.urls);
  const host = urls.origin && new URL(urls.origin).host;
  const url = host && `${target}/`.startsWith(`${host}/`) ? `//${target}` : target;
  const resolved = urls.resolve(url);
  if (!resolved)
    throw new UsageError(`"${target}" is neither a URL nor a path. Give one such as /blog/hello/.`);
  if (urls.origin && !urls.pathOnSite(resolved.href)) {
    const home = urls.origin + urls.base;
    throw new UsageError(
      `"${target}" is not below ${home}. Give an address such as ${home}${resolved.pathname.slice(1)}, or another --site.`,
    );
  }

  const explanation = explain(model, url, agent, recordOf('.', folder));
  const isHidden = !explanation.index.yes || !explanation.crawl.yes;
  const row = (question: string, { yes, because, file, line, text }: Explained) => [
    `${question.padEnd(16)}${styleText(yes ? 'green' : 'red', yes ? 'yes' : 'no ')}  ${because}`,
    ...(line
      ? [`${' '.repeat(21)}${file}:${line}${text ? `  ${text.replace(/\p{Cc}/gu, ' ').trim()}` : ''}`]
      : []),
  ];
  const lines = [
    styleText('bold', `${explanation.path} for ${agent}`),
    ...explanation.flags.map(
      (flag) => `${isHidden ? 'Hidden' : 'Flagged'} by ${describeFlag(flag).replace(/\p{Cc}/gu, ' ')}`,
    ),
    ...row('May be crawled', explanation.crawl),
    ...row('May be indexed', explanation.index),
    ...row('In the sitemap', explanation.sitemap),
  ];
  const left = explanation.left.map((list) => LIST_WORDS[list]);
  if (left.length > 0) lines.push(`It is kept out of ${inWords(left)}.`);
  return { data: () => explanation, before: lines.join('\n') };
}
