import fs from 'node:fs';
import path from 'node:path';
import { asFiles, driversOf, renamed } from '../driver.js';
import { kitConfig, kitShell } from '../sveltekit.js';

const sourceOf = (name) => `src/routes/${name === 'index' ? '' : `${name}/`}+page.md`;

const withAdapter = (adapter, rest) =>
  driversOf('sveltekit', { ...asFiles(), sourceOf, isHydrated: 'window.hydrated', ...rest }).map(
    (driver) => ({
      ...driver,
      name: `${driver.name}, ${adapter}`,
      files: ({ pages, head, copied, options }) => ({
        ...renamed(pages, sourceOf),
        ...renamed(copied, (name) => `static/${name}`),
        ...kitConfig(driver.toolchain, options, { adapter }),
        ...kitShell(head),
      }),
    }),
  );

const build = (project) => project.run(['vite', 'build']);

/** The server answers from two folders, and the suite reads one. */
async function buildAndJoin(project) {
  const result = await build(project);
  const served = path.join(project.dir, 'served');
  fs.rmSync(served, { recursive: true, force: true });
  for (const part of result.status === 0 ? ['client', 'prerendered'] : [])
    fs.cpSync(path.join(project.dir, 'build', part), served, { recursive: true });
  return result;
}

export default [
  ...withAdapter('static', { folder: 'build', run: build, dev: ['vite', 'dev'] }),
  // The adapters' own tests run on every version.
  ...withAdapter('node', { folder: 'served', run: buildAndJoin }).filter(
    ({ toolchain }) => toolchain.major > 2,
  ),
];
