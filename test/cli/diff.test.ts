import { execFile } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { run } from '../../src/cli/diff.js';
import { CLI, crawlmark } from '../support/command.js';
import { makeFolder } from '../support/files.js';
import { SITE } from '../support/judges.js';
import { build } from '../support/pipeline.js';
import {
  canonical,
  FIVE,
  FOUR,
  fileAt,
  NOINDEX,
  numbered,
  refresh,
  sitemapIndex,
  storiesAt,
  story,
  urlset,
} from '../support/story-site.js';

const builtFolder = async (files, options = {}) => makeFolder((await build(files, options)).out);
const without = (...paths) => Object.fromEntries(paths.map((one) => [fileAt(one), undefined]));
const withHead = (paths, head) => storiesAt(paths, () => head);
const hiding = (glob, flags = { noindex: true }) => ({ pages: { [glob]: flags } });

async function diff(target, second, more = {}) {
  const { status, data } = await run({ target, second, ...more });
  const { changes, redirects, notices } = data();
  return { status, causes: [...new Set(changes.map(({ cause }) => cause))].join(' '), redirects, notices };
}

describe.each(['a folder', 'a sitemap'])('beside %s', (kind) => {
  const compared = async (earlier, files, options = {}, more = {}) => {
    const before = await builtFolder(earlier);
    const after = await builtFolder({ ...earlier, ...files }, options);
    return diff(kind === 'a folder' ? before : path.join(before, 'sitemap.xml'), after, {
      platform: options.platform,
      ...more,
    });
  };

  test.each([
    [0, '', {}],
    [0, 'new', storiesAt(['/e/'])],
    [0, 'flag', {}, hiding('/a')],
    [0, 'flag', {}, hiding('/a', { disallow: true })],
    [0, 'unlisted', {}, hiding('/a', { sitemap: false })],
    [0, 'redirected', withHead(['/a/'], refresh('/b/'))],
    [0, 'redirected', withHead(['/'], refresh('/b/'))],
    [0, 'redirected', { ...without('/a/'), _redirects: '/a /b/ 301' }],
    [
      0,
      'redirected',
      { ...without('/a/'), _redirects: '/a/ https://other.example/' },
      { platform: 'cloudflare' },
    ],
    [0, 'on-demand', without('/a/'), { sitemap: { extraUrls: '/a/' } }],
    [0, 'on-demand', { ...without('/a/'), _redirects: '/a /.netlify/functions/a 200' }],
    [1, 'gone', without('/a/')],
    [1, 'dead-redirect', withHead(['/a/'], refresh('http://localhost:1313/b/'))],
    [1, 'unlisted no-sitemap', { 'sitemap.xml': urlset([]) }],
    [
      1,
      'most redirected',
      {
        ...storiesAt(FOUR, (one) => refresh(`/new${one}`)),
        ...withHead(
          FOUR.map((one) => `/new${one}`),
          NOINDEX,
        ),
      },
    ],
    [1, 'gone', { ...without('/a/'), _redirects: '/* /index.html 200' }],
    [1, 'dead-redirect', { ...without('/a/'), _redirects: '/a/ /x/ 301' }],
    [1, 'dead-redirect', { ...withHead(['/a/'], refresh('/b/')), ...withHead(['/b/'], refresh('/a/')) }],
    [1, 'noindex', withHead(['/a/'], NOINDEX)],
    [1, 'noindex', withHead(['/a/'], NOINDEX), hiding('/a', { nofollow: true })],
    [1, 'noindex', { _headers: '/a/\n  X-Robots-Tag: noindex' }, { platform: 'netlify' }],
    [1, 'blocked', { 'robots.txt': 'User-agent: *\nDisallow: /a' }],
    [1, 'canonical', withHead(['/a/'], canonical('/b/'))],
    [1, 'staging', {}, { staging: true }],
    [1, 'no-sitemap', {}, { sitemap: false }],
    [1, 'home flag', {}, hiding('/')],
    [1, 'most flag', {}, hiding('/{a,b,c}')],
    [1, 'most redirected', withHead(FOUR, refresh('/'))],
  ])('exits with %i for "%s" (%#)', async (status, causes, files, options = {}) => {
    expect(await compared(storiesAt(FIVE), files, options)).toMatchObject({ status, causes });
  });

  test('a new origin fails only with --strict, and --allow accepts a loss', async () => {
    const moved = (more) => compared(storiesAt(FIVE), {}, { site: 'https://example.org' }, more);
    expect([await moved({}), await moved({ strict: true })]).toMatchObject([
      { status: 0, causes: 'origin' },
      { status: 1 },
    ]);
    const allowing = (...allow) => compared(storiesAt(FIVE), without(...FOUR), {}, { allow });
    expect([await allowing('/a', '/{b,c,d}/**'), await allowing('/a')]).toMatchObject([
      { status: 0, causes: 'allowed' },
      { status: 1 },
    ]);
  });

  test.each([
    ['shorter-list', (n) => `/a/page/${n + 2}/`, [3, 4]],
    ['shorter-list', (n) => `/a/${n + 2}/`, [4]],
    ['gone', (n) => `/a/page/${n + 2}/`, [2]],
    ['gone', (n) => `/a/${n + 1}/`, [4]],
    ['gone', (n) => `/a/${n + 2020}/`, [4]],
  ])('numbered pages that go are %s (%#)', async (causes, pathOf, going) => {
    const earlier = storiesAt([...FIVE, ...numbered(5, pathOf)]);
    expect(await compared(earlier, without(...going.map(pathOf)))).toMatchObject({ causes });
  });

  test.each([
    ['netlify', '/a/ /new/a/ 301'],
    ['vercel', '{"source":"/a/","destination":"/new/a/","permanent":true}'],
  ])('a renamed page gets its redirect for %s', async (platform, line) => {
    const files = { ...without('/a/', '/b/'), 'new/a/index.html': story('/a/'), ...storiesAt(['/e/']) };
    expect((await compared(storiesAt(FIVE), files, { platform })).redirects.lines).toEqual([line]);
  });
});

