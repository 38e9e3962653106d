import { docExample } from '../docs.js';
import { asFolders, driversOf, renamed } from '../driver.js';
import { ROUTER_BUILD, routerConfig, routerRoot } from '../react-router.js';

const sourceOf = (name) => `app/pages/${name}.mdx`;
const routeOf = (name) => ({
  file: `pages/${name}.mdx`,
  ...(name === 'index' ? { index: true } : { path: name }),
});

export default driversOf('router', {
  ...asFolders,
  sourceOf,
  folder: 'build/client',
  isHydrated: 'window.hydrated',
  dev: ['react-router', 'dev'],
  run: (project) => project.run(ROUTER_BUILD),
  files: ({ pages, head, copied, options }) => ({
    ...renamed(pages, sourceOf),
    ...renamed(copied, (name) => `public/${name}`),
    'vite.config.js': routerConfig(options),
    'react-router.config.js': docExample('docs/react-router.md', 'react-router.config.js'),
    'app/root.jsx': routerRoot(head),
    'app/routes.js': `export default ${JSON.stringify(Object.keys(pages).map(routeOf))};`,
  }),
});
