import { asFiles, driversOf, pluginCall, renamed } from '../driver.js';
import { page } from '../files.js';

const sourceOf = (name) => `${name}.html`;

export default driversOf('vite', {
  ...asFiles('.html'),
  sourceOf,
  folder: 'dist',
  dev: ['vite'],
  run: (project) => project.run(['vite', 'build']),
  files({ pages, head, copied, options }) {
    const asHtml = ([name, text]) => {
      const [, block, body] = /^(---.*?\n---\n)(.*)/s.exec(text);
      return [sourceOf(name), (options === undefined ? '' : block) + page(head, body)];
    };
    const input = JSON.stringify(Object.keys(pages).map(sourceOf));
    return {
      ...Object.fromEntries(Object.entries(pages).map(asHtml)),
      ...renamed(copied, (name) => `public/${name}`),
      'vite.config.mjs': `import crawlmark from 'crawlmark/vite';
export default { plugins: [${pluginCall(options)}], build: { rollupOptions: { input: ${input} } } };`,
    };
  },
});
