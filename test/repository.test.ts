import path from 'node:path';
import { parse } from '@babel/parser';
import { expect, test } from 'vitest';
import { catalogue } from '../src/diagnostics/diagnostic.js';
import { MODIFIED_KEYS, NAMED_FLAGS, PUBLISHED_KEYS } from '../src/flags/table.js';
import { readDoc } from './support/docs.js';
import { REPOSITORY, readFiles } from './support/files.js';

const docs = {
  'README.md': readDoc('README.md'),
  ...Object.fromEntries(
    Object.entries(readFiles(`${REPOSITORY}/docs`)).map(([name, text]) => [
      `docs/${name}`,
      name.endsWith('.md') ? text : ' ',
    ]),
  ),
};
const sources = Object.fromEntries(
  Object.entries(readFiles(`${REPOSITORY}/src`)).filter(([file]) => file.endsWith('.ts')),
);
const syntaxOf = (code) => parse(code, { sourceType: 'module', plugins: ['typescript'] }).program;

/** What each file of src imports. A file is named from src, and a package as it is. */
const imports = new Map(
  Object.entries(sources).map(([file, code]) => {
    const lazy = [...code.matchAll(/\bimport\('(\.[^']+)'\)/g)].map(([, name]) => name);
    const names = [...syntaxOf(code).body.flatMap(({ source }) => source?.value ?? []), ...lazy];
    const fromSrc = (name) => path.posix.join(path.posix.dirname(file), name).replace(/\.js$/, '.ts');
    return [file, names.map((name) => (name.startsWith('.') ? fromSrc(name) : name))];
  }),
);

const manual = Object.values(docs).join('\n');

test('every diagnostic has its row in the docs', () => {
  const rows = [...docs['docs/diagnostics.md'].matchAll(/^\| `([\w-]+)` \| (\w+) \|/gm)].map(
    ([, code, kind]) => [code, kind],
  );
  expect(Object.fromEntries(rows)).toEqual(
    Object.fromEntries(Object.entries(catalogue).map(([code, { severity }]) => [code, severity])),
  );
});

test('every flag and date key is in the docs', () => {
  expect(Object.keys(NAMED_FLAGS).filter((flag) => !docs['README.md'].includes(`\`${flag}: true\``))).toEqual(
    [],
  );
  expect(
    [...MODIFIED_KEYS, ...PUBLISHED_KEYS].filter((key) => !docs['docs/sitemap.md'].includes(`\`${key}\``)),
  ).toEqual([]);
});

test('every option is in the docs, and has a comment that editors show', () => {
  const options = new Map();
  const visit = (node) => {
    const settings = node?.callee?.name === 'settings' ? node.arguments[0].properties : [];
    for (const { key, leadingComments } of settings)
      options.set(key.name, leadingComments?.[0].value.startsWith('*'));
    if (node && typeof node === 'object') Object.values(node).forEach(visit);
  };
  visit(syntaxOf(sources['options/schema.ts']));
  expect([...options.keys()]).toEqual(
    expect.arrayContaining(['site', 'entryLimit', 'crawlDelay', 'assistants', 'robots']),
  );
  expect([...options].filter(([name, comment]) => !comment || !manual.includes(`\`${name}\``))).toEqual([]);
});

test('every link between the docs leads somewhere', () => {
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = Object.entries(docs).flatMap(([name, text]) =>
    [...text.matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, target, anchor]) => {
      const linked = docs[target ? path.posix.join(path.posix.dirname(name), target) : name];
      return !linked || (anchor && !anchorsOf(linked).includes(anchor));
    }),
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('imports run down the layers, and only hosts know Astro or Vite', () => {
  const layers = [...docs['docs/architecture.md'].matchAll(/^\| `([\w-]+)(?:\/|\.ts)` \|/gm)].map(
    ([, name]) => name,
  );
  const layerOf = (file) => layers.indexOf(/^[\w-]+/.exec(file)[0]);
  const upward = [...imports].flatMap(([file, names]) =>
    names.flatMap((name) => {
      const target = name in sources ? name : /^(astro|vite)\b/.test(name) && 'runtime';
      return target && layerOf(target) < layerOf(file) ? `${file} imports ${name}` : [];
    }),
  );
  expect([Object.keys(sources).filter((file) => layerOf(file) < 0), upward]).toEqual([[], []]);
});

test('no files import each other in a circle, not even for types', () => {
  const cleared = new Set();
  const visit = (file, trail) => {
    expect(trail).not.toContain(file);
    if (!cleared.has(file)) for (const name of imports.get(file) ?? []) visit(name, [...trail, file]);
    cleared.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
});

test('only commit.ts writes a file', () => {
  const writers = Object.keys(sources).filter((file) =>
    /\b(write|writeFile|rename|rm|unlink|cp)Sync\b|fs\/promises/.test(sources[file]),
  );
  expect(writers).toEqual(['files/commit.ts']);
});

test('what runs for each request or in a browser needs nothing that only Node 26 has', () => {
  const folders = ['runtime', 'browser'].map((folder) => readFiles(`${REPOSITORY}/dist/${folder}`));
  const code = folders.flatMap(Object.values).join('\n');
  expect(code).toContain('X-Robots-Tag');
  expect(
    code.match(/["']node:|gray-matter["']|\bBuffer\b|\bprocess\.|\bTemporal\b|getOrInsert|RegExp\.escape/g),
  ).toBeNull();
});
