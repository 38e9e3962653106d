import { asFolders, driversOf, renamed } from '../driver.js';

const sourceOf = (name) => `src/pages/${name}.md`;

export default driversOf('docusaurus', {
  ...asFolders,
  pathOf: (name) => (name === 'index' ? '/' : `/${name}`),
  sourceOf,
  folder: 'build',
  isHydrated: "document.documentElement.dataset.hasHydrated === 'true'",
  run: (project) => project.run(['docusaurus', 'build']),
  files: ({ pages, head, copied, options }) => ({
    ...renamed(pages, sourceOf),
    ...renamed(copied, (name) => `static/${name}`),
    // Docusaurus's own generated files are CommonJS.
    'package.json': '{}',
    'docusaurus.config.js': `export default {
  title: 'A site',
  url: 'https://example.com',
  baseUrl: '/',
  future: { v4: true, faster: true },
  presets: [['classic', { docs: false, blog: false }]],
  themeConfig: { metadata: [{ name: 'robots', content: ${/content=("[^"]*")/.exec(head)[1]} }] },
  plugins: [${options === undefined ? '' : `['crawlmark/docusaurus', ${options}]`}],
};`,
  }),
});
