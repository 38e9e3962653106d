import { asFiles, driversOf, pluginCall, renamed } from '../driver.js';

const sourceOf = (name) => `${name}.md`;

export default driversOf('vitepress', {
  ...asFiles('.html'),
  sourceOf,
  folder: '.vitepress/dist',
  isHydrated: "document.querySelector('#app').__vue_app__",
  dev: ['vitepress', 'dev'],
  run: (project) => project.run(['vitepress', 'build']),
  files: ({ pages, head, copied, options }) => ({
    ...renamed(pages, sourceOf),
    ...renamed(copied, (name) => `public/${name}`),
    '.vitepress/config.mjs': `import crawlmark from 'crawlmark/vite';
export default {
  srcExclude: ['public/**'],
  head: [['meta', { name: 'robots', content: ${/content=("[^"]*")/.exec(head)[1]} }]],
  vite: { plugins: [${pluginCall(options)}] },
};`,
  }),
});
