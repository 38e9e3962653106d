import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import { handingOver } from '../../../src/hosts/astro/content-config.js';

const moduleOf = (code) => `data:text/javascript,${encodeURIComponent(code).replaceAll("'", '%27')}`;
const OTHER = moduleOf('export const collections = { blog: 1 }, all = collections;');

test.each([
  'export const other = 1, collections = { blog: 1 };',
  'const all = { blog: 1 };\nexport { all as collections }; // The end',
  'export const { collections } = { collections: { blog: 1 } };',
  `import { collections } from '${OTHER}';\nexport { collections };`,
  `export { all as collections } from '${OTHER}';`,
  `export * from '${moduleOf('')}';\nexport * from '${OTHER}';`,
])('the collections are handed over from: %s', async (code) => {
  const { seen } = await import(
    moduleOf(`export const seen = [];\n${code}\n${handingOver(parseAst(code), 'seen.push')}`)
  );
  expect(seen).toEqual([{ blog: 1 }]);
});
