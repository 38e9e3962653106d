import path from 'node:path';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { readIfThere } from '../files/access.js';
import { readFrontmatter } from '../flags/frontmatter.js';
import type { FlagReader } from '../flags/read.js';
import { type ContentEntry, type FlagSource, joinSources } from '../flags/source.js';
import { isHtmlFile } from '../model/urls.js';
import { readScriptFlags } from './scripts/flags.js';
import { mdxScript } from './scripts/syntax.js';

type Data = Record<string, unknown>;

export const MARKDOWN_FILE = /\.(mdx?|markdown|mdoc|mdown|mkdn?|mdwn|svx)$/i;

export const isMarkdown = (file: string): boolean => MARKDOWN_FILE.test(file);

/** Undefined if there is no such file: hosts invent names for pages that they make up. */
export const readSourceText = (root: string, file: string): string | undefined =>
  readIfThere(path.resolve(root, file), 'utf8');

export interface SourceFile {
  source: FlagSource;
  data: Data;
}

/** Reads a file's flags. `mix` lets a host add what it has computed to the frontmatter. */
export const readSourceFile = (
  root: string,
  file: string,
  reader: FlagReader,
  diagnostics: Diagnostic[],
  mix?: (frontmatter: Data) => Data,
): SourceFile => sourceIn(file, readSourceText(root, file) ?? '', reader, diagnostics, mix);

export function sourceIn(
  file: string,
  content: string,
  reader: FlagReader,
  diagnostics: Diagnostic[],
  mix: (frontmatter: Data) => Data = (frontmatter) => frontmatter,
): SourceFile {
  // JSON is YAML too, and a data file is all frontmatter.
  const text = /\.(json|ya?ml)$/.test(file) ? `---\n${content.replace(/^\uFEFF?(---)?/, '')}\n---` : content;
  const frontmatter = readFrontmatter({ file, text, isHtml: isHtmlFile(file) }, reader, diagnostics);
  const data = mix(frontmatter?.data ?? {});
  const source = reader.read(data, file, diagnostics, frontmatter?.lineOf);
  if (!file.endsWith('.mdx') || !/^export\s/m.test(text)) return { source, data };

  const exported = readScriptFlags(
    { file, text, script: mdxScript(text), isPage: false },
    reader,
    diagnostics,
  );
  const { name, line } = exported.computedFlag ?? {};
  if (name) diagnostics.push(diagnose('flag-misplaced', { file, line }, name));
  return { source: joinSources(source, exported.source), data };
}

/** Reads a file that is no page itself. */
export function readEntryFile(root: string, file: string, reader: FlagReader): ContentEntry {
  const problems: Diagnostic[] = [];
  return asEntry(readSourceFile(root, file, reader, problems), problems);
}

/** Its names are its slug, and its file's or its folder's name. */
export function asEntry({ source, data }: SourceFile, problems: Diagnostic[]): ContentEntry {
  const { file } = source;
  const name = /([^/]*?)(?:\/index)?\.\w+$/.exec(file)?.[1] ?? '';
  const names = [name, name.replaceAll(' ', '-'), data.slug].filter((one) => typeof one === 'string');
  return { ...source, names, problems };
}
