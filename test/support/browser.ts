import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll } from 'vitest';

let browser;
afterAll(async () => (await browser)?.close());

/** A tab in the Chromium on PATH, with everything that it logs as a warning or an error. */
export async function openTab(url, settings = {}) {
  browser ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
  const tab = await (await browser).newPage(settings);
  const problems = [];
  tab.on('console', (message) => /warning|error/.test(message.type()) && problems.push(message.text()));
  tab.on('pageerror', (error) => problems.push(error.message));
  await tab.goto(url, { waitUntil: 'load' });
  return { tab, problems };
}

/** A report's rows, each as its path and its status. */
export const reportRows = (tab) =>
  tab.$$eval('#rows .row', (rows) =>
    rows.map(({ cells }) => `${cells[0].textContent} ${cells[1].textContent}`),
  );

export async function reportAt(url) {
  const { tab, problems } = await openTab(url);
  const seen = { rows: await reportRows(tab), warnings: await tab.textContent('#warnings'), problems };
  await tab.close();
  return seen;
}

export const overflowOf = (tab) => tab.evaluate('document.documentElement.scrollWidth - innerWidth');

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Loads a built page from a static server, and gives what `use` makes of its tab. */
export async function inBrowser(dir, base, page, use) {
  const server = http.createServer((request, response) => {
    const name = path.join(
      dir,
      decodeURI(new URL(request.url, 'http://localhost').pathname).slice(base.length),
    );
    const file = [name, `${name}.html`, `${name}/index.html`].find((one) =>
      fs.statSync(one, { throwIfNoEntry: false })?.isFile(),
    );
    response.writeHead(file ? 200 : 204, {
      'Content-Type': TYPES[path.extname(file ?? '')] ?? 'application/octet-stream',
    });
    response.end(file && fs.readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const { tab, problems } = await openTab(`http://127.0.0.1:${server.address().port}${base}${page}`);
    const result = await use(tab, problems);
    await tab.close();
    return result;
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

/** A page's robots tags, once `isHydrated` holds in it. */
export const afterHydration = (dir, base, page, isHydrated) =>
  inBrowser(dir, base, page, async (tab, problems) => {
    await tab.waitForFunction(isHydrated);
    await tab.waitForLoadState('networkidle');
    const tags = await tab.$$eval('meta[name=robots]', (metas) => metas.map(({ content }) => content));
    return { tags, problems };
  });

/** The addresses that the folder's Pagefind index gives for a word. */
export const pagefindResults = (dir, word) =>
  inBrowser(dir, '/', '', (tab) =>
    tab.evaluate(`import('/pagefind/pagefind.js')
      .then(({ search }) => search(${JSON.stringify(word)}))
      .then(({ results }) => Promise.all(results.map(async ({ data }) => (await data()).url)))
      .then((urls) => urls.sort())`),
  );
