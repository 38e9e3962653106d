import fs from 'node:fs';
import { timed } from './stopwatch.mjs';

const [contender, file] = process.argv.slice(2);
const text = fs.readFileSync(file, 'utf8');
const rules = [...text.matchAll(/^(?:dis)?allow: *(\/[\w./-]*)/gim)].map(([, path]) => path);
// Half the URLs meet a rule.
const urls = Array.from(
  { length: 5000 },
  (_, n) => `https://example.com${n % 2 ? `${rules[(n * 7) % rules.length]}a` : `/open/page-${n}`}`,
);

const parse =
  contender === 'crawlmark'
    ? await import('crawlmark/robots').then(({ parseRobotsTxt }) => () => {
        const robots = parseRobotsTxt(text);
        return (url) => robots.verdict(url, 'SomeBot').allowed;
      })
    : await import('robots-parser').then((module) => () => {
        const robots = module.default('https://example.com/robots.txt', text);
        return (url) => robots.isAllowed(url, 'SomeBot');
      });
console.log(`ALLOWED ${await timed(() => urls.filter(parse()).length)}`);
