// The whole output folder as a `Built`, however many builds have filled it.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { diagnose } from '../../diagnostics/diagnostic.js';
import { readIfThere } from '../../files/access.js';
import { openFolder } from '../../files/folder.js';
import type { Config } from '../../flags/config.js';
import { OUR_MARK } from '../../formats/sitemap/render.js';
import type { Built } from '../../model/built.js';
import { digestOf, digestOfBytes } from '../../model/pages/moves.js';
import { isHtmlFile, isIndexFile, pageKey } from '../../model/urls.js';
import { type Build, isSteering, type WrittenPage } from './build.js';
import { toldOnce } from './cascade.js';
import { type Made, readLedger, saveLedger } from './ledger.js';

export interface Site {
  built: Built;
  /** False if the folder may hold pages whose flags we don't know. */
  isKnown: boolean;
  /** Keeps what the next build must know. */
  remember(): void;
}

export function siteOf(config: Config, build: Build, written: readonly WrittenPage[], base?: string): Site {
  const dir = path.resolve(build.directories.output);
  const read = (file: string) => readIfThere(path.join(dir, file), 'latin1');
  const policy = digestOf(JSON.stringify(config.policy));
  const ledger = readLedger(dir);
  const made = build.made(written);
  const isKnown =
    ledger?.policy === policy ||
    !build.isPartial(written) ||
    openFolder(dir).files.every((file) => !isHtmlFile(file) || made.has(file));

  for (const [file, earlier] of Object.entries(ledger?.files ?? {})) {
    if (made.has(file) || !existsSync(path.join(dir, file))) continue;
    const now = build.carry(earlier);
    // Something else may have come to write a robots.txt or a sitemap that Eleventy once wrote.
    const isTaken = now.isStale && isSteering(file) && now.digest !== digestOfBytes(read(file));
    if (!isTaken && (isKnown || now.isStale)) made.set(file, now);
  }
  const files = [...made].sort(([a], [b]) => (a < b ? -1 : 1));
  const steering = files.filter(([file]) => isSteering(file));
  // What the site no longer says must not be kept as its own.
  const emptied = steering.filter(([file, { isStale }]) => isStale && !read(file)?.includes(OUR_MARK));
  const withPages = new Set(files.map(([, { input }]) => input));
  const unbuilt = build.unbuilt().filter(({ file }) => !withPages.has(file));
  return {
    isKnown,
    built: {
      kind: 'build',
      dir,
      root: process.cwd(),
      projectDir: process.cwd(),
      urls: { base, ...spellingOf(files) },
      unwritten: Object.fromEntries(emptied.map(([file]) => [file, ''])),
      entries: Object.fromEntries(unbuilt.map((entry) => [entry.file, entry])),
      ...pagesOf(files),
    },
    remember() {
      for (const [file, one] of steering) one.digest = digestOfBytes(read(file));
      saveLedger(dir, { policy: isKnown ? policy : '', files: Object.fromEntries(files) });
    },
  };
}

type Files = readonly [file: string, Made][];

function pagesOf(files: Files): Pick<Built, 'pages' | 'taken' | 'diagnostics'> {
  const hasBlock = ({ url, source, isStale }: Made) => url === undefined && !!source && !isStale;
  const stale = files.flatMap(([file, { isStale }]) => (isStale && isHtmlFile(file) ? file : []));
  const problems = toldOnce(files.flatMap(([, { isStale, problems = [] }]) => (isStale ? [] : problems)));
  return {
    pages: files.flatMap(([file, made]) => {
      const { input, source = { file: input, flags: {} }, isStale } = made;
      return hasBlock(made) || !(isHtmlFile(file) || made.source) ? [] : { file, sources: [source], isStale };
    }),
    taken: files.flatMap(([file, made]) =>
      made.source && hasBlock(made) ? { file, source: made.source, namesakes: [] } : [],
    ),
    diagnostics: stale.length > 0 ? [...problems, diagnose('page-stale', {}, stale)] : problems,
  };
}

/** Eleventy has no such settings, but `addUrlTransform` shows in the pages' URLs. */
function spellingOf(files: Files): Built['urls'] {
  const bare = files.flatMap(([file, { url, isStale }]) =>
    !isStale && file.endsWith('.html') && url !== '/' && url === pageKey(file) ? file : [],
  );
  return { cleanUrls: !bare.every(isIndexFile), folderSlash: !bare.some(isIndexFile) };
}
