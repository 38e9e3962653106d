// Hugo and Jekyll, from the PATH, and then `apply --source`.
import { asFiles, asFolders, renamed } from '../driver.js';
import { applyAfter, generatorDrivers, HUGO, HUGO_SITEMAPS, JEKYLL } from '../generators.js';

const layout = (head, title, content) =>
  `<!doctype html>\n<html lang="en">\n<head><meta charset="utf-8"><title>${title}</title>${head}</head>\n<body>${content}</body>\n</html>\n`;
const configFile = (options) => ({ 'crawlmark.config.mjs': options && `export default ${options};` });

const hugoSourceOf = (name) => `content/${name === 'index' ? '_index' : name}.md`;
const jekyllSourceOf = (name) => `${name}.md`;

export default [
  ...generatorDrivers('hugo', {
    ...asFolders,
    sourceOf: hugoSourceOf,
    folder: 'public',
    run: (project) => applyAfter(HUGO, project),
    files: ({ pages, head, copied, options }) => ({
      ...renamed(pages, hugoSourceOf),
      ...renamed(copied, (name) => `static/${name}`),
      ...configFile(options),
      ...HUGO_SITEMAPS,
      'hugo.toml':
        "baseURL = 'https://example.com/'\ndisableKinds = ['section', 'taxonomy', 'term', 'RSS']\n",
      'layouts/index.html': layout(head, '{{ .Title }}', '{{ .Content }}'),
      'layouts/_default/single.html': layout(head, '{{ .Title }}', '{{ .Content }}'),
    }),
  }),
  ...generatorDrivers('jekyll', {
    ...asFiles('.html'),
    sourceOf: jekyllSourceOf,
    folder: '_site',
    run: (project) => applyAfter(JEKYLL, project),
    files: ({ pages, head, copied, options }) => ({
      ...renamed(pages, jekyllSourceOf),
      ...copied,
      ...configFile(options),
      '_config.yml': "defaults: [{ scope: { path: '' }, values: { layout: page } }]\n",
      '_layouts/page.html': layout(head, '{{ page.title }}', '{{ content }}'),
    }),
  }),
];
