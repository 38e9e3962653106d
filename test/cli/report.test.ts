import fs from 'node:fs';
import { expect, test } from 'vitest';
import { crawlmark } from '../support/command.js';
import { flagged, makeFolder, page, readFiles } from '../support/files.js';
import { SITE } from '../support/judges.js';

function applied() {
  const cwd = makeFolder({
    'dist/index.html': page(),
    'dist/trial.html': flagged('draftDesign: true'),
    'dist/colophon.html': flagged('sitemap: false'),
    'dist/moved.html': page('<meta http-equiv="refresh" content="0;url=/">'),
    'dist/a.png': '',
  });
  crawlmark(['apply', 'dist', '--site', SITE], { cwd });
  return cwd;
}

test("report finds the last run's folder, writes one file beside it, and the same one each time", () => {
  const cwd = applied();
  const before = readFiles(cwd);
  const { status, stdout } = crawlmark(['report'], { cwd });
  expect([status, stdout]).toEqual([
    0,
    '4 pages: 1 listed, 2 hidden by a flag, 1 out for another reason. 0 warnings.\nWrote crawlmark-report.html\n',
  ]);
  const { 'crawlmark-report.html': html, ...rest } = readFiles(cwd);
  expect([rest, html.includes(cwd)]).toEqual([before, false]);

  const { file, counts } = JSON.parse(
    crawlmark(['report', 'dist', '--out', 'a/b.html', '--json'], { cwd }).stdout,
  );
  expect([counts, readFiles(cwd)[file]]).toEqual([{ listed: 1, flagged: 2, other: 1 }, html]);
});

test('a site below /blog/ that has a folder of that name keeps its base', () => {
  const cwd = makeFolder(
    Object.fromEntries(['', 'a/', 'blog/'].map((path) => [`dist/${path}index.html`, page()])),
  );
  crawlmark(['apply', 'dist', '--site', `${SITE}/blog/`], { cwd });
  expect(crawlmark(['report'], { cwd }).stdout).toContain('3 pages: 3 listed');
});

test.each([
  ['--out', 'dist/new/report.html'],
  ['--out', 'link/report.html'],
  ['--out', 'dist'],
  ['.'],
  ['missing'],
])('report %s %s is bad usage, and writes nothing', (...args) => {
  const cwd = applied();
  fs.symlinkSync('dist', `${cwd}/link`);
  const before = readFiles(cwd);
  expect([crawlmark(['report', ...args], { cwd }).status, readFiles(cwd)]).toEqual([2, before]);
});
