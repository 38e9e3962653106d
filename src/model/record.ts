// What the last run knew and its output doesn't show: the source and the flags behind each page. It is a cache, so it may
// be missing, damaged or stale. It only ever adds names to a command's answer, and pages to a dev server's preview.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { commit } from '../files/commit.js';
import { type Folder, openFolder } from '../files/folder.js';
import type { Built } from './built.js';
import { headOf, type KnownPage } from './known-page.js';
import { digestOf, digestOfBytes } from './pages/moves.js';
import { flagsOf, type Recorded, type RecordedPage } from './recorded.js';
import type { SiteModel } from './site-model.js';
import { isHtmlFile } from './urls.js';

const FILE = 'record.json';
/** Raise it when `Stored` changes. */
const FORMAT = 2;

interface Stored {
  dir: string;
  fingerprint: string;
  /** Those that have flags, or that a host has made. A flagged one has a digest. */
  pages: (KnownPage & RecordedPage & { digest?: string })[];
}

/** With the project's packages, unless it has none or they would be published. */
function cacheFolder(projectDir: string, outside: string): string {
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

/** A first line that only this format, undamaged, has. */
const sealOf = (json: string) => `${FORMAT} ${digestOf(json)}`;

/** `written` is the folder as the run has left it. */
export function saveRecord(
  model: SiteModel,
  built: Built,
  written: Pick<Folder, 'dir' | 'files' | 'read'>,
): void {
  const told = new Map(built.pages?.map((page) => [page.file, page]));
  const pages = model.pages.flatMap((page): Stored['pages'] => {
    const { file = '', kind, source, left, facts, leadsAway } = page;
    const [flags, made] = [flagsOf(page), told.get(file)];
    if (!file || (flags.length === 0 && !made)) return [];
    const digest = isHtmlFile(file) && flags.length > 0 ? digestOfBytes(written.read(file)) : undefined;
    const computed = made?.sources.filter(({ isComputed }) => isComputed);
    const known = made && {
      kind: kind === 'error' || kind === 'shell' || kind === 'fragment' ? kind : ('page' as const),
      route: made.rendering?.route,
      computed: computed?.length ? computed : undefined,
      head: (facts && headOf({ ...facts, canonical: leadsAway && facts.canonical })) || undefined,
    };
    return [{ file, source, ...(flags.length > 0 && { flags, left, digest }), ...known }];
  });
  const dir = path.resolve(written.dir ?? '');
  const json = JSON.stringify({ dir, fingerprint: fingerprintOf(written), pages } satisfies Stored);
  try {
    const cache = cacheFolder(built.projectDir ?? '', dir);
    mkdirSync(cache, { recursive: true });
    commit(openFolder(cache), [
      { file: FILE, content: Buffer.from(`${sealOf(json)}\n${json}`).toString('latin1') },
    ]);
  } catch {
    // A cache that can't be written, as on a read-only disk, is no reason to fail a build.
  }
}

function readRecords(projectDir: string): Stored[] {
  return [path.join(projectDir, 'node_modules/.cache/crawlmark'), userCache(projectDir)].flatMap((cache) => {
    try {
      const [seal, json = ''] = readFileSync(path.join(cache, FILE), 'utf8').split('\n');
      return seal === sealOf(json) ? JSON.parse(json) : [];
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

/** Knows a file only if the record is of this very folder, and a flagged one only if it hasn't changed. */
export function recordOf(projectDir: string, folder: Folder): Recorded {
  const records = readRecords(projectDir);
  const actual = records.length > 0 && fingerprintOf(folder);
  const pages = new Map(
    records.find(({ fingerprint }) => fingerprint === actual)?.pages.map((page) => [page.file, page]),
  );
  return (file = '') => {
    const page = pages.get(file);
    return !page?.digest || page.digest === digestOfBytes(folder.read(file)) ? page : undefined;
  };
}

/** The pages that a host made in the last build, whatever has become of its folder. */
export const lastBuiltPages = (projectDir: string): KnownPage[] =>
  readRecords(projectDir)[0]?.pages.filter(({ kind }) => kind) ?? [];
