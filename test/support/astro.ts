import { SITE } from './judges.js';
import { Project } from './project.js';

export const BUILD = ['astro', 'build'];

export const astroConfig = ({ imports = '', integrations = 'crawlmark()', rest = '' } = {}) => `
import crawlmark from 'crawlmark';
import mdx from '@astrojs/mdx';
${imports}
export default { site: '${SITE}', integrations: [${integrations}], ${rest} };`;

/** An .astro file in the shared layout. */
export const astroPage = (script = '', body = '') => `---
import Layout from '/src/Layout.astro';
import { getCollection, getEntry, render } from 'astro:content';
${script}
---
<Layout>${body}</Layout>`;

/** A dynamic route over a collection. `paths` maps `entry`, `index` and `all` to params and props. */
export const entryRoute = (collection, paths, script = '', body = '') =>
  astroPage(
    `export async function getStaticPaths() {
  const all = await getCollection('${collection}');
  return Promise.all(all.map(async (entry, index) => (${paths})));
}
${script}`,
    body,
  );

export const postRoute = (collection, script = '') =>
  entryRoute(
    collection,
    '{ params: { slug: entry.id }, props: { entry } }',
    `${script}\nconst { Content } = await render(Astro.props.entry);`,
    '<Content />',
  );

/** Collections whose schema drops every key but `title`. */
export const contentConfig = (loaders) => `
import { defineCollection } from 'astro:content';
import { z } from 'astro/zod';
import { file, glob } from 'astro/loaders';
const folder = (name) => glob({ pattern: '**/*.{md,mdx,json}', base: './src/data/' + name });
const schema = z.object({ title: z.string() });
export const collections = {
  ${Object.entries(loaders).map(([name, loader]) => `${name}: defineCollection({ loader: ${loader || `folder('${name}')`}, schema })`)}
};`;

export function astroProject(toolchain, files) {
  return new Project(toolchain, {
    'astro.config.mjs': astroConfig(),
    'src/Layout.astro':
      '<html><head><meta charset="utf-8" /><title>A site</title></head><body><slot /></body></html>',
    ...files,
  });
}
