// Generated sites that mix every way of flagging with routes and other plugins, built for real, against promises 1 to 5.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  astroConfig,
  astroPage,
  astroProject,
  BUILD,
  contentConfig,
  entryRoute,
  postRoute,
} from '../support/astro.js';
import { flagged, markdown, page } from '../support/files.js';
import { FLAGS, seeded } from '../support/generated-sites.js';
import { crawler, listedPaths, SITE, tagOf, withoutMarks } from '../support/judges.js';
import { Project } from '../support/project.js';
import { toolchains } from '../support/toolchains.js';

const COMMON_KEYS = /^(draft|unlisted):/;
const partsOf = (flag) => /^(\w+): (.*)/.exec(flag).slice(1);
const asCode = (flag) =>
  /^(true|false)$/.test(partsOf(flag)[1]) ? partsOf(flag) : [partsOf(flag)[0], `'${partsOf(flag)[1]}'`];
const yaml = (flag = '') => flag;
const nested = (flag = '') => (flag && !COMMON_KEYS.test(flag) ? `seo:\n  ${flag}` : flag);
const script = (write) => (flag) =>
  flag ? write(...asCode(flag)) : "const tip = 'export const noindex = true';";

// Each way gives a page's source file, its text, and the folder of its address.
const ofScript = (write) => (name, flag) => [
  `src/pages/${name}.astro`,
  astroPage(script(write)(flag), name),
  '',
];
const ofEntry =
  (collection, spell, type = 'md') =>
  (name, flag) => [`src/data/${collection}/${name}.${type}`, markdown(spell(flag), name), `${collection}/`];
const ofHtml = (folder, spell) => (name, flag) => [
  `${folder}${name}/index.html`,
  flag ? flagged(spell(flag), page('', name)) : page('', name),
  '',
];
const WAYS = {
  astro: [
    (name, flag) => [`src/pages/${name}.md`, markdown(nested(flag), name), ''],
    ofScript((key, value) => `export const ${key} = ${value};`),
    ofScript((key, value) => `export const frontmatter = { ${key}: [${value}][0] };`),
    ofScript((key, value) => `Astro.locals.crawlmark = { ${key}: ${value} };\nAstro.locals.crawlmark = {};`),
    ofEntry('posts', yaml),
    ofEntry('posts', nested, 'mdx'),
    ofEntry('fetched', yaml),
    ofHtml('public/', yaml),
  ],
  vite: [ofHtml('', yaml), ofHtml('', nested), ofHtml('public/', yaml)],
};

/** What another plugin does to a built page. */
const FATES = {
  none: () => '',
  renamed: (path) => `fs.renameSync('dist/${path}', 'dist/${path}-new');`,
  rewritten: (path) =>
    `edit('dist/${path}/index.html', (html) => html.replace(/<meta name="robots"[^>]*>/, '') + 'Rewritten');`,
};

async function generate(host, seedOffset) {
  const one = fc.record({
    way: fc.constantFrom(...WAYS[host]),
    flag: fc.option(fc.constantFrom(...Object.keys(FLAGS)), { nil: undefined, freq: 3 }),
    fate: fc.constantFrom('none', ...Object.keys(FATES)),
  });
  const sampled = await fc.sample(one, { seed: seeded(1).seed + seedOffset, numRuns: 60 });
  const pages = sampled.map(({ way, flag, fate }, n) => {
    // Names that are prefixes of each other.
    const [file, text, folder] = way(`p${n}`, flag);
    const [, bare] = way(`p${n}`, file.endsWith('.html') ? undefined : flag);
    return {
      file,
      text,
      bare,
      flag,
      fate,
      made: `${folder}p${n}`,
      path: `${folder}p${n}${fate === 'renamed' ? '-new' : ''}`,
    };
  });
  const edit =
    "const edit = (file, change) => fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')));";
  const files = (key) => Object.fromEntries(pages.map((one) => [one.file, one[key]]));
  return { pages, files, changes: edit + pages.map(({ fate, made }) => FATES[fate](made)).join('') };
}

function expectPromises(pages, { out, codes }, plain, lists = []) {
  const { mayFetch } = crawler(out['robots.txt']);
  const expected = pages.map(({ path, flag }) => ({
    path,
    rules: [],
    blocks: false,
    unlists: false,
    ...FLAGS[flag],
  }));
  expect(codes).toEqual([]);
  expect(
    expected.map(({ path }) => [path, tagOf(out[`${path}/index.html`]) ?? '', !mayFetch(`/${path}/`)]),
  ).toEqual(expected.map(({ path, rules, blocks }) => [path, rules.join(', '), blocks]));
  const listed = expected.filter(
    ({ rules, blocks, unlists }) => !blocks && !unlists && !rules.includes('noindex'),
  );
  expect(listedPaths(out['sitemap.xml'])).toEqual(
    [...lists, ...listed.map(({ path }) => `/${path}/`)].sort(),
  );
  for (const [file, text] of Object.entries(plain)) expect(withoutMarks(out[file]), file).toBe(text);
}

describe.each(toolchains('astro'))('$name', (toolchain) => {
  test.each([
    ['generated', 'OTHER, OURS'],
    ['done', 'OURS, OTHER'],
  ])('with changes at %s', async (hook, order) => {
    const { pages, files, changes } = await generate('astro', hook.length + toolchain.major);
    const other = `{ name: 'other', hooks: { 'astro:build:${hook}'() { ${changes} } } }`;
    const config = (ours) =>
      astroConfig({
        imports: "import fs from 'node:fs';",
        integrations: `mdx(), ${order.replace('OURS', ours).replace('OTHER', () => other)}`,
      });
    const project = astroProject(toolchain, {
      ...files('text'),
      'astro.config.mjs': config('crawlmark()'),
      'src/content.config.ts': contentConfig({ posts: '', fetched: '' }),
      'src/pages/posts/[slug].astro': postRoute('posts'),
      'src/pages/fetched/[slug].astro': entryRoute(
        'fetched',
        '{ params: { slug: entry.id } }',
        "const { Content } = await render(await getEntry('fetched', Astro.params.slug));",
        '<Content />',
      ),
      'src/pages/index.astro': astroPage(
        "const all = await Promise.all((await getCollection('posts')).toSorted((a, b) => a.id.localeCompare(b.id)).map(render));",
        '{all.map(({ Content }) => <Content />)}',
      ),
    });
    const built = await project.build(BUILD);
    project.write({ ...files('bare'), 'astro.config.mjs': config('false') });
    expectPromises(pages, built, (await project.build(BUILD)).out, ['/']);
  });
});

describe.each(toolchains('vite'))('$name', (toolchain) => {
  test.each(['writeBundle', 'closeBundle'])('with changes at %s', async (hook) => {
    const { pages, files, changes } = await generate('vite', hook.charCodeAt(0) + toolchain.major);
    const input = pages.map(({ file }) => file).filter((file) => !file.startsWith('public/'));
    const config = (ours) => `import fs from 'node:fs';
import crawlmark from 'crawlmark/vite';
export default { plugins: [${ours}, { name: 'other', ${hook}() { ${changes} } }], build: { rollupOptions: { input: ${JSON.stringify(input)} } } };`;
    const project = new Project(toolchain, {
      ...files('text'),
      'vite.config.mjs': config(`crawlmark({ site: '${SITE}' })`),
    });
    const built = await project.build(['vite', 'build']);
    project.write({ ...files('bare'), 'vite.config.mjs': config('false') });
    expectPromises(pages, built, (await project.build(['vite', 'build'])).out);
  });
});
