import { beforeAll, describe, expect, test } from 'vitest';
import { inBrowser, openTab, overflowOf, reportRows } from '../support/browser.js';
import { crawlmark } from '../support/command.js';
import { flagged, makeFolder, page, REPOSITORY, readFiles, writeFiles } from '../support/files.js';
import { SITE } from '../support/judges.js';
import { Project } from '../support/project.js';
import { HOSTS_FOLDER, wanted } from '../support/toolchains.js';

const NASTY = '<img src=x onerror=alert(1)>';
const LONG = 'long'.repeat(40);

describe.runIf(wanted('report'))('the report', () => {
  let cwd;
  const open = (settings = {}) => openTab(`file://${cwd}/crawlmark-report.html`, settings);
  beforeAll(() => {
    cwd = makeFolder({
      'dist/index.html': page(),
      'dist/blog/index.html': page(),
      'dist/blog/post-2/index.html': page(),
      'dist/blog/post-10/index.html': page(),
      'dist/blog/2026/trial/index.html': flagged('draftDesign: true'),
      'dist/blog/2026/tagged/index.html': page('<meta name="robots" content="noindex">'),
      [`dist/${NASTY}.html`]: page(
        `<meta name="robots" content="noindx" title="</script><!-- style -->$&${NASTY}">`,
      ),
      [`dist/${LONG}.html`]: flagged('unlisted: true'),
      'dist/robots.txt': `User-agent: *\nDisallow: /own/ # </script>${NASTY}\n\nUser-agent: GPTBot\nDisallow: /\n`,
    });
    crawlmark(['apply', 'dist', '--site', SITE], { cwd });
    crawlmark(['report'], { cwd });
  });

  test('counts the site and each folder, and opens a folder', async () => {
    const { tab, problems } = await open();
    const counts = () => tab.locator('#totals .amount').allTextContents();
    expect(await counts()).toEqual(['5', '2', '1']);
    await tab.getByRole('button', { name: '/blog/ 3 listed, 1 hidden by a flag, 1 out' }).click();
    await tab.getByRole('button', { name: '/blog/2026/ 0 listed' }).click();
    expect([await counts(), await reportRows(tab)]).toEqual([
      ['0', '1', '1'],
      ['/blog/2026/tagged/ Out noindex', '/blog/2026/trial/ Hidden draftDesign'],
    ]);
    await tab.getByRole('button', { name: 'Whole site' }).click();
    expect([await counts(), problems]).toEqual([['5', '2', '1'], []]);
  });

  test('searches, filters, sorts and opens a row, by keyboard alone', async () => {
    const { tab } = await open();
    const press = async (...keys) => {
      for (const key of keys) await tab.keyboard.press(key);
    };
    while (!(await tab.evaluate("document.activeElement.id === 'search'"))) await press('Tab');
    await tab.keyboard.type('POST');
    expect(await reportRows(tab)).toEqual(['/blog/post-2/ Listed', '/blog/post-10/ Listed']);
    await press('Tab', 'Tab', 'Enter');
    expect(await reportRows(tab)).toEqual(['/blog/post-10/ Listed', '/blog/post-2/ Listed']);
    await press('Shift+Tab', 'Shift+Tab', 'Control+a');
    await tab.keyboard.type('blog');
    await press('Tab', 'ArrowDown', 'ArrowDown', ...Array(6).fill('Tab'), 'Space');
    expect(await reportRows(tab)).toEqual(['/blog/2026/trial/ Hidden draftDesign']);
    expect(await tab.textContent('.details')).toContain(
      'Hidden by draftDesign in blog/2026/trial/index.html, line 3',
    );
    await press('Enter');
    expect(await tab.locator('.details').count()).toBe(0);
  });

  test.each([
    ['/blog/2026/trial/?a=1', 'Googlebot'],
    ['example.com/blog/post-2', 'GPTBot'],
    [`${SITE}/blog/2026/tagged/`, 'bingbot'],
    ['/own/none', 'Googlebot-Image'],
    ['/blog/', '*'],
  ])('answers for %s and %s in the words of why', async (url, agent) => {
    const { tab } = await open();
    await tab.fill('#url', url);
    await tab.fill('#agent', agent);
    await tab.keyboard.press('Enter');
    const plain = (text) => text.replace(/\s+/g, '').toLowerCase();
    const shown = plain(await tab.textContent('#answer'));
    const lines = crawlmark(['why', url, '--agent', agent], { cwd }).stdout.trim().split('\n');
    expect([lines.length > 3, lines.filter((line) => !shown.includes(plain(line)))]).toEqual([true, []]);
  });

  test.each(['light', 'dark'])(
    'in %s at 360 px, fits, asks for nothing, and keeps text as text',
    async (colorScheme) => {
      const { tab, problems } = await open({ colorScheme, viewport: { width: 360, height: 700 } });
      for (const button of await tab.locator('.opener').all()) await button.click();
      await tab.fill('#url', '/own/');
      await tab.keyboard.press('Enter');
      const text = await tab.textContent('main');
      for (const part of [`/${NASTY}.html`, `# </script>${NASTY}`, 'tag-misspelt'])
        expect(text).toContain(part);
      const requests = await tab.evaluate("performance.getEntriesByType('resource').length");
      expect([await overflowOf(tab), await tab.locator('img').count(), requests, problems]).toEqual([
        0,
        0,
        0,
        [],
      ]);
      const background = await tab.evaluate('getComputedStyle(document.documentElement).backgroundColor');
      expect(Number(/\d+/.exec(background)[0]) > 128).toBe(colorScheme === 'light');
    },
  );

  test.runIf(wanted('astro-7'))("the example site's pages fit 320 px", async () => {
    const example = Object.entries(readFiles(`${REPOSITORY}/example-site`)).filter(([file]) =>
      /^(src|public|astro)\b/.test(file),
    );
    const project = new Project({ dir: `${HOSTS_FOLDER}/astro-7` }, Object.fromEntries(example));
    const { out } = await project.build(['astro', 'build']);
    await inBrowser(`${project.dir}/dist`, '/', '', async (tab) => {
      await tab.setViewportSize({ width: 320, height: 600 });
      for (const file of Object.keys(out).filter((name) => name.endsWith('.html'))) {
        await tab.goto(new URL(`/${file}`, tab.url()).href);
        expect(await overflowOf(tab), file).toBe(0);
      }
    });
  });

  test('draws no more rows than a reader asks for', async () => {
    const dir = makeFolder();
    writeFiles(dir, Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`dist/${n}.html`, page()])));
    crawlmark(['report'], { cwd: dir });
    const { tab } = await openTab(`file://${dir}/crawlmark-report.html`);
    expect(await reportRows(tab)).toHaveLength(100);
    await tab.click('#more-rows');
    expect([(await reportRows(tab)).length, await tab.textContent(':focus')]).toEqual([200, '/100.html']);
  });
});
