// What a run keeps for later ones, outside the output. It is no stored format: it may be missing, damaged or of another version.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeOneFile } from './commit.js';

export interface CacheFile {
  name: string;
  /** Raise it when what the file holds changes. */
  format: number;
}

export const nameForFolder = (dir: string): string => hash('sha1', path.resolve(dir));

const inPackages = (projectDir: string) => path.resolve(projectDir, 'node_modules/.cache/crawlmark');
const inUserCache = (projectDir: string) =>
  path.join(
    process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'),
    'crawlmark',
    nameForFolder(projectDir),
  );

/** A first line that only this format, undamaged, has. */
const sealOf = (format: number, json: string | Buffer) => `${format} ${hash('sha1', json)}`;

/** It goes with the project's packages, unless it has none or they lie in the folder that is `published`. */
export function writeCache(
  { name, format }: CacheFile,
  projectDir: string,
  published: string,
  value: unknown,
): void {
  const packages = path.resolve(projectDir, 'node_modules');
  const isPublished = `${packages}${path.sep}`.startsWith(path.resolve(published) + path.sep);
  const dir = existsSync(packages) && !isPublished ? inPackages(projectDir) : inUserCache(projectDir);
  const json = Buffer.from(JSON.stringify(value));
  try {
    mkdirSync(dir, { recursive: true });
    writeOneFile(path.join(dir, name), `${sealOf(format, json)}\n`, json);
  } catch {
    // A cache that can't be written, as on a read-only disk, is no reason to fail a build.
  }
}

/** What stands in each of the two places. */
export function readCaches<Value>({ name, format }: CacheFile, projectDir: string): Value[] {
  return [inPackages(projectDir), inUserCache(projectDir)].flatMap((dir) => {
    try {
      const [seal, json = ''] = readFileSync(path.join(dir, name), 'utf8').split('\n');
      return seal === sealOf(format, json) ? [JSON.parse(json)] : [];
    } catch {
      return [];
    }
  });
}
