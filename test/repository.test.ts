import path from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { catalogue } from '../src/diagnostics/diagnostic.js';
import { MODIFIED_KEYS, NAMED_FLAGS, PUBLISHED_KEYS } from '../src/flags/table.js';
import { configure } from '../src/pipeline.js';
import { readDoc } from './support/docs.js';
import { REPOSITORY, readFiles } from './support/files.js';

const docs = {
  'README.md': readDoc('README.md'),
  ...Object.fromEntries(
    Object.entries(readFiles(`${REPOSITORY}/docs`)).map(([name, text]) => [`docs/${name}`, text]),
  ),
};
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
  const file = `${REPOSITORY}/src/options/schema.ts`;
  const program = ts.createProgram([file], {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    types: [],
    skipLibCheck: true,
  });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  const options = new Map();
  const visit = (type) => {
    for (const part of type.isUnion() ? type.types : [type]) {
      const inner = part.getNumberIndexType() ?? part.getStringIndexType();
      if (inner && inner !== part && !(part.flags & ts.TypeFlags.String)) visit(inner);
      for (const option of part
        .getProperties()
        .filter(({ declarations }) => declarations?.[0].getSourceFile().fileName === file)) {
        options.set(option.name, ts.displayPartsToString(option.getDocumentationComment(checker)));
        visit(checker.getTypeOfSymbol(option));
      }
    }
  };
  visit(checker.getDeclaredTypeOfSymbol(exported.find(({ name }) => name === 'CrawlmarkOptions')));
  expect([...options.keys()]).toEqual(
    expect.arrayContaining(['site', 'entryLimit', 'crawlDelay', 'assistants', 'robots']),
  );
  expect([...options].filter(([name, comment]) => !comment || !manual.includes(`\`${name}\``))).toEqual([]);
});

test('every example of options in the docs is valid', () => {
  const calls = [...manual.matchAll(/^```js\n(crawlmark\([\s\S]*?)^```/gm)].map(([, code]) => code);
  expect(calls.length).toBeGreaterThan(8);
  for (const code of calls) expect(() => new Function('crawlmark', code)(configure), code).not.toThrow();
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
  const upward = Object.entries(readFiles(`${REPOSITORY}/src`)).flatMap(([file, code]) =>
    ts.preProcessFile(code).importedFiles.flatMap(({ fileName }) => {
      const target = fileName.startsWith('.')
        ? path.posix.join(path.posix.dirname(file), fileName)
        : /^(astro|vite)\b/.test(fileName) && 'hosts';
      return target && layerOf(target) < layerOf(file) ? `${file} imports ${fileName}` : [];
    }),
  );
  expect([layers.length, upward]).toEqual([14, []]);
});
