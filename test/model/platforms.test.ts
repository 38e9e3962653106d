import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { crawlmark } from '../support/command.js';
import { flagged, makeFolder, page, readFiles, writeFiles } from '../support/files.js';
import { crawler, listedPaths, SITE } from '../support/judges.js';
import { build, placed } from '../support/pipeline.js';

const pagesAt = (...paths) =>
  Object.fromEntries(paths.map((one) => [one.slice(1).replace(/(^|\/)$/, '$1index.html'), page()]));
const NETLIFY = { 'netlify.toml': '' };
const WORKERS = { 'wrangler.jsonc': '{ // A comment\n"assets": { "directory": "dist" }, }' };
const vercel = (config) => ({ 'vercel.json': JSON.stringify(config, undefined, 2) });
const NOINDEX = [{ key: 'X-Robots-Tag', value: 'noindex' }];

async function deploy(configs, files, options = {}, built = {}) {
  const result = await build(files, options, { projectDir: makeFolder(configs), ...built });
  const listed = listedPaths(result.out['sitemap.xml'] ?? '<urlset/>', { validate: false });
  return { ...result, listed, said: result.diagnostics.map(placed) };
}

describe('what the platform does to a page', () => {
  const ALL = ['/', '/old/', '/wallet/a/'];
  const forced = (from) => `[[redirects]]\nfrom = "${from}"\nto = "/"\nforce = true\n`;

  test.each([
    [NETLIFY, { _redirects: '# Old\n/old/ / 301!' }, '/old/ redirect _redirects:2'],
    [NETLIFY, { _redirects: '\uFEFF/old\t/404.html  410! # Gone\r\n' }, '/old/ error-page _redirects:1'],
    [NETLIFY, { _redirects: `${SITE}/wallet/:id / 302!` }, '/wallet/a/ redirect _redirects:1'],
    [{ 'netlify.toml': `${forced('/x')}\n${forced('/old')}` }, {}, '/old/ redirect netlify.toml:7'],
    [
      { 'netlify.toml': forced('/old').replace('\n', '\n# from = "/x"\n') },
      {},
      '/old/ redirect netlify.toml:3',
    ],
    [NETLIFY, { _headers: '/wallet/*\n  X-Robots-Tag: none' }, '/wallet/a/ header _headers:2'],
    [
      {},
      { _headers: '/wallet/*\n  x-robots-tag: noarchive, googlebot: noindex' },
      '/wallet/a/ header _headers:2',
    ],
    [
      { 'netlify.toml': '[[headers]]\nfor = "/wallet/*"\n[headers.values]\nX-Robots-Tag = "noindex"' },
      {},
      '/wallet/a/ header netlify.toml:2',
    ],
    [WORKERS, { _redirects: '/old/ https://other.example/' }, '/old/ redirect _redirects:1'],
    [WORKERS, { _headers: 'https://:name.com/old/\n  X-Robots-Tag: noindex' }, '/old/ header _headers:2'],
    [
      vercel({ headers: [{ source: '/wallet/(.*)', headers: NOINDEX }] }),
      {},
      '/wallet/a/ header vercel.json:4',
    ],
    [
      vercel({
        redirects: [{ source: '/old/', destination: '/', has: [{ type: 'host', value: 'example.com' }] }],
      }),
      {},
      '/old/ redirect vercel.json:4',
    ],
    [
      { 'vercel.toml': '[[redirects]]\nsource = "/old/"\ndestination = "/"' },
      {},
      '/old/ redirect vercel.toml:2',
    ],
  ])('%j with %j: %s', async (configs, files, expected) => {
    const { listed, model, codes } = await deploy(configs, { ...pagesAt(...ALL), ...files });
    const out = model.pages.filter(({ verdict }) => !verdict.list.yes);
    expect(
      out.map(({ path, verdict: { list } }) => `${path} ${list.reason} ${list.file}:${list.line}`),
    ).toEqual([expected]);
    expect([listed, codes]).toEqual([ALL.filter((one) => one !== out[0].path), []]);
  });

  const USUAL_REDIRECTS = [
    'http://example.com/* https://example.com/:splat 301!',
    'https://alias.netlify.app/* https://example.com/:splat 301!',
    'https://example.com/* https://www.example.com/:splat 301!',
    '/ /fr/ 302! Language=fr',
    '/old/ id=:id /new/:id 301!',
    '/old /old/ 301!',
    '/* /index.html 200',
    '/* /404.html 404',
  ];
  const USUAL_HEADERS = [
    'https://:project.pages.dev/*\n  X-Robots-Tag: noindex',
    '/*\n  X-Robots-Tag: bingbot: noindex, nofollow',
    '/*\n  X-Robots-Tag: max-image-preview:none',
  ];
  test.each([
    ...[NETLIFY, WORKERS, {}].flatMap((configs) => [
      ...USUAL_REDIRECTS.map((line) => [configs, { _redirects: line }]),
      ...USUAL_HEADERS.map((block) => [configs, { _headers: block }]),
    ]),
    [NETLIFY, { _redirects: '/old/ /' }],
    [NETLIFY, { _redirects: '/* /:splat 200! Country=us,ca\n/* /blocked.html 403!' }],
    [
      vercel({
        routes: [
          { src: '/(.*)', dest: '/$1', has: [{ type: 'header', key: 'a' }] },
          { src: '/(.*)', status: 403 },
        ],
      }),
      {},
    ],
    [NETLIFY, { _redirects: '/old/ /a 200\n/old/ / 301!' }],
    [WORKERS, { _redirects: '/old /\n/wallet/a/ / 301!' }],
    [WORKERS, { _headers: '/o*\n  X-Robots-Tag: noindex\n/old/\n  ! X-Robots-Tag' }],
    [vercel({}), { _redirects: '/old/ / 301', _headers: '/*\n  X-Robots-Tag: noindex' }],
    [vercel({ redirects: [{ source: '/old', destination: '/' }] }), {}],
    [vercel({ rewrites: [{ source: '/(.*)', destination: '/index.html' }] }), {}],
    [vercel({ routes: [{ handle: 'filesystem' }, { src: '/(.*)', status: 404 }] }), {}],
    [
      vercel({
        headers: [{ source: '/(.*)', headers: NOINDEX, has: [{ type: 'host', value: '.*\\.vercel\\.app' }] }],
      }),
      {},
    ],
    [
      vercel({
        headers: [{ source: '/(.*)', headers: NOINDEX, missing: [{ type: 'host', value: 'example.com' }] }],
      }),
      {},
    ],
    [
      vercel({
        redirects: [{ source: '/(.*)', destination: '/in', missing: [{ type: 'cookie', key: 'a' }] }],
      }),
      {},
    ],
    [{ 'vercel.ts': 'throw new Error()' }, {}],
  ])('%j with %j takes nothing out, and gets no warning', async (configs, files) => {
    const { listed, codes } = await deploy(configs, { ...pagesAt(...ALL), ...files });
    expect([listed, codes]).toEqual([ALL, []]);
  });

  test.each([
    [{}, '/old/ / 301!', 'platform-unknown _redirects:1'],
    [{ 'wrangler.toml': 'name = "api"' }, '/old/ /', 'platform-unknown _redirects:1'],
    [{ ...NETLIFY, ...vercel({}) }, '/old/ / 301!', 'platform-unknown _redirects:1'],
    [{ 'netlify.toml': `${forced('/old')}oops` }, '', 'platform-config-unreadable netlify.toml:5'],
    [
      { 'vercel.json': '{\n"a": 1\n"trailingSlash": false }' },
      '',
      'platform-config-unreadable vercel.json:3',
    ],
    [
      vercel({ redirects: [{ source: '/old/*', destination: '/' }] }),
      '',
      'platform-config-unreadable vercel.json:4',
    ],
    [NETLIFY, '/* /index.html 200!', 'platform-hides-file _redirects:1'],
  ])('%j with %j leaves the pages listed, and says %s', async (configs, _redirects, expected) => {
    const { listed, said } = await deploy(configs, { ...pagesAt(...ALL), _redirects });
    expect([listed, said]).toEqual([ALL, [expected]]);
  });

  test('the option outranks the adapter, and the adapter a config file', async () => {
    const built = { adapter: { name: '@astrojs/cloudflare' } };
    const nameOf = async (options) =>
      (await deploy(NETLIFY, pagesAt('/'), options, built)).model.platform.name;
    expect([await nameOf({}), await nameOf({ platform: 'vercel' })]).toEqual(['cloudflare', 'vercel']);
  });
});

