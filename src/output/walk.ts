import { readdirSync, realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { lookAhead } from './look-ahead.js';

const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

/** A folder's entries, by name. The name of a folder ends in a slash, and that of a link in NUL. */
export function listFolder(root: string, folder: string): string[] {
  const names: string[] = [];
  for (const entry of readdirSync(`${root}/${folder}`, { withFileTypes: true })) {
    if (entry.isFile()) names.push(entry.name);
    else if (SKIPPED_FOLDERS.has(entry.name)) continue;
    else if (entry.isDirectory()) names.push(`${entry.name}/`);
    else if (entry.isSymbolicLink()) names.push(`${entry.name}\0`);
  }
  return names;
}

/** Every file below a folder, sorted, with forward slashes. Links are followed, but never back up their own trail. */
export function walk(root: string, onLinkedFolder?: () => void): string[] {
  const files: string[] = [];
  // A level at a time, so that two threads can share it.
  const visit = (folders: readonly string[], trail: readonly string[]) => {
    const listed = lookAhead('listFolders', root, folders);
    const below: string[] = [];
    folders.forEach((folder, index) => {
      for (const name of listed(index) ?? listFolder(root, folder)) {
        if (name.endsWith('\0')) follow(folder, folder + name.slice(0, -1), trail);
        else (name.endsWith('/') ? below : files).push(folder + name);
      }
    });
    if (below.length > 0) visit(below, trail);
  };
  const follow = (folder: string, link: string, trail: readonly string[]) => {
    const target = linkTarget(`${root}/${link}`);
    if (!target) return;
    const passed = [...trail, realpathSync(`${root}/${folder}`)];
    const isLoop = passed.some((place) => (place + sep).startsWith(target.replace(/[\\/]?$/, sep)));
    if (statSync(target).isFile()) files.push(link);
    else if (!isLoop && statSync(target).isDirectory()) {
      onLinkedFolder?.();
      visit([`${link}/`], passed);
    }
  };
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) visit([''], []);
  return files.sort();
}

function linkTarget(link: string): string | undefined {
  try {
    return realpathSync(link);
  } catch {
    // A link to nothing, or to itself, serves no file.
    return undefined;
  }
}
