import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsdown';

/** Gives `./a.css?raw` as text, as Vite does. */
const rawFiles = {
  name: 'raw-files',
  load: (id: string) =>
    id.endsWith('?raw')
      ? { code: `export default ${JSON.stringify(readFileSync(id.slice(0, -4), 'utf8'))};`, moduleType: 'js' }
      : undefined,
};

// Joins our own modules into a few files, which load sooner than many. Libraries stay imports.
const shared = { dts: false, fixedExtension: false, logLevel: 'warn' as const, plugins: [rawFiles] };

export default defineConfig([
  {
    ...shared,
    entry: {
      index: 'src/index.ts',
      vite: 'src/hosts/vite/index.ts',
      eleventy: 'src/hosts/eleventy/index.ts',
      docusaurus: 'src/hosts/docusaurus/index.ts',
      'docusaurus-plugin': 'src/hosts/docusaurus/plugin.ts',
      robots: 'src/formats/robots-txt/index.ts',
      cli: 'src/cli/bin.ts',
      'scan-worker': 'src/model/pages/scan-worker.ts',
    },
  },
  // These run inside the user's site, on any runtime.
  {
    ...shared,
    platform: 'neutral',
    target: 'es2022',
    outDir: 'dist/runtime',
    clean: false,
    entry: {
      middleware: 'src/runtime/astro/middleware.ts',
      handler: 'src/runtime/astro/handler.ts',
      watch: 'src/runtime/astro/watch.ts',
      'after-rewrites': 'src/runtime/astro/after-rewrites.ts',
      lists: 'src/runtime/lists.ts',
      'list-filter': 'src/runtime/list-filter.ts',
      toolbar: 'src/hosts/astro/toolbar.ts',
    },
    // The handler stays a file apart, so that a static build can leave it out of the site's bundle.
    inputOptions: { makeAbsoluteExternalsRelative: false },
    deps: { neverBundle: ['virtual:crawlmark', './handler.js'] },
  },
  // Each report carries this script.
  {
    ...shared,
    platform: 'browser',
    target: 'es2022',
    outDir: 'dist/browser',
    clean: false,
    minify: true,
    entry: { report: 'src/views/report/app/main.ts' },
  },
]);
