// Bundles the libraries in: on a small site, loading their many files would be most of what crawlmark costs.

import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
const shared = { bundle: true, format: 'esm', outdir: 'dist', metafile: true };

const NODE_ENTRIES = {
  index: 'src/index.ts',
  vite: 'src/hosts/vite/index.ts',
  robots: 'src/robots-txt/index.ts',
  cli: 'src/cli/main.ts',
};

/** So that a static build can leave it out of the site's bundle. */
const keepRuntimeApart = {
  name: 'keep-runtime-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/runtime\.js$/ }, () => ({ path: './astro-runtime.js', external: true })),
};

/** `entities` unpacks its table as it loads, which is a tenth of a small site's time. We ship it unpacked. */
const unpackEntities = {
  name: 'unpack-entities',
  setup({ onLoad }) {
    onLoad({ filter: /decode-data-html\.js$/ }, async ({ path }) => {
      const { htmlDecodeTree } = await import(pathToFileURL(path).href);
      return (
        htmlDecodeTree && {
          contents: `export const htmlDecodeTree = new Uint16Array(JSON.parse('[${htmlDecodeTree}]'));`,
        }
      );
    });
  },
};

const results = await Promise.all([
  // One build each: chunks shared between entries would be many more files to load.
  ...Object.entries(NODE_ENTRIES).map(([name, entry]) =>
    build({
      ...shared,
      entryPoints: { [name]: entry },
      chunkNames: `${name}-[hash]`,
      platform: 'node',
      target: 'node20.19',
      // The command needs nearly all of its code, and one file loads sooner than many.
      splitting: name !== 'cli',
      plugins: [unpackEntities],
      // gray-matter is CommonJS, and requires only built-ins. js-yaml also tries esprima, for a tag that we refuse.
      banner: { js: 'const require = globalThis.process?.getBuiltinModule;' },
    }),
  ),
  // A thread starts sooner on CommonJS.
  build({
    ...shared,
    entryPoints: { 'helper-thread': 'src/output/helper-thread.ts' },
    platform: 'node',
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { 'import.meta.url': '__filename' },
  }),
  // These run inside the user's site, on any runtime. A neutral platform fails the build on a node: import.
  build({
    ...shared,
    entryPoints: {
      'astro-middleware': 'src/hosts/astro/middleware.ts',
      'astro-runtime': 'src/hosts/astro/runtime.ts',
      'astro-watch': 'src/hosts/astro/watch.ts',
      'astro-after-rewrites': 'src/hosts/astro/after-rewrites.ts',
      'astro-toolbar': 'src/hosts/astro/toolbar.ts',
    },
    platform: 'neutral',
    target: 'es2022',
    mainFields: ['module', 'main'],
    external: ['virtual:crawlmark'],
    plugins: [keepRuntimeApart],
  }),
]);

const bundled = results
  .flatMap(({ metafile }) => Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)))
  .flatMap((input) => /^.*node_modules\/[^/]+/.exec(input)?.[0] ?? []);
const notices = [...new Set(bundled)].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${readFileSync(`${folder}/${file}`, 'utf8').trim()}\n`;
});
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', notices.join(`\n${'-'.repeat(80)}\n\n`));
