import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { REPOSITORY } from './files.js';

export const CLI = path.join(REPOSITORY, 'dist/cli.js');

export function crawlmark(args, { cwd = undefined, env = {} } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    env: { ...process.env, GITHUB_ACTIONS: '', ...env },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return { status, stdout, stderr };
}
