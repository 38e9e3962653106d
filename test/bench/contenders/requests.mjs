// Asks a built server for pages, one after another. One in twenty is flagged.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { timed } from './stopwatch.mjs';

const [name, openEntries] = process.argv.slice(2);
const probe = http.createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address();
probe.close();
const server = spawn(process.execPath, [`${name}/server/entry.mjs`], {
  env: { HOST: '127.0.0.1', PORT: `${port}` },
});
const isUp = () => fetch(`http://127.0.0.1:${port}/favicon.ico`).then(Boolean, () => false);
while (server.exitCode === null && !(await isUp())) await setTimeout(50);

async function ask(amount) {
  for (let n = 0; n < amount; n++) {
    const isFlagged = n % 20 === 7;
    const post = isFlagged ? Number(openEntries) + (n % 3) : n % openEntries;
    const [response] = await once(http.get(`http://127.0.0.1:${port}/blog/post-${post}/`), 'response');
    const seen = [response.statusCode, (await text(response)).includes('content="noindex')];
    assert.deepEqual(seen, [200, isFlagged && name === 'crawlmark']);
  }
}
try {
  await ask(500);
  await timed(() => ask(2000));
} finally {
  server.kill();
}
