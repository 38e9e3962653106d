import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { flagged, markdown, page, REPOSITORY } from '../../support/files.js';
import {
  crawler,
  disallowLines,
  listedPaths,
  SITE,
  tagOf,
  tagsOf,
  withoutMarks,
} from '../../support/judges.js';
import { eventually, Project } from '../../support/project.js';
import { expectRewrittenPages, PUBLIC_PAGES, REWRITE_PAGES } from '../../support/rewritten-pages.js';
import { toolchains } from '../../support/toolchains.js';

const BUILD = ['vite', 'build'];
const viteConfig = (rest = '', options = `site: '${SITE}'`, plugins = '') =>
  `import crawlmark from 'crawlmark/vite';\nexport default { plugins: [crawlmark({ ${options} }), ${plugins}], ${rest} };`;
const inputs = (files) => `rollupOptions: { input: ${JSON.stringify(files)} }`;

const APP = page('', '<script type="module" src="/main.js"></script>');
const ENTRIES = ['index.html', 'print.html', 'printers/index.html', 'thanks/index.html'];
const PAGES = {
  'main.js': "console.log('Hello');",
  'index.html': APP,
  'print.html': `---\r\ntitle: I <3 paper\r\nprinterFriendly: true\r\n---\r\n${APP}`,
  'printers/index.html': APP,
  'thanks/index.html': flagged('noindex: true', APP),
  'public/old.html': flagged('oldDesign: true'),
  'public/robots.txt': 'User-agent: *\nDisallow: /own/\n',
};
const MULTI_PAGE = { ...PAGES, 'vite.config.mjs': viteConfig(`build: { ${inputs(ENTRIES)} }`) };
const TAGS = { 'old.html': 'noindex', 'print.html': 'noindex', 'thanks/index.html': 'noindex' };