test('a new base loses every page, and so may a home page that only led on', async () => {
  const moved = await builtFolder(storiesAt(FIVE), { site: `${SITE}/repo/` });
  expect(await diff(await builtFolder(storiesAt(FIVE)), moved)).toMatchObject({
    status: 1,
    causes: 'gone new',
  });
  const leading = await builtFolder({ ...storiesAt(FOUR), ...withHead(['/'], refresh('/a/')) });
  expect([
    await diff(leading, leading),
    await diff(leading, await builtFolder(storiesAt(FOUR))),
  ]).toMatchObject([{ causes: '' }, { causes: 'gone' }]);
});

test('a page that was hidden and is open now fails with --strict', async () => {
  const folders = [await builtFolder(storiesAt(FIVE), hiding('/a')), await builtFolder(storiesAt(FIVE))];
  expect([await diff(...folders), await diff(...folders, { strict: true })]).toMatchObject([
    { status: 0, causes: 'exposed' },
    { status: 1 },
  ]);
});

test('the command puts losses first, and keeps JSON and Markdown clean of annotations', async () => {
  const before = await builtFolder(storiesAt([...FIVE, '/`<b>/']));
  const cwd = await builtFolder({ ...storiesAt([...FIVE, '/e/']), ...withHead(['/a/'], NOINDEX) });
  const print = (...args) =>
    crawlmark(['diff', before, '.', ...args], {
      cwd,
      env: { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: cwd },
    });
  const annotation = /^::error file=a\/index.html,line=3,title=crawlmark::noindex, with no flag: \/a\/%0A/m;
  const [text, json, markdown] = [print(), print('--json'), print('--markdown')];
  expect(text.stdout.match(/^[A-Za-z].*(?=: 1 page)/gm)).toEqual([
    'Gone, with no redirect',
    'noindex, with no flag',
    'New',
  ]);
  expect([text.stdout, json.stderr, markdown.stderr]).toEqual(
    Array(3).fill(expect.stringMatching(annotation)),
  );
  expect([text.status, JSON.parse(json.stdout).fails]).toEqual([1, true]);
  expect(markdown.stdout).toContain('### Gone, with no redirect: 1 page\n\n- `/%60%3Cb%3E/`');
  for (const nothing of ['absent', makeFolder(), 'robots.txt'])
    expect(crawlmark(['diff', nothing, '.'], { cwd }).status).toBe(2);
});