describe('the spelling that answers 200', () => {
  const files = pagesAt('/', '/A/', '/f.html', '/r&d/');
  const handling = (mode) => ({ 'wrangler.json': JSON.stringify({ assets: { html_handling: mode } }) });

  test.each([
    [NETLIFY, {}, '/ /a/ /f.html /r&d/'],
    [NETLIFY, { cleanUrls: true, folderSlash: false }, '/ /a/ /f /r&d/'],
    [{ 'netlify.toml': 'build.processing.html.pretty_urls = false' }, {}, '/ /A/ /f.html /r&d/'],
    [WORKERS, {}, '/ /A/ /f /r%26d/'],
    [handling('drop-trailing-slash'), {}, '/ /A /f /r%26d'],
    [handling('force-trailing-slash'), {}, '/ /A/ /f/ /r%26d/'],
    [vercel({}), { cleanUrls: true }, '/ /A/ /f.html /r&d/'],
    [vercel({ trailingSlash: false }), {}, '/ /A /f.html /r&d'],
    [vercel({ cleanUrls: true, trailingSlash: true }), { folderSlash: false }, '/ /A/ /f/ /r&d/'],
  ])('%j with %j lists %s', async (configs, urls, expected) => {
    const { listed, codes } = await deploy(
      configs,
      files,
      { sitemap: { transform: (entry) => entry } },
      { urls },
    );
    expect([listed.join(' '), codes]).toEqual([expected, []]);
  });

  test.each([
    [NETLIFY, '/NewHome/', '/NewHome/ /newhome/ /NewHome/index.html'],
    [WORKERS, '/q&a/', '/q&a/ /q%26a/'],
    [WORKERS, '/g.html', '/g /g.html'],
    [vercel({}), '/g/', '/g /g/'],
  ])('with %j, %s is blocked at %s, and its neighbours are not', async (configs, hidden, blocked) => {
    const neighbours = ['/newhomes/', '/q&a/b/', '/go/'];
    const [file] = Object.keys(pagesAt(hidden));
    const { out, listed } = await deploy(configs, {
      ...pagesAt(...neighbours),
      [file]: flagged('draftDesign: true'),
    });
    const { mayFetch } = crawler(out['robots.txt']);
    expect([blocked.split(' ').filter(mayFetch), listed.filter(mayFetch).length]).toEqual([[], 3]);
  });

  test('a canonical link gives way where it is redirected, and may be in the case that Netlify serves', async () => {
    const naming = (href) => page(`<link rel="canonical" href="${href}">`);
    const { listed } = await deploy(NETLIFY, {
      'About/index.html': naming('/about/'),
      'b/index.html': naming('/b'),
    });
    expect(listed).toEqual(['/about/', '/b/']);
  });

  test('so are extraUrls', async () => {
    const { listed } = await deploy(vercel({ trailingSlash: true }), pagesAt('/'), {
      sitemap: { extraUrls: '/x' },
    });
    expect(listed).toEqual(['/', '/x/']);
  });

  test("the site's own sitemap is respelled, with its links", async () => {
    const link = (href) => `<xhtml:link rel="alternate" hreflang="en" href="${SITE}${href}"/>`;
    const sitemap = (...paths) =>
      `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">${paths.map((one) => `<url><loc>${SITE}${one}</loc>${link(one)}</url>`).join('')}</urlset>`;
    const { out, codes } = await deploy(WORKERS, {
      ...files,
      'sitemap.xml': sitemap('/A', '/A/index.html', '/f.html', '/r&amp;d/', '/api'),
    });
    expect([out['sitemap.xml'], codes]).toEqual([sitemap('/A/', '/f', '/r%26d/', '/api'), []]);
  });
});