describe.each(toolchains('vite'))('$name', (toolchain) => {
  test('builds a multi-page app that differs by its tags alone', async () => {
    const project = new Project(toolchain, MULTI_PAGE);
    const { out, log, codes } = await project.build(BUILD);
    expect(tagsOf(out)).toEqual(TAGS);
    expect(disallowLines(out['robots.txt'])).toEqual(['/print.html', '/own/']);
    expect(listedPaths(out['sitemap.xml'])).toEqual(['/', '/printers/']);
    expect(log).toMatch(/\[crawlmark\] 3 URLs flagged:\s+print\.html \(printerFriendly\) → \/print\.html/);
    expect(log).toContain('public/old.html (oldDesign) → /old.html');
    expect(codes).toEqual([]);

    project.write({
      'vite.config.mjs': `export default { build: { ${inputs(ENTRIES)} } };`,
      'print.html': APP,
      'thanks/index.html': APP,
      'public/old.html': page(),
    });
    const plain = (await project.build(BUILD)).out;
    for (const file of Object.keys(plain).filter((name) => name !== 'robots.txt'))
      expect(withoutMarks(out[file])).toBe(plain[file]);
  });

  test('follows root, outDir, base and cleanUrls, and replaces its own earlier output', async () => {
    const rest = `root: 'web', base: '/app', build: { outDir: '../www', emptyOutDir: false, ${inputs(ENTRIES.map((file) => `web/${file}`))} }`;
    const files = Object.fromEntries(Object.entries(PAGES).map(([file, text]) => [`web/${file}`, text]));
    const config = viteConfig(rest, "site: 'example.com/', cleanUrls: true").replaceAll(
      '"web/',
      'process.cwd() + "/web/',
    );
    const project = new Project(toolchain, {
      ...files,
      'web/public/robots.txt': undefined,
      'vite.config.mjs': config,
    });
    const { out, codes } = await project.build(BUILD, 'www');
    expect(tagsOf(out)).toEqual(TAGS);
    expect(disallowLines(out['robots.txt'])).toEqual(['/app/print$', '/app/print.html', '/app/print?']);
    expect(listedPaths(out['sitemap.xml'])).toEqual(['/app/', '/app/printers/']);
    expect(codes).toEqual(['robots-not-at-root']);

    project.write({ 'web/print.html': APP });
    const again = (await project.build(BUILD, 'www')).out;
    expect(disallowLines(again['robots.txt'])).toEqual([]);
    expect(listedPaths(again['sitemap.xml'])).toEqual(['/app/', '/app/print', '/app/printers/']);
  });

  test("takes a single-page app's path from the site when its base is relative", async () => {
    const files = {
      'index.html': APP,
      'main.js': '',
      'vite.config.mjs': viteConfig("base: './'", `site: '${SITE}/spa'`),
    };
    const { out } = await new Project(toolchain, files).build(BUILD);
    expect(listedPaths(out['sitemap.xml'])).toEqual(['/spa/']);
    expect(crawler(out['robots.txt']).sitemaps).toEqual([`${SITE}/spa/sitemap.xml`]);
  });

  test('without a site, writes the rest and says how to get a sitemap; and reports Markdown that is no page', async () => {
    const { out, codes } = await new Project(toolchain, {
      'index.html': flagged('draftDesign: true', APP),
      'main.js': "import text from './note.md?raw';\nconsole.log(text);",
      'note.md': markdown('noindex: true'),
      'vite.config.mjs': viteConfig('', ''),
    }).build(BUILD);
    expect(tagsOf(out)).toEqual({ 'index.html': 'noindex, nofollow' });
    expect(disallowLines(out['robots.txt'])).toEqual(['/$', '/?', '/index.html']);
    expect([out['sitemap.xml'], codes]).toEqual([undefined, ['flag-reaches-no-page', 'site-missing']]);
  });

  test.each(["lib: { entry: 'main.js', formats: ['es'], fileName: 'main' }", "ssr: 'main.js'"])(
    'leaves alone a build with %s',
    async (build) => {
      const { out, log } = await new Project(toolchain, {
        ...PAGES,
        'vite.config.mjs': viteConfig(`build: { ${build} }`),
      }).build(BUILD);
      expect([out['robots.txt'], out['old.html'], out['sitemap.xml']]).toEqual([
        PAGES['public/robots.txt'],
        PAGES['public/old.html'],
        undefined,
      ]);
      expect(log).not.toContain('[crawlmark]');
    },
  );

  test('comes after a plugin that writes robots.txt when the build closes', async () => {
    const writer =
      "{ name: 'writer', closeBundle: () => process.getBuiltinModule('fs').writeFileSync('dist/robots.txt', 'User-agent: *\\nDisallow: /theirs/') }";
    const files = {
      ...PAGES,
      'vite.config.mjs': viteConfig(`build: { ${inputs(ENTRIES)} }`, `site: '${SITE}'`, writer),
    };
    expect(disallowLines((await new Project(toolchain, files).build(BUILD)).out['robots.txt'])).toEqual([
      '/print.html',
      '/theirs/',
    ]);
  });

  test("prunes vite-plugin-sitemap's file, which it writes late", async () => {
    const peer = pathToFileURL(`${REPOSITORY}/node_modules/vite-plugin-sitemap/dist/index.js`);
    const plugin = `(await import('${peer}')).default({ hostname: '${SITE}' })`;
    const files = {
      ...PAGES,
      'vite.config.mjs': viteConfig(`build: { ${inputs(ENTRIES)} }`, `site: '${SITE}'`, plugin),
    };
    expect(listedPaths((await new Project(toolchain, files).build(BUILD)).out['sitemap.xml']).sort()).toEqual(
      ['/', '/printers'],
    );
  });

  test('follows a page that a plugin moves, and fails if it is gone', async () => {
    const mover = (to) => `{ name: 'mover', writeBundle() {
      const fs = process.getBuiltinModule('fs');
      fs.renameSync('dist/pages/trial.html', 'dist/${to}');
      if ('${to}' !== 'renamed.html') fs.appendFileSync('dist/${to}', 'Rewritten');
    } }`;
    const config = (to) =>
      viteConfig(`build: { ${inputs(['index.html', 'pages/trial.html'])} }`, `site: '${SITE}'`, mover(to));
    const project = new Project(toolchain, {
      'index.html': page(),
      'pages/trial.html': flagged('draftDesign: true'),
      'vite.config.mjs': config('trial.html'),
    });
    const { out, codes } = await project.build(BUILD);
    expect([tagsOf(out), disallowLines(out['robots.txt']), codes]).toEqual([
      { 'trial.html': 'noindex, nofollow' },
      ['/trial.html'],
      [],
    ]);

    project.write({ 'vite.config.mjs': config('renamed.html') });
    expect(tagsOf((await project.build(BUILD)).out)).toEqual({ 'renamed.html': 'noindex, nofollow' });

    project.write({ 'vite.config.mjs': config('other.html') });
    const { status, log } = await project.run(BUILD);
    expect([status, log]).toEqual([1, expect.stringContaining('[page-missing]')]);
  });

  test.each([
    ['writeBundle', (plugin) => [plugin, '']],
    ['closeBundle', (plugin) => [plugin, '']],
    ['closeBundle', (plugin) => ['', `plugins: [${plugin}]`]],
    ['writeBundle', (plugin) => ['', `output: { plugins: [${plugin}] }`]],
  ])('judges each page as another plugin leaves it at %s (%#)', async (hook, place) => {
    const entries = {
      'index.html': 'A page, though no whole document. Café.',
      'closed/index.html': page(),
      'opened/index.html': page('<meta name="robots" content="noindex">'),
      'remade/index.html': flagged('draftDesign: true'),
      'minified/index.html': flagged('draftDesign: true'),
    };
    const rewrite = `${REWRITE_PAGES} fs.appendFileSync('dist/index.html', ' More.');`;
    const [inVite, inBundler] = place(`{ name: 'other', ${hook}() { ${rewrite} } }`);
    const options = `build: { rollupOptions: { input: ${JSON.stringify(Object.keys(entries))}, ${inBundler} } }`;
    const built = await new Project(toolchain, {
      ...entries,
      ...PUBLIC_PAGES,
      'vite.config.mjs': `import fs from 'node:fs';\n${viteConfig(options, undefined, inVite)}`,
    }).build(BUILD);
    expectRewrittenPages(built);
  });

  test('puts its files in the result of a build that writes nothing', async () => {
    const script = `import { build } from 'vite';
const { output } = await build({ build: { write: false }, logLevel: 'silent' });
console.log(JSON.stringify(Object.fromEntries(output.map(({ fileName, source }) => [fileName, Buffer.from(source ?? '').toString()]))));`;
    const { out, log } = await new Project(toolchain, { ...MULTI_PAGE, 'run.mjs': script }).build([
      'run.mjs',
    ]);
    const result = JSON.parse(log);
    expect([tagsOf(result), listedPaths(result['sitemap.xml']), out]).toEqual([
      TAGS,
      ['/', '/printers/'],
      {},
    ]);
  });

  test('reports all errors together, with no stack trace, and writes no page', async () => {
    const project = new Project(toolchain, {
      ...MULTI_PAGE,
      'print.html': `---\ntitle: A\nprinterFriendly: sometimes\n---\n${APP}`,
      'public/old.html': `---js\n{ noindex: process.exit(7) }\n---\n${APP}`,
    });
    const { status, log, codes } = await project.run(BUILD);
    expect([status, [...new Set(codes)]]).toEqual([1, ['flag-value', 'frontmatter-language']]);
    expect(log).toContain('print.html:3: printerFriendly is "sometimes"');
    expect(log).toContain('public/old.html:1:');
    expect(log).not.toMatch(/^\s+at /m);
    expect(project.read()['print.html']).toBeUndefined();
    expect(project.read()['old.html']).not.toContain('noindex');
  });

  test('stops on a bad option, with no stack trace', async () => {
    const { status, log } = await new Project(toolchain, {
      'vite.config.mjs': viteConfig('', 'site: 5'),
    }).run(BUILD);
    expect([status, log]).toEqual([1, expect.stringContaining('The option site is 5.')]);
    expect(log).not.toMatch(/^\s+at /m);
  });

  test('keeps up in watch mode', async () => {
    const project = new Project(toolchain, MULTI_PAGE);
    const watcher = project.start([...BUILD, '--watch']);
    const onceBuilt = (builds, check) =>
      eventually(() => {
        expect(watcher.log().match(/Wrote sitemap/g)?.length ?? 0, watcher.log()).toBeGreaterThanOrEqual(
          builds,
        );
        check(project.read());
      });
    await onceBuilt(1, (out) => expect(tagsOf(out)).toEqual(TAGS));
    await eventually(
      () => {
        project.write({ 'printers/index.html': flagged('draftDesign: true', APP), 'thanks/index.html': APP });
        expect(watcher.log().match(/Wrote sitemap/g).length).toBeGreaterThan(1);
      },
      20_000,
      1000,
    );
    await onceBuilt(2, (out) => {
      expect(Object.keys(tagsOf(out))).toEqual(['old.html', 'print.html', 'printers/index.html']);
      expect(listedPaths(out['sitemap.xml'])).toEqual(['/', '/thanks/']);
    });
    watcher.stop();
  });

  test('in watch mode, comes after a plugin that runs at the close, and outlives an error there', async () => {
    const untag = `{ name: 'untag', closeBundle() { fs.writeFileSync('dist/print.html', ${JSON.stringify(page())}); } }`;
    const config = viteConfig(`build: { ${inputs(ENTRIES)} }`, `site: '${SITE}', strict: true`, untag);
    const project = new Project(toolchain, {
      ...PAGES,
      'index.html': flagged('noidex: true', APP),
      'vite.config.mjs': `import fs from 'node:fs';\n${config}`,
    });
    const watcher = project.start([...BUILD, '--watch']);
    await eventually(() => expect(watcher.log()).toContain('index.html:3'));
    const mend = () => {
      project.write({ 'index.html': APP });
      expect(watcher.log()).toContain('Wrote sitemap');
    };
    await eventually(mend, 20_000, 1000);
    await eventually(() => expect(tagsOf(project.read())).toEqual(TAGS));
    watcher.stop();
  });

  test.each([
    ['writeBundle', []],
    ['closeBundle', ['page-missing']],
  ])('hides no namesake of a public page that a plugin removes at %s', async (hook, expected) => {
    const plugins = `{ name: 'add', writeBundle: () => fs.writeFileSync('dist/about.html', ${JSON.stringify(page())}) },
      { name: 'remove', ${hook}: () => fs.rmSync('dist/old/about.html') }`;
    const { out, codes } = await new Project(toolchain, {
      'index.html': page(),
      'public/old/about.html': flagged('draftDesign: true'),
      'vite.config.mjs': `import fs from 'node:fs';\n${viteConfig('', undefined, plugins)}`,
    }).build(BUILD);
    expect([tagsOf(out), listedPaths(out['sitemap.xml']), codes]).toEqual([
      {},
      ['/', '/about.html'],
      expected,
    ]);
  });

  test('keeps the flags of public pages when two outputs share a folder', async () => {
    const outputs = "output: [{ entryFileNames: 'a.js' }, { entryFileNames: 'b.js' }]";
    const { out } = await new Project(toolchain, {
      'index.html': page(),
      'public/trial.html': flagged('draftDesign: true'),
      'vite.config.mjs': viteConfig(`build: { rollupOptions: { ${outputs} } }`),
    }).build(BUILD);
    expect(disallowLines(out['robots.txt'])).toEqual(['/trial.html']);
  });

  test("leaves no public page's frontmatter behind when the last step fails", async () => {
    const project = new Project(toolchain, {
      'index.html': page(),
      'public/old.html': flagged('title: Secret\noldDesign: true'),
      'vite.config.mjs': viteConfig(
        '',
        `site: '${SITE}', strict: true, pages: { '/none': { noindex: true } }`,
      ),
    });
    expect((await project.run(BUILD)).status).toBe(1);
    expect(withoutMarks(project.read()['old.html'])).toBe(withoutMarks(page()));
  });

  test('tags a page that one plugin has written before the next one hashes it', async () => {
    const plugins = `{ name: 'copy', writeBundle: () => fs.copyFileSync('extra.html', 'dist/extra.html') },
      { name: 'hash', closeBundle: () => fs.copyFileSync('dist/extra.html', 'dist/seen.txt') }`;
    const { out } = await new Project(toolchain, {
      'index.html': page(),
      'extra.html': flagged('draftDesign: true'),
      'vite.config.mjs': `import fs from 'node:fs';\n${viteConfig('', undefined, plugins)}`,
    }).build(BUILD);
    expect([out['seen.txt'], disallowLines(out['robots.txt'])]).toEqual([out['extra.html'], ['/extra.html']]);
  });

  test('in dev, shows tags and no frontmatter, and answers for the site files', async () => {
    const project = new Project(toolchain, {
      ...PAGES,
      'vite.config.mjs': viteConfig(`base: '/app/', build: { ${inputs(ENTRIES)} }`),
    });
    const server = await project.serve(['vite']);
    for (const [path, tag] of [
      ['', undefined],
      ['print.html', 'noindex'],
      ['thanks/', 'noindex'],
      ['old.html', 'noindex'],
    ]) {
      const { text } = await server.get(`/app/${path}`);
      expect([tagOf(text), text.includes('---')]).toEqual([tag, false]);
    }
    expect(disallowLines((await server.get('/robots.txt')).text)).toEqual(['/app/print.html', '/own/']);
    expect(listedPaths((await server.get('/sitemap.xml')).text)).toEqual(['/app/', '/app/printers/']);
    project.write({ 'print.html': APP });
    expect(tagOf((await server.get('/app/print.html')).text)).toBeUndefined();
    server.stop();
  });

  test('in preview, serves the built site files at the root', async () => {
    const project = new Project(toolchain, {
      ...PAGES,
      'vite.config.mjs': viteConfig(`base: '/app/', build: { ${inputs(ENTRIES)} }`),
    });
    const { out } = await project.build(BUILD);
    const server = await project.serve(['vite', 'preview']);
    for (const path of ['/robots.txt', '/sitemap.xml', '/app/sitemap.xml']) {
      expect((await server.get(path)).text).toBe(out[path.split('/').at(-1)]);
    }
    expect((await server.get('/app/sitemap-0.xml')).status).toBe(404);
    server.stop();
  });
});