describe('beside a live site', () => {
  /** `answers` maps paths to bodies or to handlers; `*` is any other path. */
  async function serve(answersAt) {
    const asked = [];
    const server = http.createServer((request, response) => {
      asked.push(`${request.method} ${request.url}`);
      const answers = answersAt(origin);
      const answer = answers[request.url] ?? answers['*'];
      if (typeof answer === 'function') answer(response, request);
      else response.writeHead(answer === undefined ? 404 : 200).end(answer);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const origin = `http://127.0.0.1:${server.address().port}`;
    return { origin, asked };
  }
  const command = (...args) =>
    new Promise((resolve) => {
      execFile(process.execPath, [CLI, 'diff', ...args], (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  const redirectTo =
    (origin) =>
    (response, { url }) =>
      response.writeHead(301, { Location: origin + url }).end();

  test('follows a move, robots.txt, an index and gzip, and asks no other origin', async () => {
    const other = await serve(() => ({}));
    const live = await serve((origin) => ({
      '/robots.txt': `Sitemap: ${origin}/all.xml\nSitemap: ${other.origin}/sitemap.xml\nSitemap: ${origin}/shop/map.xml`,
      '/all.xml': sitemapIndex([`${origin}/one.xml.gz`, `${SITE}/two.txt`, `${origin}/all.xml`], ''),
      '/one.xml.gz': gzipSync(urlset(FIVE)),
      '/two.txt': `${SITE}/lost/\nhttps://other.example/a/\n`,
    }));
    const old = await serve(() => ({ '*': redirectTo(live.origin) }));
    const after = await builtFolder(storiesAt(FIVE), { robotsTxt: { sitemaps: `${SITE}/shop/map.xml` } });
    const { status, stdout } = await command(old.origin, after);
    expect([status, other.asked, live.asked.sort()]).toEqual([
      1,
      [],
      ['GET /all.xml', 'GET /one.xml.gz', 'GET /robots.txt', 'GET /two.txt'],
    ]);
    expect(stdout).toMatch(
      /^Gone, with no redirect: 1 page\n {2}\/lost\/\n[\s\S]*Skipped 2 sitemaps[\s\S]*Skipped 1 URL/,
    );
  });

  test.each([
    ['', '/sitemap-index.xml'],
    ['/map.xml', '/map.xml'],
  ])('finds the sitemap from "%s" with no robots.txt', async (given, at) => {
    const { origin } = await serve(() => ({ [at]: urlset(FIVE) }));
    expect(await diff(origin + given, await builtFolder(storiesAt(FIVE)))).toMatchObject({
      status: 0,
      causes: '',
    });
  });

  const withPart = (answer) => (origin) => ({
    '/sitemap.xml': sitemapIndex(['/a.xml', '/b.xml'], origin),
    '/a.xml': urlset(FIVE),
    '/b.xml': answer,
  });
  test.each([
    ['names no sitemap', () => ({ '*': story('app') })],
    ['status 503', () => ({ '*': (response) => response.writeHead(503).end() })],
    ['more than 5 times', (origin) => ({ '*': redirectTo(origin) })],
    ['was not found', withPart(undefined)],
    ['an HTML page', withPart(story('app'))],
    ['cut short', withPart(urlset(FIVE).slice(0, -30))],
    [
      "can't be read",
      withPart((response) =>
        response.writeHead(200, { 'Content-Length': 999 }).write('<urlset', () => response.destroy()),
      ),
    ],
    ['more than 50 MB', withPart(gzipSync(Buffer.alloc(51 * 2 ** 20)))],
    ['holds no page', () => ({ '/sitemap.xml': urlset([]) })],
  ])('exits with 2 and says "%s"', async (reason, answers) => {
    const { origin } = await serve(answers);
    const result = await command(origin, await builtFolder(storiesAt(FIVE)));
    expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(reason) });
  });

  test('follows no sitemap to a third origin', async () => {
    const other = await serve(() => ({ '*': urlset(FIVE) }));
    const { origin } = await serve(withPart(redirectTo(other.origin)));
    await expect(diff(origin, await builtFolder(storiesAt(FIVE)))).rejects.toThrow('another site');
    expect(other.asked).toEqual([]);
  });

  test('gives up on a silent server', async () => {
    const after = await builtFolder(storiesAt(FIVE));
    const { origin } = await serve(() => ({ '*': () => vi.advanceTimersByTime(29_000) }));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    await expect(diff(origin, after)).rejects.toThrow('silent for 20 s');
  });
});

describe('a sitemap as people save it', () => {
  const beside = async (name, text) =>
    diff(path.join(makeFolder({ [name]: text }), name), await builtFolder(storiesAt(['/'])));

  test.each([`\uFEFF${SITE}/gone/`, `\u00A0${SITE}/gone/`, 'HTTPS://example.com/gone/'])(
    'shows the loss of %j',
    async (line) => expect((await beside('old.txt', `${SITE}/\n${line}\n`)).causes).toBe('gone'),
  );

  test.each([
    ['old.txt', `${SITE}/\nexample.com/gone/\n`],
    ['old.xml', `<urlset><url><loc>${SITE}/</loc></url>\n<url><LOC>${SITE}/gone/</LOC></url></urlset>`],
  ])('%s gets a notice for an entry that is no URL', async (name, text) =>
    expect((await beside(name, text)).notices).toEqual([expect.stringContaining(`${name}:2.`)]),
  );

  test('is refused with its line where it is broken', () =>
    expect(beside('old.xml', '<urlset>\n<url>\n</urlset>')).rejects.toThrow('old.xml:3 is cut short'));
});
