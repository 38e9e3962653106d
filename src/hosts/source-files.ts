import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { readFrontmatter } from '../flags/frontmatter.js';
import type { FlagReader } from '../flags/read.js';
import type { Entry, Source } from '../flags/source.js';
import { isHtmlFile } from '../pages/urls.js';

type Data = Record<string, unknown>;

export const isMarkdown = (file: string): boolean =>
  /\.(mdx?|markdown|mdoc|mdown|mkdn?|mdwn|svx)$/i.test(file);

/** A file's name in messages and among entries. */
export function fromRoot(root: string, file: string): string {
  // Nearly every name is plainly below the root, and `relative` is slow.
  if (file.startsWith(root) && /^(\/[\w-][\w.-]*)+$/.test(file.slice(root.length)))
    return file.slice(root.length + 1);
  return path.relative(root, path.resolve(root, file)).replaceAll(path.sep, '/');
}

/** Undefined if there is no such file: hosts invent names for pages that they make up. */
export function readSourceText(root: string, file: string): string | undefined {
  try {
    return readFileSync(path.resolve(root, file), 'utf8');
  } catch (error) {
    if (/^(ENOENT|EISDIR|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

export interface SourceFile {
  source: Source;
  data: Data;
}

/** Reads a file's flags. `mix` lets a host add what it has computed to the frontmatter. */
export function readSourceFile(
  root: string,
  file: string,
  reader: FlagReader,
  diagnostics: Diagnostic[],
  mix: (frontmatter: Data) => Data = (frontmatter) => frontmatter,
): SourceFile {
  const content = readSourceText(root, file) ?? '';
  // JSON is YAML too, and a data file is all frontmatter.
  const text = /\.(json|ya?ml)$/.test(file) ? `---\n${content.replace(/^\uFEFF?(---)?/, '')}\n---` : content;
  const frontmatter = readFrontmatter({ file, text, isHtml: isHtmlFile(file) }, reader, diagnostics);
  const data = mix(frontmatter?.data ?? {});
  return { source: reader.read(data, file, diagnostics, frontmatter?.lineOf), data };
}

/** Reads a file that is no page itself. Its names are its slug, and its file's or its folder's name. */
export function readEntryFile(root: string, file: string, reader: FlagReader): Entry {
  const problems: Diagnostic[] = [];
  const { source, data } = readSourceFile(root, file, reader, problems);
  const name = /([^/]*?)(?:\/index)?\.\w+$/.exec(file)?.[1] ?? '';
  const names = [name, name.replaceAll(' ', '-'), data.slug].filter((one) => typeof one === 'string');
  return { ...source, names, problems };
}
