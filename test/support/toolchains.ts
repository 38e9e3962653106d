import os from 'node:os';
import path from 'node:path';

const astro = (version, mdx, adapters, starlight) => ({
  astro: version,
  '@astrojs/mdx': mdx,
  '@astrojs/node': adapters[0],
  '@astrojs/vercel': adapters[1],
  '@astrojs/netlify': adapters[2],
  '@astrojs/cloudflare': adapters[3],
  '@astrojs/starlight': starlight,
  '@astrojs/sitemap': '3.7.8',
  'astro-robots-txt': '1.0.0',
  'astro-compressor': '2.0.1',
  '@playform/compress': '0.2.5',
  'astro-pagefind': '2.0.1',
  '@astrojs/rss': '4.0.20',
  pagefind: '1.6.0',
});
const vite = (version) => ({ vite: version, 'vite-plugin-nunjucks': '0.2.0' });
const vitepress = (version) => ({ vitepress: version, 'vitepress-plugin-llms': '1.16.0', pagefind: '1.6.0' });
const svelte = (kit, adapters) => ({
  '@sveltejs/kit': kit,
  ...Object.fromEntries(
    Object.entries(adapters).map(([name, version]) => [`@sveltejs/adapter-${name}`, version]),
  ),
  '@sveltejs/vite-plugin-svelte': '7.4.0',
  svelte: '5.65.0',
  mdsvex: '0.12.8',
  vite: '8.4.6',
});

const reactRouter = (version, react) => ({
  'react-router': version,
  '@react-router/dev': version,
  '@react-router/node': version,
  '@react-router/serve': version,
  react,
  'react-dom': react,
  isbot: '5.2.11',
  '@mdx-js/rollup': '3.1.1',
  'remark-frontmatter': '5.0.0',
  vite: '8.4.6',
});

/** What `npm run test:hosts` installs beside the packed package. */
export const INSTALLS = {
  'astro-5': astro('5.18.2', '4.3.14', ['9.5.5', '9', '6', '12'], '0.37.7'),
  'astro-6': astro('6.4.8', '5', ['10', '10', '7', '13'], '0.39'),
  'astro-7': {
    ...astro('7.5.8', '8.2.1', ['11.2.3', '11.0.21', '8.2.6', '14.4.4'], '0.43.3'),
    'starlight-llms-txt': '0.12.0',
  },
  'vite-5': vite('5.4.21'),
  'vite-6': vite('6.4.6'),
  'vite-7': vite('7.3.8'),
  'vite-8': vite('8.4.6'),
  'vitepress-1': vitepress('1.6.4'),
  'vitepress-2': vitepress('2.0.0-alpha.21'),
  'ssg-28': {
    'vite-ssg': '28.3.0',
    vite: '8.4.6',
    vue: '3.5.49',
    'vue-router': '5.7.7',
    '@unhead/vue': '2.1.17',
    '@vitejs/plugin-vue': '6.1.2',
    'unplugin-vue-markdown': '32.1.1',
    'vite-plugin-pages': '0.33.3',
  },
  'eleventy-3': { '@11ty/eleventy': '3.1.8', '@11ty/eleventy-plugin-rss': '3.1.0', pagefind: '1.6.0' },
  'docusaurus-3': {
    '@docusaurus/core': '3.10.2',
    '@docusaurus/preset-classic': '3.10.2',
    '@docusaurus/faster': '3.10.2',
    '@docusaurus/plugin-client-redirects': '3.10.2',
    // A peer of one of webpack's libraries, which --legacy-peer-deps gets wrong.
    ajv: '8.21.0',
    '@mdx-js/react': '3.2.1',
    react: '19.3.1',
    'react-dom': '19.3.1',
  },
  'engines-4': {
    wrangler: '4.178.0',
    'netlify-redirector': '0.5.0',
    '@netlify/headers-parser': '10.1.1',
    '@netlify/redirect-parser': '16.1.1',
  },
  'sveltekit-2-early': {
    ...svelte('2.20.8', { static: '3.0.8', node: '5.2.16' }),
    '@sveltejs/vite-plugin-svelte': '5.1.0',
    vite: '6.4.6',
  },
  'sveltekit-2': {
    ...svelte('2.70.4', {
      static: '3.0.11',
      node: '5.5.8',
      vercel: '6.3.4',
      netlify: '6.0.4',
      cloudflare: '7.2.9',
      auto: '7.0.1',
    }),
    wrangler: '4.178.0',
  },
  'sveltekit-3': {
    ...svelte('3.7.1', {
      static: '4.0.2',
      node: '6.0.7',
      vercel: '7.0.5',
      cloudflare: '8.0.4',
      auto: '9.0.0',
    }),
    wrangler: '4.178.0',
  },
  'router-7': reactRouter('7.18.7', '18.3.1'),
  'router-8': reactRouter('8.5.5', '19.3.1'),
};

/** Outside the checkout, so that nothing resolves to its node_modules. */
export const HOSTS_FOLDER = path.join(os.tmpdir(), 'crawlmark-hosts');

/** CRAWLMARK_ONLY=astro-7 narrows a run. */
export const wanted = (name) => new RegExp(process.env.CRAWLMARK_ONLY ?? '').test(name);

/** The installed versions of a host; in the quick tests, the checkout's own. */
export function toolchains(host) {
  if (process.env.CRAWLMARK_HOSTS) {
    const names = Object.keys(INSTALLS).filter((name) => name.startsWith(`${host}-`) && wanted(name));
    return names.map((name) => ({
      name,
      major: Number(name.split('-')[1]),
      dir: path.join(HOSTS_FOLDER, name),
    }));
  }
  const major = { astro: 7, vite: 8 }[host];
  if (!major) return [];
  return [{ name: `${host}-${major}`, major, dir: path.resolve(import.meta.dirname, '../..') }];
}
