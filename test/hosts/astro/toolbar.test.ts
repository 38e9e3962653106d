import { beforeAll, describe, expect, test } from 'vitest';
import { astroConfig, astroPage, astroProject, contentConfig, postRoute } from '../../support/astro.js';
import { openTab } from '../../support/browser.js';
import { markdown } from '../../support/files.js';
import { eventually } from '../../support/project.js';
import { toolchains } from '../../support/toolchains.js';

const panelOf = (tab) => tab.locator('astro-dev-toolbar-app-canvas[data-app-id=crawlmark] .panel');

/** Vite reloads the first page once it has bundled the toolbar's dependencies, which closes the app. */
const answerIn = (tab, path) =>
  eventually(async () => {
    const button = tab.locator('button[data-app-id=crawlmark]:not(.active)');
    if (await button.count()) await button.dispatchEvent('click');
    expect(await panelOf(tab).locator('h1').allTextContents()).toEqual([path]);
    const answers = await panelOf(tab).locator('.answer').allTextContents();
    return { answers: answers.join(), text: await panelOf(tab).textContent() };
  }, 40_000);

describe.each(toolchains('astro'))("$name's dev toolbar", (toolchain) => {
  // Astro 6 loses its whole toolbar if Vite finds the router's modules late.
  const router = ['router', 'types', 'events', 'swap-functions'].map(
    (part) => `astro/virtual-modules/transitions-${part}.js`,
  );
  // Astro's own files lie above this site.
  const rest = `vite: { optimizeDeps: { include: ${JSON.stringify(toolchain.major > 5 ? router : [])} }, server: { fs: { allow: [${JSON.stringify(toolchain.dir)}] } } }`;
  const FILES = {
    'astro.config.mjs': astroConfig({ rest }),
    'src/Layout.astro': `---
import { ClientRouter } from 'astro:transitions';
---
<html><head><meta name="robots" content="max-snippet:9" /><link rel="canonical" href={Astro.url} /><ClientRouter /></head><body><slot /></body></html>`,
    'src/content.config.ts': contentConfig({ blog: '' }),
    'src/data/blog/trial.md': markdown('draftDesign: true'),
    'src/data/blog/slip.md': markdown('noidex: true'),
    'src/pages/blog/[slug].astro': postRoute('blog'),
    'src/pages/index.astro': astroPage('', '<a id="go" href="/blog/trial/">A trial</a>'),
    'src/pages/404.astro': astroPage(),
    'src/pages/robots.txt.ts': "export const GET = () => new Response('User-agent: *\\nDisallow: /own/');",
  };
  let server;
  const open = async (path) => (await openTab(server.origin + path)).tab;
  beforeAll(async () => {
    server = await astroProject(toolchain, FILES).serve(['astro', 'dev']);
  });

  test('explains the open page, after a navigation too, whatever another tab asks', async () => {
    const [tab, other] = [await open('/'), await open('/blog/slip/')];
    expect((await answerIn(tab, '/')).answers).toBe('Yes,Yes,Yes');
    expect((await answerIn(other, '/blog/slip/')).text).toMatch(/flag-misspelt · src\/data\/blog\/slip.md:3/);
    const { text } = await answerIn(tab, '/');
    expect([text.includes('flag-misspelt'), text]).toEqual([false, expect.stringContaining('max-snippet:9')]);

    await tab.evaluate('window.isSameDocument = true');
    await tab.dispatchEvent('#go', 'click');
    const trial = await answerIn(tab, '/blog/trial/');
    expect([trial.answers, await tab.evaluate('window.isSameDocument')]).toEqual(['No,No,No', true]);
    expect(await panelOf(tab).isVisible()).toBe(true);
    for (const part of [
      'Hidden by draftDesign in src/data/blog/trial.md, line 3',
      'noindex, nofollow, max-snippet:9',
    ])
      expect(trial.text).toContain(part);
    expect((await server.get('/robots.txt')).text).toMatch(
      /Disallow: \/blog\/trial\/[\s\S]*known only to a build/,
    );
  });

  test('does not call a 404 listed, and says so when its request fails', async () => {
    const tab = await open('/blog/none/');
    expect((await answerIn(tab, '/blog/none/')).answers).toBe('Yes,No,No');
    await tab.route('**/_crawlmark/**', (route) => route.abort());
    for (const _ of ['close', 'open']) await tab.dispatchEvent('button[data-app-id=crawlmark]', 'click');
    await eventually(async () =>
      expect(await panelOf(tab).textContent()).toContain("This page can't be checked."),
    );
    await tab.unrouteAll();
    await panelOf(tab).getByRole('button').click();
    await answerIn(tab, '/blog/none/');
    server.stop();
  });

  test.each([
    ['with no site', '', 'Yes,Yes,No', /There is no sitemap.*site-missing/],
    ['under staging', 'staging: true', 'Yes,No,No', /staging is on: every page/],
  ])('tells the truth %s', async (_name, option, answers, words) => {
    const config = astroConfig({
      integrations: `crawlmark({ ${option} })`,
      rest: `site: undefined, base: '/b', trailingSlash: 'always', ${rest}`,
    });
    server = await astroProject(toolchain, { ...FILES, 'astro.config.mjs': config }).serve(['astro', 'dev']);
    expect(await answerIn(await open('/b/'), '/b/')).toEqual({ answers, text: expect.stringMatching(words) });
    server.stop();
  });
});
