import { existsSync } from 'node:fs';
import path from 'node:path';
import { childProcess } from '../../common/lazy.js';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { fromRoot } from '../../files/paths.js';
import { readDate } from '../../flags/dates.js';

/** The date of each file's last commit, from one git process for each repository. `files` are relative to `root`. */
export function readCommitDates(
  root: string,
  files: readonly string[],
  diagnostics: Diagnostic[],
): Map<string, string> {
  // Content may lie beside the project, and git names only what is below its working folder.
  const above = files.reduce((most, file) => Math.max(most, /^(\.\.\/)*/.exec(file)?.[0].length ?? 0), 0);
  const top = path.resolve(root, '../'.repeat(above / 3));
  // A submodule has a history of its own.
  const repositories = new Map([[top, top]]);
  const repositoryOf = (dir: string): string =>
    repositories.getOrInsertComputed(dir, () =>
      !dir.startsWith(top) ? top : existsSync(path.join(dir, '.git')) ? dir : repositoryOf(path.dirname(dir)),
    );

  const dates = new Map<string, string>();
  for (const [cwd, inside] of Map.groupBy(files, (file) =>
    repositoryOf(path.dirname(path.resolve(root, file))),
  )) {
    const newest = readLog(cwd);
    if (typeof newest === 'string') diagnostics.push(diagnose('git-dates-unavailable', {}, newest));
    for (const file of inside) {
      const date =
        typeof newest !== 'string' && readDate(newest.get(fromRoot(cwd, path.resolve(root, file))));
      if (date) dates.set(file, date);
    }
  }
  return dates;
}

const LOG = [
  'log',
  '-z',
  '--name-only',
  '--relative',
  '--no-renames',
  '--no-show-signature',
  '--format=%x01%cI %D',
];

/** The newest date of each file below the folder, or why there are none. */
function readLog(cwd: string): Map<string, string> | string {
  const log = childProcess().spawnSync('git', [...LOG, '--', '.'], {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (log.status !== 0)
    return log.error ? 'git could not be started' : log.stderr.trim().split('\n', 1).join();
  const newest = new Map<string, string>();
  for (const commit of log.stdout.split('\x01').slice(1)) {
    const [header = '', ...names] = commit.split(/\0\n?/);
    const [date = '', ...decorations] = header.split(/,? /);
    // In a shallow clone, the oldest commit seems to have made every file.
    if (decorations.includes('grafted')) return 'this is a shallow clone';
    for (const name of names) newest.getOrInsert(name, date);
  }
  return newest;
}
