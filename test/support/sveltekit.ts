import { docExample } from './docs.js';
import { pluginCall } from './driver.js';

export const isEarly = ({ name }) => name.endsWith('-early');

/** The docs' config, with another adapter or more settings. An early SvelteKit needs them in a file of their own. */
export function kitConfig(
  toolchain,
  options,
  { adapter = 'static', adapterOptions = '', settings = '' } = {},
) {
  // Without a version, each build stamps its own time into the pages.
  const own = `adapter: adapter(${adapterOptions}), version: { name: '1' }, ${settings}`;
  const config = docExample('docs/sveltekit.md', 'vite.config.js')
    .replace('adapter-static', `adapter-${adapter}`)
    .replace(/crawlmark\(.*/, () => pluginCall(options));
  if (!isEarly(toolchain))
    return { 'vite.config.js': config.replace('adapter: adapter(),', () => `${own}${settings && ','}`) };
  const [call, markdown] = /sveltekit\(\{\s*adapter: adapter\(\),(.*?\n) {4}\}\)/s.exec(config);
  return {
    'vite.config.js': config.replace(call, 'sveltekit()'),
    'svelte.config.js': `${config.match(/^import (adapter|\{ mdsvex).*\n/gm).join('')}export default { kit: { ${own} }, ${markdown} };`,
  };
}

export const kitShell = (head = '') => ({
  'src/app.html':
    '<!doctype html><html><head><meta charset="utf-8" />%sveltekit.head%</head><body><div>%sveltekit.body%</div></body></html>',
  'src/routes/+layout.js': 'export const prerender = true;',
  'src/routes/+layout.svelte': `<script>
import { onMount } from 'svelte';
let { children } = $props();
onMount(() => (window.hydrated = true));
</script>
<svelte:head><title>A site</title>${head}</svelte:head>
{@render children()}`,
});