describe('what we write takes effect', () => {
  const options = { pages: { '/*.pdf': { noindex: true } } };
  const files = { ...pagesAt('/'), 'a (1).pdf': '' };

  test('on Vercel the warning gives lines that end it', async () => {
    const { out, diagnostics } = await deploy(vercel({}), files, options);
    expect([out._headers, diagnostics.map(placed)]).toEqual([undefined, ['headers-to-add']]);
    const headers = JSON.parse(`[${diagnostics[0].fix.replace(/.*/, '')}]`);
    const after = await deploy(vercel({ headers }), files, options);
    expect([after.codes, after.outcomes[0].robots]).toEqual([[], 'noindex']);
  });

  test('so does the one for a header that netlify.toml would replace', async () => {
    const toml = '[[headers]]\nfor = "/*"\nvalues = { X-Robots-Tag = "noarchive" }\n';
    const { diagnostics } = await deploy({ 'netlify.toml': toml }, files, options);
    expect(diagnostics[0].fix).toContain('"noindex, noarchive"');
    const after = await deploy(
      { 'netlify.toml': toml + diagnostics[0].fix.replace(/.*/, '') },
      files,
      options,
    );
    expect(after.codes).toEqual([]);
  });

  test.each([
    [{ include: ['/*'], exclude: ['/a.png'] }, ['/a.png', '/robots.txt', '/sitemap.xml'], []],
    [{ include: ['/*', '/robots.txt'], exclude: ['/site*'] }, ['/site*'], []],
    [{ include: ['/api/*'], exclude: [] }, [], []],
    [{ include: ['/*'], exclude: Array(99).fill('/a') }, Array(99).fill('/a'), ['routes-full']],
  ])(
    '_routes.json %# keeps the function from our files, and other paths their routes',
    async (routes, exclude, codes) => {
      const result = await deploy(
        {},
        { ...pagesAt('/'), '_routes.json': JSON.stringify({ version: 1, ...routes }) },
      );
      expect([JSON.parse(result.out['_routes.json']), result.codes]).toEqual([
        { version: 1, ...routes, exclude },
        codes,
      ]);
    },
  );
});

