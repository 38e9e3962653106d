import { docExample } from '../docs.js';
import { asFiles, driversOf, pluginCall, renamed } from '../driver.js';
import { page } from '../files.js';

const sourceOf = (name) => `src/pages/${name}.md`;

export default driversOf('ssg', {
  ...asFiles(),
  sourceOf,
  folder: 'dist',
  isHydrated: "document.querySelector('#app').__vue_app__",
  dev: ['vite'],
  run: (project) => project.run(['vite-ssg', 'build']),
  files: ({ pages, head, copied, options }) => ({
    ...renamed(pages, sourceOf),
    ...renamed(copied, (name) => `public/${name}`),
    'vite.config.js': docExample('docs/vite-ssg.md', 'vite.config.js').replace(/crawlmark\(.*/, () =>
      pluginCall(options),
    ),
    'index.html': page(head, '<div id="app"></div><script type="module" src="/src/main.js"></script>'),
    'src/main.js': `import { ViteSSG } from 'vite-ssg';
import { h } from 'vue';
import { RouterView } from 'vue-router';
import { routes } from 'vue-router/auto-routes';
export const createApp = ViteSSG({ render: () => h(RouterView) }, { routes });
export const includedRoutes = (paths) => paths.filter((path) => path !== '/blog');`,
  }),
});
