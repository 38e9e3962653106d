// What the last run knew and its output doesn't show: the flags behind each page. It is a cache, so it may be missing,
// damaged or stale. It only ever adds names to an answer.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as v from 'valibot';
import { commit } from '../files/commit.js';
import { type Folder, openFolder } from '../files/folder.js';
import { LIST_NAMES } from '../flags/table.js';
import { digestOf, digestOfBytes } from './pages/moves.js';
import type { SiteModel } from './site-model.js';
import { isHtmlFile } from './urls.js';

const FILE = 'record.json';

const flag = v.object({ flag: v.string(), file: v.string(), line: v.optional(v.number()) });
const recorded = v.object({ flags: v.array(flag), left: v.optional(v.array(v.picklist(LIST_NAMES))) });
const schema = v.object({
  dir: v.string(),
  fingerprint: v.string(),
  /** The flagged ones, by file. */
  pages: v.record(v.string(), v.object({ digest: v.string(), ...recorded.entries })),
});

export type RecordedFlag = v.InferOutput<typeof flag>;
/** Gives what the record knows of a file. */
export type Recorded = (file: string | undefined) => v.InferOutput<typeof recorded> | undefined;

/** With the project's packages, unless it has none or they would be published. */
export function cacheFolder(projectDir: string, outside: string): string {
  const packages = path.resolve(projectDir, 'node_modules');
  if (existsSync(packages) && !`${packages}${path.sep}`.startsWith(path.resolve(outside) + path.sep))
    return path.join(packages, '.cache/crawlmark');
  return userCache(projectDir);
}

const userCache = (projectDir: string) =>
  path.join(
    process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'),
    'crawlmark',
    digestOf(path.resolve(projectDir)).replace(/\W/g, ''),
  );

/** Tools that run later add files, such as a search index, so only pages' names and the site files count. */
function fingerprintOf({ files, read }: Pick<Folder, 'files' | 'read'>): string {
  const siteFiles = files.filter((file) => /^(robots\.txt|sitemap[^/]*)$/.test(file));
  return digestOf(
    [...files.filter(isHtmlFile), ...siteFiles.map((file) => digestOfBytes(read(file)))].join('\n'),
  );
}

/** `written` is the folder as the run has left it. */
export function saveRecord(
  { pages }: SiteModel,
  written: Pick<Folder, 'dir' | 'files' | 'read'>,
  projectDir: string,
): void {
  const flagged = pages.flatMap(({ file, left, intent: { origins } }) => {
    const flags = origins.map(({ flag, file, line }) => ({ flag, file, line }));
    return file && flags.length > 0
      ? [[file, { digest: isHtmlFile(file) ? digestOfBytes(written.read(file)) : '', flags, left }]]
      : [];
  });
  const dir = path.resolve(written.dir ?? '');
  const record = { dir, fingerprint: fingerprintOf(written), pages: Object.fromEntries(flagged) };
  try {
    const cache = cacheFolder(projectDir, dir);
    mkdirSync(cache, { recursive: true });
    commit(openFolder(cache), [
      { file: FILE, content: Buffer.from(JSON.stringify(record)).toString('latin1') },
    ]);
  } catch {
    // A cache that can't be written, as on a read-only disk, is no reason to fail a build.
  }
}

function readRecords(projectDir: string): v.InferOutput<typeof schema>[] {
  return [path.join(projectDir, 'node_modules/.cache/crawlmark'), userCache(projectDir)].flatMap((cache) => {
    try {
      return v.parse(schema, JSON.parse(readFileSync(path.join(cache, FILE), 'utf8')));
    } catch {
      return [];
    }
  });
}

/** The folder of the last run, if it still is as that run left it. */
export function recordedFolder(projectDir: string): string | undefined {
  const found = readRecords(projectDir).find(
    ({ dir, fingerprint }) => existsSync(`${dir}/.`) && fingerprintOf(openFolder(dir)) === fingerprint,
  );
  return found && (path.relative('.', found.dir) || '.');
}

/** Knows a file only if the record is of this very folder, and that file hasn't changed. */
export function recordOf(projectDir: string, folder: Folder): Recorded {
  const records = readRecords(projectDir);
  const actual = records.length > 0 && fingerprintOf(folder);
  const { pages = {} } = records.find(({ fingerprint }) => fingerprint === actual) ?? {};
  return (file = '') => {
    const page = Object.hasOwn(pages, file) ? pages[file] : undefined;
    return page && (!isHtmlFile(file) || page.digest === digestOfBytes(folder.read(file))) ? page : undefined;
  };
}

export const describeFlag = ({ flag, file, line }: RecordedFlag): string =>
  `${flag} in ${file}${line ? `, line ${line}` : ''}`;
