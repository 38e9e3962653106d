// What the last run knew and its output doesn't show: the source and the flags behind each page. It is a cache, so it may
// be missing, damaged or stale. It only ever adds names to a command's answer, and pages to a dev server's preview.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { type CacheFile, readCaches, writeCache } from '../files/cache.js';
import { type Folder, openFolder } from '../files/folder.js';
import type { Built } from './built.js';
import { headOf, type KnownPage } from './known-page.js';
import { digestOf, digestOfBytes } from './pages/moves.js';
import { flagsOf, type Recorded, type RecordedPage } from './recorded.js';
import type { SiteModel } from './site-model.js';
import { isHtmlFile } from './urls.js';

const RECORD: CacheFile = { name: 'record.json', format: 2 };

interface Stored {
  dir: string;
  fingerprint: string;
  /** Those that have flags, or that a host has made. A flagged one has a digest. */
  pages: (KnownPage & RecordedPage & { digest?: string })[];
}

/** Tools that run later add files, such as a search index, so only pages' names and the site files count. */
function fingerprintOf({ files, read }: Pick<Folder, 'files' | 'read'>): string {
  const siteFiles = files.filter((file) => /^(robots\.txt|sitemap[^/]*)$/.test(file));
  return digestOf(
    [...files.filter(isHtmlFile), ...siteFiles.map((file) => digestOfBytes(read(file)))].join('\n'),
  );
}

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
  writeCache(RECORD, built.projectDir ?? '', dir, {
    dir,
    fingerprint: fingerprintOf(written),
    pages,
  } satisfies Stored);
}

const readRecords = (projectDir: string) => readCaches<Stored>(RECORD, projectDir);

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
