import { contentConfig, postRoute } from '../astro.js';
import { asFolders, driversOf, pluginCall, renamed } from '../driver.js';

const sourceOf = (name) => `src/data/pages/${name}.md`;

export default driversOf('astro', {
  ...asFolders,
  sourceOf,
  folder: 'dist',
  dev: ['astro', 'dev'],
  run: (project) => project.run(['astro', 'build']),
  files: ({ pages, head, copied, options }) => ({
    ...renamed(pages, sourceOf),
    ...renamed(copied, (name) => `public/${name}`),
    'astro.config.mjs': `import crawlmark from 'crawlmark';\nexport default { integrations: [${pluginCall(options)}] };`,
    'src/content.config.ts': contentConfig({ pages: '' }),
    'src/Layout.astro': `<html><head><meta charset="utf-8" />${head}</head><body><slot /></body></html>`,
    'src/pages/[...slug].astro': postRoute('pages').replace(
      'entry.id',
      "entry.id === 'index' ? undefined : entry.id",
    ),
  }),
});
