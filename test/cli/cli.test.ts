import { expect, test } from 'vitest';
import { crawlmark } from '../support/command.js';
import { docExample, readDoc } from '../support/docs.js';
import { flagged, makeFolder, page, readFiles } from '../support/files.js';
import { disallowLines, listedPaths, SITE, tagsOf } from '../support/judges.js';

const CONFIG = 'crawlmark.config.mjs';
const project = () =>
  makeFolder({
    [CONFIG]: docExample('docs/command.md', CONFIG),
    'dist/index.html': page(),
    'dist/print/a.html': page(),
    'dist/thanks.html': flagged('noindex: true'),
    'warned.txt': 'User-agent: *\nDisalow: /a',
    'blocked.txt': 'User-agent: *\nDisallow: /',
    'source/_config.yml': '',
    'named.mjs': 'export const pages = {};',
    'wrong.json': '{ "page": {} }',
  });

test('apply, check and why agree', () => {
  const cwd = project();
  const applied = crawlmark(['apply', 'dist', '--site', `${SITE}/docs`, '--config', CONFIG], { cwd });
  const out = readFiles(`${cwd}/dist`);
  expect([applied.status, tagsOf(out)]).toEqual([0, { 'print/a.html': 'noindex', 'thanks.html': 'noindex' }]);
  expect([disallowLines(out['robots.txt']), listedPaths(out['sitemap.xml'])]).toEqual([
    ['/docs/print/a.html'],
    ['/docs/'],
  ]);
  expect(applied.stdout).toMatch(
    /Add these lines to \/robots.txt:\s+User-agent: \*\s+Disallow: \/docs\/print\/a.html/,
  );

  expect(crawlmark(['check', 'dist', '--strict', '--site', `${SITE}/docs`], { cwd })).toEqual({
    status: 0,
    stdout: 'No mistakes found.\n',
    stderr: '',
  });
  expect(crawlmark(['check', 'dist', '--strict'], { cwd }).status).toBe(0);
  const why = ['why', '/docs/print/a.html', '--site', `${SITE}/docs`];
  expect(crawlmark(why, { cwd }).stdout).toMatch(
    /May be crawled\s+no .*\n\s+robots.txt:4 {2}Disallow: \/docs\/print\/a.html\nMay be indexed\s+no/,
  );
  expect(JSON.parse(crawlmark([...why, '--json'], { cwd }).stdout)).toMatchObject({
    file: 'print/a.html',
    crawl: { yes: false, line: 4 },
    sitemap: { yes: false },
  });
});

test("apply learns from the site's own sitemap that its URLs are clean", () => {
  const own = `<urlset><url><loc>${SITE}/a</loc></url><url><loc>${SITE}/print</loc></url></urlset>`;
  const dir = makeFolder({ 'a.html': page(), 'print.html': flagged('disallow: true'), 'sitemap.xml': own });
  crawlmark(['apply', dir, '--site', SITE]);
  expect(disallowLines(readFiles(dir)['robots.txt'])).toEqual(['/print']);
});

test('--config takes a TypeScript file', () => {
  const cwd = makeFolder({
    'dist/a.html': page(),
    'options.ts':
      "const noindex: boolean = true;\nexport default { pages: { '/a': { noindex } } } satisfies object;",
  });
  expect(crawlmark(['apply', 'dist', '--config', 'options.ts'], { cwd }).stderr).toBe('');
  expect(tagsOf(readFiles(`${cwd}/dist`))).toEqual({ 'a.html': 'noindex' });
});

test('apply says so when it finds no flag', () => {
  const { stdout } = crawlmark(['apply', makeFolder({ 'index.html': page() }), '--site', SITE, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ flagged: [], diagnostics: [{ code: 'no-flags-found' }] });
});

test.each([
  [
    'check warned.txt',
    0,
    /^warning warned.txt:2: .* \[key-misspelt\]\n {2}> Disalow: \/a\n {2}Write Disallow\.\n\n0 errors, 1 warning\.\n$/,
  ],
  ['check warned.txt --strict', 1, /key-misspelt/],
  ['check warned.txt --strict --ignore key-misspelt', 0, /^No mistakes found/],
  ['check blocked.txt --ignore site-blocked', 1, /THE WHOLE SITE/],
  ['check blocked.txt', 1, /^error blocked.txt:2: THE WHOLE SITE IS BLOCKED/],
  ['check blocked.txt --json', 1, /"code": "site-blocked"/],
  ['apply dist --config wrong.json', 1, /Did you mean pages\?/],
  ['apply dist --strict', 1, /site-missing/],
  ['--help', 0, /Examples\n {2}crawlmark check/],
  ['--version', 0, new RegExp(`^${JSON.parse(readDoc('package.json')).version}\n$`)],
])('%s exits with %i, in no colour', (line, status, output) => {
  const result = crawlmark(line.split(' '), { cwd: project() });
  expect(result).toEqual({ status, stdout: expect.stringMatching(output), stderr: '' });
  expect(result.stdout).not.toContain('\x1B');
});

test.each([
  ['', 'Use check, why, diff, report or apply'],
  ['chekc dist', 'Did you mean check?'],
  ['check', 'crawlmark check dist'],
  ['check a b', 'takes one argument'],
  ['check nothing', 'Give a robots.txt'],
  ['check https://example.com/robots.txt', 'download the file first'],
  ['check dist --fast', 'The options are --site'],
  ['check dist --agent a', 'It takes --site'],
  ['check dist --site', '--site'],
  ['why / --dir nothing', 'Build the site first'],
  ['why / --agent a,b', "one crawler's name"],
  ['why /a --site example.com/docs', 'https://example.com/docs/a'],
  ['apply source', "a site's source"],
  ['apply warned.txt', 'is not a folder'],
  ['apply dist --site /docs', 'such as https://example.com'],
  ['apply dist --config nothing.js', 'There is no "nothing.js"'],
  ['apply dist --config named.mjs', 'as its default'],
])('"%s" gets one line and exit status 2', (line, advice) => {
  const { status, stdout, stderr } = crawlmark(line.split(' ').filter(Boolean), { cwd: project() });
  expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringContaining(advice)]]);
});
