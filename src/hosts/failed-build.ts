// A build that fails halfway leaves a folder behind, and no hook of ours runs again.
import { foldPath } from '../common/paths.js';
import { commit } from '../files/commit.js';
import { openFolder } from '../files/folder.js';
import { findBlock, removeBlock } from '../flags/block.js';
import { inBytes, openPage } from '../formats/html/encoding.js';
import { isHtmlFile } from '../model/urls.js';
import { atExit } from './at-exit.js';
import { takeMarkers } from './markers.js';

interface Output {
  dir: string;
  publicDir?: string;
  /** Whether any page may hold a marker. */
  hasMarkers?: boolean;
}

/** Takes out what is not for visitors: our markers, and the frontmatter of the pages that were copied. */
export function cleanUp({ dir, publicDir, hasMarkers }: Output): void {
  const folder = openFolder(dir);
  const pages = folder.files.filter((file) => isHtmlFile(file) && !folder.realNames.has(file));
  if (hasMarkers) takeMarkers(folder, pages);
  const edits = pages.filter(openFolder(publicDir).has).flatMap((file) => {
    const { html, utf16 } = openPage(folder.read(file) ?? '');
    const block = findBlock(html);
    return block?.closed ? { file, splices: inBytes(removeBlock(block), utf16) } : [];
  });
  commit(folder, edits);
}

/** Fails a process that would end well although no hook of ours has run. Gives the way to call that off. */
export const failAtExit = ({ message }: Error): (() => void) =>
  atExit((exitCode) => {
    if (exitCode !== 0) return;
    console.error(message);
    process.exitCode = 1;
  });

const pending = new Map<string, () => void>();

/** Cleans the folder up when the process ends, unless `finished` is called for it first. */
export function cleanUpIfUnfinished(output: Output): void {
  finished(output.dir);
  pending.set(
    keyOf(output.dir),
    atExit(() => cleanUp(output)),
  );
}

export function finished(dir: string): void {
  pending.get(keyOf(dir))?.();
  pending.delete(keyOf(dir));
}

const keyOf = (dir: string) => foldPath(dir).replace(/\/$/, '');
