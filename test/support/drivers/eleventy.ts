import { asFolders, driversOf, renamed } from '../driver.js';

const sourceOf = (name) => `${name}.md`;

export default driversOf('eleventy', {
  ...asFolders,
  sourceOf,
  folder: '_site',
  run: (project) => project.run(['eleventy']),
  files: ({ pages, head, copied, options }) => ({
    ...renamed(pages, sourceOf),
    ...renamed(copied, (name) => `public/${name}`),
    '_includes/page.njk': `<!doctype html><html><head><title>{{ title }}</title>${head}</head><body>{{ content | safe }}</body></html>`,
    'eleventy.config.js': `import crawlmark from 'crawlmark/eleventy';
export default (config) => {
  config.addGlobalData('layout', 'page.njk');
  config.addPassthroughCopy({ public: '/' });
  ${options === undefined ? '' : `config.addPlugin(crawlmark, ${options});`}
};`,
  }),
});