describe('the commands', () => {
  test('agree, take the platform from the working folder or an option, and name the line', () => {
    const cwd = makeFolder(NETLIFY);
    writeFiles(path.join(cwd, 'dist'), pagesAt('/', '/old/'));
    const run = (...args) => crawlmark([...args, '--site', SITE], { cwd });
    run('apply', 'dist');
    writeFiles(cwd, { 'dist/_redirects': '/old/ / 301!\n' });
    expect(run('check', 'dist')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('[sitemap-lists-excluded]'),
    });
    expect(run('check', 'dist', '--platform', 'cloudflare', '--strict').status).toBe(0);
    expect(run('check', 'dist', '--platform', 'heroku').status).toBe(2);
    expect(run('apply', 'dist').stdout).toContain('2 pages: 1 listed, 1 out (a redirect: 1).');
    expect(run('why', '/old/').stdout).toMatch(
      /indexed +no +It redirects to \/\.\n +_redirects:1 {2}\/old\/ \/ 301!/,
    );
    expect(run('check', 'dist', '--strict').status).toBe(0);
  });

  test("apply writes to Vercel's build output, and takes it back", () => {
    const config = `${JSON.stringify({ version: 3, routes: [{ handle: 'filesystem' }] }, undefined, '\t')}\n`;
    const cwd = makeFolder({
      '.vercel/output/config.json': config,
      '.vercel/output/static/index.html': page(),
      '.vercel/output/static/a.pdf': '',
      'options.json': JSON.stringify({ pages: { '/a.pdf': { noindex: true } } }),
    });
    const apply = (...args) => {
      crawlmark(['apply', '.vercel/output/static', '--site', SITE, ...args], { cwd });
      return readFiles(cwd)['.vercel/output/config.json'];
    };
    const written = apply('--config', 'options.json');
    const [route, handle] = JSON.parse(written).routes;
    expect([
      ['/a.pdf', '/aXpdf'].filter((one) => new RegExp(route.src).test(one)),
      route.continue,
      handle,
    ]).toEqual([['/a.pdf'], true, { handle: 'filesystem' }]);
    expect(crawlmark(['why', '/a.pdf', '--dir', '.vercel/output/static'], { cwd }).stdout).toContain(
      'config.json:5',
    );
    expect([apply('--config', 'options.json'), apply()]).toEqual([written, config]);
  });
});
