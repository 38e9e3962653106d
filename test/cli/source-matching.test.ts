// A model of a generator, on sites that are full of namesakes and copies. It knows which file made which page.
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toByteString } from '../../src/common/bytes.js';
import { findSources, tieSources } from '../../src/hosts/sources/index.js';
import { sampleBody } from '../../src/hosts/sources/text.js';
import { contextOf } from '../../src/model/context.js';
import { makeFolder } from '../support/files.js';
import { seeded } from '../support/generated-sites.js';
import { configOf } from '../support/pipeline.js';

const NAMES = ['basil', 'mint', 'sage'];
const LINES = [
  'Sow the seeds thinly in March, and keep the tray somewhere warm.',
  'Water in the morning, so that the leaves are dry again by night.',
  'Pinch out every flower as it comes, or the plant will stop growing.',
  '土が乾いたら、朝のうちにたっぷりと水をやり、日当たりのよい窓辺に置きます。',
];

const source = fc.record({
  section: fc.constantFrom('', 'posts', 'docs', 'docs/v2'),
  name: fc.constantFrom(...NAMES),
  language: fc.constantFrom('en', 'en', 'fr', 'ja'),
  isBundle: fc.boolean(),
  title: fc.constantFrom('Basil', 'Mint', 'Herbs'),
  slug: fc.constantFrom(undefined, undefined, undefined, ...NAMES),
  url: fc.constantFrom(...Array(6).fill(undefined), '/basil/', '/own/mint/'),
  tag: fc.constantFrom(...NAMES),
  year: fc.constantFrom(2024, 2025),
  lines: fc.subarray(LINES),
  /** It shows text that its file doesn't hold. */
  includes: fc.subarray(LINES, { maxLength: 1 }),
  unbuilt: fc.constantFrom('', '', '', '', 'draft: true', 'published: false', 'publishDate: 2999-01-01'),
});
const site = fc.record({
  sources: fc.array(source, { minLength: 1, maxLength: 14, size: 'max' }),
  languageIn: fc.constantFrom('name', 'folder'),
  hasEnglishFolder: fc.boolean(),
  posts: fc.constantFrom('posts/:slug', ':year/:slug', 'blog/:title'),
  buildsDrafts: fc.boolean(),
  hasPrintCopies: fc.boolean(),
});

function generate({ sources, languageIn, hasEnglishFolder, posts, buildsDrafts, hasPrintCopies }) {
  const [files, pages, makers] = [{}, {}, {}];
  const html = (language, title, lines) =>
    `<html lang="${language}"><title>${title} | Site</title><body><p>${lines.join('<p>')}`;
  const join = (...parts) => parts.filter(Boolean).join('/');
  for (const {
    section,
    name,
    language,
    isBundle,
    title,
    slug,
    url,
    tag,
    year,
    lines,
    includes,
    unbuilt,
  } of sources) {
    const suffix = languageIn === 'name' && language !== 'en' ? `.${language}` : '';
    const file = join(
      languageIn === 'folder' && language,
      section,
      `${name}${isBundle ? '/index' : ''}${suffix}.md`,
    );
    const prefix = (language !== 'en' || hasEnglishFolder) && language;
    const below = (section === 'posts' ? posts : join(section, ':slug'))
      .replace(':year', year)
      .replace(':slug', slug ?? name)
      .replace(':title', title.toLowerCase());
    const page = url ? `${url.slice(1)}index.html` : join(prefix, below, 'index.html');
    const isBuilt = !unbuilt || (buildsDrafts && unbuilt === 'draft: true');
    if (file in files || (isBuilt && page in pages)) continue;
    const yaml = [
      `title: ${title}`,
      `date: ${year}-01-01`,
      `tags: [${tag}]`,
      slug && `slug: ${slug}`,
      url && `url: ${url}`,
    ];
    files[file] =
      `---\n${[...yaml, unbuilt, 'noindex: true'].filter(Boolean).join('\n')}\n---\n${lines.join('\n\n')}\n{{< more >}}`;
    if (!isBuilt) continue;
    makers[page] = file;
    pages[page] = html(language, title, [...lines, ...includes]);
    if (hasPrintCopies && section === 'docs')
      pages[join(prefix, 'print', slug ?? name, 'index.html')] = pages[page];
    const list = join(prefix, 'tags', tag, 'index.html');
    pages[list] = (pages[list] ?? html(language, tag, [])) + lines.join('<p>');
  }
  return { files, pages, makers };
}

test('no file gets a page that it did not make, and no built file loses its flag in silence', async () => {
  let [built, matched] = [0, 0];
  await fc.assert(
    fc.property(site, (given) => {
      const { files, pages, makers } = generate(given);
      const dir = makeFolder(files);
      const unwritten = Object.fromEntries(
        Object.entries(pages).map(([file, html]) => [file, toByteString(html)]),
      );
      const context = contextOf(configOf(), { kind: 'only-copy', root: '.', urls: {}, unwritten });
      const tied = tieSources(findSources([dir], [], 'public'), context).built;
      const nameOf = (file) => path.relative(dir, file).replaceAll(path.sep, '/');
      const found = tied.pages.map(({ file, sources }) => [file, nameOf(sources[0].file)]);
      expect(found, JSON.stringify({ files, pages, makers }, undefined, 1)).toEqual(
        found.map(([page]) => [page, makers[page]]),
      );

      const told = [...found.map(([, file]) => file), ...tied.diagnostics.map(({ file }) => nameOf(file))];
      const saysBuilt = (file) => !files[file].includes('draft: true');
      expect(Object.values(makers).filter((file) => saysBuilt(file) && !told.includes(file))).toEqual([]);
      built += Object.keys(makers).length;
      matched += found.length;
    }),
    seeded(200),
  );
  // Refusing all would be safe too.
  expect(matched / built).toBeGreaterThan(0.75);
});

test.each(['{', '<', '![', '](', '][', '[^', '\n[', '\n 1', '<!--', '<script', '{% comment', ':a', ' '])(
  'a long run of %j is sampled in linear time',
  (piece) => {
    const start = performance.now();
    sampleBody(piece.repeat(300_000));
    expect(performance.now() - start).toBeLessThan(5000);
  },
);
