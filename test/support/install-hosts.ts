import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { HOSTS_FOLDER, INSTALLS, wanted } from './toolchains.js';

const npm = (args, cwd) =>
  execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

/** Installs each host with the packed package. A host that is already there gets only the new package. */
export default function setup() {
  if (Number.parseInt(process.versions.node, 10) < 22)
    throw new Error('Astro 6 and 7 need Node 22 or later.');
  fs.mkdirSync(HOSTS_FOLDER, { recursive: true });
  const packed = npm(['pack', '--pack-destination', HOSTS_FOLDER, '--silent'], process.cwd())
    .trim()
    .split('\n')
    .at(-1);
  const tarball = path.join(HOSTS_FOLDER, packed);

  for (const [name, dependencies] of Object.entries(INSTALLS).filter(([name]) => wanted(name))) {
    const dir = path.join(HOSTS_FOLDER, name);
    const installed = path.join(dir, 'node_modules/crawlmark');
    const stamp = path.join(dir, 'installed.json');
    if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === JSON.stringify(dependencies)) {
      fs.rmSync(installed, { recursive: true, force: true });
      fs.mkdirSync(installed);
      execFileSync('tar', ['-xzf', tarball, '-C', installed, '--strip-components=1']);
      continue;
    }
    fs.rmSync(dir, { recursive: true, force: true });
    fs.mkdirSync(dir);
    const manifest = {
      private: true,
      type: 'module',
      dependencies: { ...dependencies, crawlmark: `file:${tarball}` },
    };
    fs.writeFileSync(path.join(dir, 'package.json'), JSON.stringify(manifest));
    npm(['install', '--no-audit', '--no-fund', '--legacy-peer-deps'], dir);
    fs.writeFileSync(stamp, JSON.stringify(dependencies));
  }
}
