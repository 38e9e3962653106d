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
export async function openTab(url) {
  browser ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
  const tab = await (await browser).newPage();
  const problems = [];
  tab.on('console', (message) => /warning|error/.test(message.type()) && problems.push(message.text()));
  tab.on('pageerror', (error) => problems.push(error.message));
  await tab.goto(url, { waitUntil: 'load' });
  return { tab, problems };
}

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Loads a built page from a static server, waits until `isHydrated` holds in it, and gives its robots tags. */
export async function afterHydration(dir, base, page, isHydrated) {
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
    await tab.waitForFunction(isHydrated);
    await tab.waitForLoadState('networkidle');
    const tags = await tab.$$eval('meta[name=robots]', (metas) => metas.map(({ content }) => content));
    await tab.close();
    return { tags, problems };
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
