import { readdirSync, realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';

const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

/** Every file below a folder, sorted, with forward slashes. Links are followed, but never back up their own trail. */
export function walk(root: string, onLinkedFolder?: (folder: string) => void): string[] {
  const files: string[] = [];
  const visit = (folder: string, trail: readonly string[]) => {
    for (const entry of readdirSync(`${root}/${folder}`, { withFileTypes: true })) {
      const name = folder + entry.name;
      if (entry.isFile()) {
        files.push(name);
      } else if (entry.isDirectory()) {
        if (!SKIPPED_FOLDERS.has(entry.name)) visit(`${name}/`, trail);
      } else if (entry.isSymbolicLink() && !SKIPPED_FOLDERS.has(entry.name)) {
        const target = linkTarget(`${root}/${name}`);
        const passed = [...trail, realpathSync(`${root}/${folder}`)];
        const isLoop =
          target && passed.some((place) => (place + sep).startsWith(target.replace(/[\\/]?$/, sep)));
        if (target && statSync(target).isFile()) files.push(name);
        else if (target && !isLoop && statSync(target).isDirectory()) {
          onLinkedFolder?.(name);
          visit(`${name}/`, passed);
        }
      }
    }
  };
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) visit('', []);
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
