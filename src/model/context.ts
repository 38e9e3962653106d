import { type Folder, openFolder } from '../files/folder.js';
import { fromRoot } from '../files/paths.js';
import type { Config } from '../flags/config.js';
import { compileGlob } from '../flags/globs.js';
import type { PagesRule } from '../flags/policy.js';
import type { Built } from './built.js';
import type { Locale } from './locales.js';
import { PagesOption } from './pages-option.js';
import { type UrlStyle, Urls } from './urls.js';

/** What every step of building a model reads: the options, what the host handed over, and its folders. */
export interface Context extends Config {
  built: Built;
  folder: Folder;
  publicFolder: Folder;
  urlStyle: UrlStyle;
  urls: Urls;
  locales: readonly Locale[];
  pagesOption: PagesOption;
  /** The name, for messages and dates, of a file that the host may have copied. */
  sourceOf(file: string): string;
  /** Of a published folder: whether the server beside it renders the page with this key. */
  isServed?(key: string): boolean;
  onProgress?(done: number, total: number): void;
}

/** Brackets are common in file names, so a segment such as `[id]` is a pattern only if nothing has that name. */
function withLiteralNames(rules: readonly PagesRule[], { files }: Folder): PagesRule[] {
  const hasBrackets = (text: string) => /[?[{(]/.test(text);
  if (!rules.some(({ glob, written }) => glob && hasBrackets(written))) return [...rules];
  const spellings = (file: string) =>
    [file, file.replace(/\.html$/, '')].flatMap((name) => name.normalize().split('/'));
  const names = new Set(files.filter(hasBrackets).flatMap(spellings));
  return rules.map(({ written, source }) => ({
    written,
    source,
    ...compileGlob(written, (name) => names.has(name)),
  }));
}

/** Whether a path or a glob, from the base, lies in a folder that another build makes. */
export const isElsewhere = ({ elsewhere = [] }: Built, key: string): boolean =>
  elsewhere.some((folder) => `${key}/`.startsWith(`/${folder}`));

export function contextOf(
  config: Config,
  built: Built,
  folder = openFolder(built.dir, built.unwritten, built.elsewhere),
): Context {
  const { site = built.urls.site, cleanUrls = built.urls.cleanUrls } = config.options;
  const urlStyle = { ...built.urls, site, cleanUrls };
  const publicFolder = openFolder(built.publicDir);
  const policy = { ...config.policy, rules: withLiteralNames(config.policy.rules, folder) };
  return {
    ...config,
    policy,
    built,
    folder,
    publicFolder,
    urlStyle,
    urls: new Urls(urlStyle),
    locales: built.locales ?? [],
    pagesOption: new PagesOption(policy.rules, folder.has),
    sourceOf: (file) => (publicFolder.has(file) ? fromRoot(built.root, `${built.publicDir}/${file}`) : file),
  };
}
