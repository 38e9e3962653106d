import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, expect, vi } from 'vitest';
import { makeFolder, readFiles, writeFiles } from './files.js';

const running = new Set();
/** wrangler must be let to stop its own children. */
const stop = (child) => child.kill(child.spawnargs[1].endsWith('wrangler') ? 'SIGTERM' : 'SIGKILL');
afterAll(() => {
  for (const child of running) stop(child);
});

// Vitest's own variables would turn a host's production build into something else.
const HOST_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([key]) => !/^(VITEST.*|NODE_ENV|MODE|DEV|PROD|SSR|BASE_URL|TEST)$/.test(key),
  ),
);

/** A site on disk, built and served by a host's own command. */
export class Project {
  constructor(toolchain, files) {
    this.toolchain = toolchain;
    this.dir = makeFolder(files, path.join(toolchain.dir, '.cache/sites'));
    // Hosts find the packages that they must bundle through the site's own manifest.
    if (process.env.CRAWLMARK_HOSTS)
      fs.copyFileSync(path.join(toolchain.dir, 'package.json'), path.join(this.dir, 'package.json'));
  }

  /** Each file changes in one step. A watcher may read one that is only emptied so far, and ignore the write that follows. */
  write(files) {
    const staged = makeFolder(files, path.dirname(this.dir));
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(this.dir, name);
      if (content !== undefined && fs.existsSync(file)) fs.renameSync(path.join(staged, name), file);
      else writeFiles(this.dir, { [name]: content });
    }
  }

  read(folder = 'dist', encoding = 'utf8') {
    return readFiles(path.join(this.dir, folder), encoding);
  }

  start([program, ...args], env = {}) {
    const script = program.includes('.')
      ? program
      : path.join(this.toolchain.dir, 'node_modules/.bin', program);
    const quiet = {
      ASTRO_TELEMETRY_DISABLED: '1',
      ASTRO_DISABLE_UPDATE_CHECK: 'true',
      WRANGLER_SEND_METRICS: 'false',
      WRANGLER_HIDE_BANNER: 'true',
      CLOUDFLARE_CF_FETCH_ENABLED: 'false',
    };
    const child = spawn(process.execPath, [script, ...args], {
      cwd: this.dir,
      env: { ...HOST_ENV, ...quiet, ...env },
    });
    running.add(child);
    let log = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
    return { child, log: () => stripVTControlCharacters(log), stop: () => stop(child) };
  }

  async run(command, env = {}) {
    const { child, log } = this.start(command, env);
    const [status] = await once(child, 'close');
    return { status, log: log(), codes: codesIn(log()) };
  }

  /** Runs a build that must succeed, and gives what it made. */
  async build(command, folder = 'dist', env = {}) {
    const result = await this.run(command, env);
    expect(result.status, result.log).toBe(0);
    return { ...result, out: this.read(folder) };
  }

  /** Starts a server on a free port of this machine, and waits until it answers. */
  async serve(command) {
    const port = await freePort();
    const address = command[0] === 'wrangler' ? ['--inspector-port', '0', '--ip'] : ['--host'];
    // Eleventy's server has no option for its address.
    const host = command[0] === 'eleventy' ? [] : [...address, '127.0.0.1'];
    const args = command[0].includes('.') ? [] : ['--port', `${port}`, ...host];
    const server = this.start([...command, ...args], { PORT: `${port}`, HOST: '127.0.0.1' });
    const origin = `http://127.0.0.1:${port}`;
    await eventually(
      () => fetch(`${origin}/favicon.ico`).catch(() => Promise.reject(new Error(server.log()))),
      60_000,
    );
    const get = async (url, redirect = 'follow') => {
      const response = await fetch(origin + url, { headers: { Accept: 'text/html,*/*' }, redirect });
      return { status: response.status, headers: response.headers, text: await response.text() };
    };
    return { ...server, origin, get };
  }
}

export const eventually = (check, timeout = 20_000, interval = 150) =>
  vi.waitFor(check, { timeout, interval });

const codesIn = (log) => [...log.matchAll(/[.:] \[([a-z]+(?:-[a-z\d]+)+)\]$/gm)].map(([, code]) => code);

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  server.close();
  return port;
}
