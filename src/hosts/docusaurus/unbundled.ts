// Docusaurus bundles the site's config and its plugins' versions for the browser. Ours would publish the options, and
// change the script's hash in every page. Both steps lean on its internals; without them, all else still holds.
import type { LoadContext } from './context.js';

export function leaveBundledConfig({ siteConfig }: LoadContext): void {
  siteConfig.plugins = siteConfig.plugins.filter((entry) => {
    const [plugin] = [entry].flat();
    return typeof plugin === 'function' ? plugin.name !== 'crawlmark' : plugin !== 'crawlmark/docusaurus';
  });
}

/** `plugin` is Docusaurus's copy of ours, which a hook gets as `this`. */
export function leaveBundledVersions(plugin: { version?: object }): void {
  plugin.version = { type: 'synthetic' };
}
