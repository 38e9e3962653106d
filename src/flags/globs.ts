import { decodePath } from '../common/decode-path.js';
import { picomatch } from '../common/lazy.js';

export interface PathPattern {
  /** The key as a decoded path from the base. */
  path: string;
  /** Absent if the key names one page. `folder` is what comes before its first wildcard. */
  glob?: { folder: string; regex: string };
}

const escapeAll = (text: string) => text.replace(/[*?[\]{}()!+@|\\]/g, '\\$&');

const unescapeAll = (pattern: string) => pattern.replace(/\\(.)/g, '$1');

/** A `pages` key. `isName` tells which of its segments are the very names of files or folders, and so no patterns. */
export function compileGlob(
  written: string,
  isName: (segment: string) => boolean = () => false,
): PathPattern {
  const rooted = written
    .trim()
    .replace(/^(\.?\/)?/, '/')
    .replace(/(?<=.\/)$/, '**');
  const path = decodePath(rooted).normalize();
  const patterns = rooted.split('/').map((segment) => {
    const name = decodePath(segment).normalize();
    if (!segment.includes('*') && isName(name)) return escapeAll(name);
    // Parentheses are a pattern only around a choice, or after an operator such as `!`.
    const plain = /[|]|[?*+@!]\(/.test(segment) ? segment : segment.replace(/(?<!\\)[()]/g, '\\$&');
    return plain.replace(/(?:%[\da-f]{2})+/gi, (run) => escapeAll(decodePath(run))).normalize();
  });
  const wild = patterns.findIndex((pattern) => /[*?[{(]/.test(pattern.replace(/\\./g, '')));
  if (wild < 0) return { path: unescapeAll(patterns.join('/')) };
  const regex = picomatch().makeRe(patterns.slice(1).join('/'), { dot: true, flags: 's' }).source;
  return { path, glob: { folder: patterns.slice(0, wild).map(unescapeAll).join('/'), regex } };
}
