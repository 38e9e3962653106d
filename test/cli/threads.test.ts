// A large site's pages are scanned on several threads.
import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { expect, test } from 'vitest';
import { configure } from '../../src/flags/config.js';
import { CLI, crawlmark } from '../support/command.js';
import { flagged, makeFolder, page, readFiles } from '../support/files.js';
import { SITE } from '../support/judges.js';
import { build } from '../support/pipeline.js';

const KINDS = [
  page(),
  page('<meta name="robots" content="noindex">'),
  page(`<link rel="canonical" href="${SITE}/">`),
  flagged('draftDesign: true'),
  page('', '<!--\nnoindex: true\n-->'),
  '<p>A fragment',
];

test('a thread gives facts only of the pages that show nothing else', async () => {
  const files = KINDS.map((_, kind) => `${kind}.html`);
  const dir = makeFolder(Object.fromEntries(files.map((file, kind) => [file, KINDS[kind]])));
  const pool = new Tinypool({ filename: new URL('scan-worker.js', pathToFileURL(CLI)).href, maxThreads: 1 });
  const known = await pool.run({ dir, files: [...files, ''], ...configure({}).policy, block: 'keep' });
  await pool.destroy();
  expect(known.map((facts) => facts?.isDocument)).toEqual([
    true,
    true,
    true,
    undefined,
    undefined,
    false,
    undefined,
  ]);
  expect([known[1].robotsTags[0].rules, known[2].canonical]).toEqual([['noindex'], `${SITE}/`]);
});

test.runIf(availableParallelism() > 1)('apply gives what one thread gives', async () => {
  const pages = Array.from({ length: 10_000 }, (_, n) => [`${n % 7}/${n}.html`, KINDS[n % 50] ?? page()]);
  const files = { 'index.html': page(), ...Object.fromEntries(pages) };
  const options = { pages: { '/6/*0': { unlisted: true } } };
  const alone = await build(files, options, { kind: 'only-copy' });

  const dir = makeFolder(files);
  const cwd = makeFolder({
    'options.json': JSON.stringify(options),
    'watch.mjs': `process.on('worker', (worker) => worker.on('online', () => console.error('A thread.')));`,
  });
  const { stdout, stderr } = crawlmark(['apply', dir, '--site', SITE, '--config', 'options.json', '--json'], {
    cwd,
    env: { NODE_OPTIONS: `--import ${pathToFileURL(path.join(cwd, 'watch.mjs'))}` },
  });
  expect(stderr).toMatch(/^(A thread.\n)+$/);
  expect(JSON.parse(stdout).diagnostics).toEqual(alone.diagnostics);
  expect(readFiles(dir)).toEqual(alone.out);
  const forbidden = { NODE_OPTIONS: '--permission --allow-fs-read=*' };
  const checked = [forbidden, {}].map((env) => crawlmark(['check', dir], { cwd, env }));
  expect([checked[0], checked[0].stderr]).toEqual([checked[1], '']);
  fs.rmSync(dir, { recursive: true });
});
