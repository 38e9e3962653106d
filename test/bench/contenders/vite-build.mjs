import fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { build } from 'vite';
import { timed } from './stopwatch.mjs';

const [contender, pages, company] = process.argv.slice(2);
const site = 'https://example.com';
const modules = {
  crawlmark: 'crawlmark/vite',
  peer: 'vite-plugin-sitemap',
  bare: `${process.cwd()}/bare-plugin.mjs`,
};
const options = contender === 'peer' ? { hostname: site } : { site };
const plugin = await timed(async () => (await import(modules[contender])).default(options))();

// The peer writes its sitemap after its hook has returned.
const untilWritten = timed(async () => {
  while (!fs.existsSync('dist/sitemap.xml')) await setImmediate();
});
const timeHook = (hook) => (hook.handler ? { ...hook, handler: timed(hook.handler) } : timed(hook));
const timedPlugin = {};
const copyHooks = () => {
  for (const [name, hook] of Object.entries(plugin))
    timedPlugin[name] = name === 'name' || !hook ? hook : timeHook(hook);
  const close = timedPlugin.closeBundle;
  if (contender === 'peer') timedPlugin.closeBundle = () => Promise.resolve(close()).then(untilWritten);
};
copyHooks();

const input = Array.from({ length: Number(pages) }, (_, n) => `blog/post-${n}/index.html`);
await build({
  configFile: false,
  logLevel: 'silent',
  plugins: [
    timedPlugin,
    { name: 'last', config: { order: 'post', handler: copyHooks } },
    company && { name: 'reader', closeBundle() {} },
  ],
  build: { rollupOptions: { input } },
});
