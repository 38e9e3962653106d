// Every code sample in the docs is run: here, or by the host test that takes it by its file's name.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { configure } from '../src/flags/config.js';
import { crawlmark } from './support/command.js';
import { readDoc } from './support/docs.js';
import { flagged, makeFolder, page, REPOSITORY, readFiles } from './support/files.js';
import { SITE, sitemapItems, tagOf } from './support/judges.js';
import { build } from './support/pipeline.js';

const samples = fs
  .globSync(['README.md', 'docs/*.md'], { cwd: REPOSITORY })
  .sort()
  .flatMap((doc) =>
    [...readDoc(doc).matchAll(/^```(\w*)\n([\s\S]*?)^```/gm)]
      .filter(([, language]) => language)
      .map(([, language, code]) => ({
        doc,
        language,
        code,
        file: /^(?:---\n)?(?:\/\/|#) (\S+\.\w+)\n/.exec(code)?.[1],
      })),
  );
const hostTests = Object.values(readFiles(`${REPOSITORY}/test`))
  .join()
  .replace(/\s+/g, ' ');
const { name, scripts } = JSON.parse(readDoc('package.json'));

/** A site that each command has something to do on. */
function projectFor(doc) {
  const post = (title) =>
    page('', `<h1>${title}</h1><p>A page that is all about ${title}, and about nothing else.</p>`);
  const pages = ['', 'thanks/', 'print/basil/'].map((path) => [`${path}index.html`, post(path || 'home')]);
  const config = samples.find((sample) => sample.doc === doc && sample.file === 'crawlmark.config.mjs');
  const cwd = makeFolder({
    ...Object.fromEntries(
      ['dist', '_site', 'public'].flatMap((dir) => pages.map(([file, html]) => [`${dir}/${file}`, html])),
    ),
    'public/robots.txt': 'User-agent: *\nDisallow: /own/\n',
    'content/thanks.md': '---\nnoindex: true\n---\nA page that is all about thanks, and about nothing else.',
    'crawlmark.config.mjs': config?.code ?? '',
  });
  crawlmark(['apply', 'dist', '--site', SITE], { cwd });
  return cwd;
}

function runCommands({ doc, code }) {
  const commands = [...code.replaceAll('\\\n', '').matchAll(/\b(np[mx]) ([^#&>\n]+)/g)];
  expect(commands).not.toEqual([]);
  for (const [line, program, rest] of commands) {
    const [first, ...args] = rest.trim().replaceAll("'", '').split(/ +/);
    if (program === 'npm') {
      expect([
        'ci',
        'test',
        `install --save-dev ${name}`,
        ...Object.keys(scripts).map((script) => `run ${script}`),
      ]).toContain(rest.replace(/ -- .*/, '').trim());
      continue;
    }
    // The built sitemap stands in for the live site.
    if (args[0] === 'diff') args[1] = 'dist/sitemap.xml';
    const { status, stdout, stderr } = crawlmark(args, { cwd: projectFor(doc) });
    expect([first, status, stdout], line + stdout + stderr).toEqual([name, 0, expect.stringMatching(/\w/)]);
  }
}

const outputOf = async (html) => (await build({ 'index.html': page(), 'a.html': html })).out;

test.each(samples)('$doc, sample %#', async (sample) => {
  const { doc, language, code, file } = sample;
  if (language === 'sh' || code.includes('npx ')) {
    runCommands(sample);
  } else if (file === 'crawlmark.config.mjs') {
    const { default: options } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
    expect(configure(options).policy.rules).toHaveLength(1);
  } else if (file) {
    expect(hostTests.replaceAll('( ', '(').includes(`docExample('${doc}', '${file}'`), file).toBe(true);
  } else if (code.startsWith('crawlmark(')) {
    expect(() => new Function('crawlmark', code)(configure)).not.toThrow();
  } else if (language === 'html') {
    expect(tagOf((await outputOf(code))['a.html'])).toBe('noindex');
  } else if (language === 'yaml') {
    expect(
      sitemapItems((await outputOf(flagged(code)))['sitemap.xml'], { validate: false }).at(-1),
    ).toHaveProperty('changefreq');
  } else {
    const script = code.replace(
      /^(robots\.verdict.*); \/\/ (.*)/m,
      "process.getBuiltinModule('assert').deepEqual($1, $2);\nconsole.log('Agreed');",
    );
    expect(
      `${execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: REPOSITORY })}`,
    ).toBe('Agreed\n');
  }
});
