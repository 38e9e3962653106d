// Real builds in several languages, in which each page says which file made it.
import path from 'node:path';
import { expect, test } from 'vitest';
import { crawlmark } from '../support/command.js';
import { docExample } from '../support/docs.js';
import { makeFolder, readFiles } from '../support/files.js';
import { generate, HUGO_SITEMAPS, JEKYLL } from '../support/generators.js';
import { listedPaths, SITE, tagsOf } from '../support/judges.js';
import { wanted } from '../support/toolchains.js';

const EN =
  'Basil wants "warmth" -- and it\'s happiest on a *sunny* sill... until the [first frost](/frost/).';
const FR = "Le basilic aime la chaleur, et l'eau du matin jusqu'aux premières gelées.";
const JA = 'バジルは暖かさを好みます。初霜まで、日当たりのよい窓辺に置いてください。';
const file = (yaml, text) => `---\n${yaml}\n---\n\n${text}\n`;
const layout = (lang, title, source, content) =>
  `<!doctype html><html lang="${lang}"><head><title>${title} | Garden</title></head><body data-source="${source}">${content}</body></html>`;

/** Runs `apply` twice, and holds each match to what the page says. */
function applyTo(dir, folder, args) {
  const run = () => JSON.parse(crawlmark([...args, '--json'], { cwd: dir }).stdout);
  const { diagnostics, pages, unmatched } = run();
  expect([diagnostics.filter(({ severity }) => severity !== 'notice'), unmatched]).toEqual([[], []]);
  const out = readFiles(path.join(dir, folder));
  for (const { file, source } of pages)
    expect(source, file).toBe(/data-source="(?!content\/")(.+?)"/.exec(out[file])?.[1] ?? file);
  run();
  expect(readFiles(path.join(dir, folder))).toEqual(out);
  return out;
}

test.runIf(wanted('hugo'))('Hugo, as the docs run it', () => {
  const source = 'content/{{ with .File }}{{ .Path }}{{ end }}';
  const page = (content) => layout('{{ .Lang }}', '{{ .Title }}', source, content);
  const dir = makeFolder({
    ...HUGO_SITEMAPS,
    'hugo.toml': `baseURL = '${SITE}/'
[permalinks]
posts = '/:year/:slug/'
[languages]
en.weight = 1
fr.weight = 2
ja.weight = 3`,
    'layouts/_default/single.html': page('{{ .Content }}'),
    'layouts/_default/list.html': page('{{ .Content }}{{ range .Pages }}{{ .Content }}{{ end }}'),
    'layouts/shortcodes/note.html': '<aside>{{ .Inner }}</aside>',
    'content/_index.md': file('title: Home', ''),
    'content/about.md': file('title: About\naliases: [/old/about/]', EN),
    'content/about.fr.md': file('title: About\nnoindex: true', EN),
    'content/about.ja.md': file('title: About\ndraft: true', EN),
    'content/posts/_index.md': file('title: All posts\nnofollow: true', ''),
    'content/posts/first/index.md': `+++\ntitle = 'Basil'\ndate = 2026-03-01\ntags = ['basil']\n[params]\nnoindex = true\n+++\n${EN}`,
    'content/posts/first/index.fr.md': file("title: L'été du basilic\ndate: 2026-03-01\nnoindex: true", FR),
    'content/posts/first/index.ja.md': file(
      'title: バジル\ndate: 2026-03-01\nnoindex: true',
      `{{< note >}}${JA}{{< /note >}}`,
    ),
    'content/posts/next.md': file('title: Basil\ndate: 2999-03-01\ndraftDesign: true', EN),
    'content/thanks.md': `{\n  "url": "done/",\n  "sitemap": { "disable": true }\n}\n${EN}`,
    'content/thanks.fr.md': file('url: done/\noldDesign: true', FR),
  });
  const [, build, apply] = docExample('docs/other-generators.md', 'build.sh').split('\n');
  generate(build.split(' '), dir);
  const out = applyTo(dir, 'public', apply.split(' ').slice(2));
  expect(Object.keys(out).filter((name) => out[name].includes('data-crawlmark='))).toEqual([
    '2026/basil/index.html',
    'fr/2026/lété-du-basilic/index.html',
    'fr/about/index.html',
    'fr/done/index.html',
    'ja/2026/バジル/index.html',
    'posts/index.html',
  ]);
  const listed = listedPaths(out['en/sitemap.xml'], { validate: false });
  expect(['/about/', '/done/', '/2026/basil/'].filter((one) => listed.includes(one))).toEqual(['/about/']);
});

test.runIf(wanted('jekyll'))('Jekyll', () => {
  const dir = makeFolder({
    '_config.yml': `collections: { guides: { output: true, permalink: '/help/:path/' } }
defaults: [{ scope: { path: '' }, values: { layout: page } }]`,
    '_layouts/page.html': layout(
      "{{ page.lang | default: 'en' }}",
      '{{ page.title }}',
      '{{ page.path }}',
      '{{ content }}',
    ),
    'index.html': file('title: Home', '{% for post in site.posts %}{{ post.content }}{% endfor %}'),
    'search.html': file('title: Search\npermalink: /find/\nnoindex: true', '<div id="results"></div>'),
    '_posts/2026-03-01-weekly.md': file('title: Weekly', EN),
    '_posts/2026-03-08-weekly.md': file('title: Weekly\nnoindex: true', EN),
    'fr/_posts/2026-03-01-weekly.md': file('title: Weekly\nlang: fr\nnoindex: true', EN),
    'ja/_posts/2026-03-01-weekly.md': file('title: Weekly\nlang: ja\npublished: false\nnoindex: true', EN),
    '_drafts/weekly.md': file('title: Weekly\nnoindex: true', EN),
    '_guides/basil.md': file('title: Basil', EN),
    '_guides/ja/basil.md': file('title: バジル\nlang: ja\nnoindex: true', JA),
  });
  generate(JEKYLL.build, dir);
  const out = applyTo(dir, '_site', ['apply', '_site', '--site', SITE, '--source', '.']);
  expect(Object.keys(tagsOf(out))).toEqual([
    '2026/03/08/weekly.html',
    'find/index.html',
    'fr/2026/03/01/weekly.html',
    'help/ja/basil/index.html',
  ]);
  expect(out['sitemap.xml']).toMatch(/2026\/03\/01\/weekly\.html<\/loc>\s*<lastmod>2026-03-01</);
});
