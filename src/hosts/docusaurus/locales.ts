// Docusaurus builds one locale after another. Those that share an origin and an output folder are one site to us.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import type { Built } from '../../model/built.js';
import type { LoadContext } from './context.js';

export interface Place {
  /** The site that this locale is a part of, with no pages yet. */
  built: Built;
  /** The locale's folder in it: empty, or with a final slash. */
  folder: string;
  /** Those of the site's locales that this process builds. */
  members: string[];
  /** It is not on the default locale's origin. */
  hasOwnDomain: boolean;
}

/** Docusaurus tells no plugin which locales `--locale` has picked. */
export function pickedLocales(): string[] {
  const options = { locale: { type: 'string', short: 'l', multiple: true } } as const;
  return parseArgs({ options, strict: false }).values.locale?.map(String) ?? [];
}

export function placeOf(
  { siteDir, outDir, siteConfig, i18n }: LoadContext,
  picked: readonly string[],
): Place {
  const { url, baseUrl, trailingSlash, staticDirectories } = siteConfig;
  const { currentLocale, defaultLocale } = i18n;
  const top = currentLocale === defaultLocale ? baseUrl : baseUrl.replace(`/${currentLocale}/`, '/');
  const all = Object.entries(i18n.localeConfigs).map(([name, config]) => ({
    name,
    lang: config.htmlLang,
    url: config.url ?? url,
    base: config.baseUrl ?? (name === defaultLocale || picked.length === 1 ? top : `${top}${name}/`),
    isBuilt: picked.length === 0 || picked.includes(name),
  }));
  const first = all.find(({ name }) => name === defaultLocale);
  const onOrigin = all.filter((locale) => locale.url === url);
  const shared = sharedFolder(onOrigin.map(({ base }) => base));
  const below = baseUrl.slice(shared.length);
  const isNested = `${path.resolve(outDir)}/`.replaceAll(path.sep, '/').endsWith(`/${below}`);
  // A locale that is built without the default one must leave the robots.txt above it alone.
  const isJoined = isNested && first?.url === url && first.isBuilt;
  const [base, folder] = isJoined ? [shared, below] : [baseUrl, ''];
  const dir = path.resolve(outDir, folder.replace(/[^/]+/g, '..'));

  // Locales with one base would overwrite each other, so each is built by itself.
  const members = onOrigin.filter(
    ({ name, base: its, isBuilt }) => name === currentLocale || (isJoined && isBuilt && its !== baseUrl),
  );
  const elsewhere = all
    .filter((locale) => !members.includes(locale))
    .flatMap(({ name, base: its, isBuilt }) => {
      const itsFolder = (its.startsWith(base) && its.slice(base.length)) || `${name}/`;
      // Where no other locale has written that folder, it holds this one's pages.
      return (isBuilt && its !== base) || !existsSync(path.join(dir, itsFolder)) ? itsFolder : [];
    });
  return {
    folder,
    members: members.map(({ name }) => name),
    hasOwnDomain: first?.url !== url,
    built: {
      kind: 'build',
      dir,
      root: siteDir,
      projectDir: siteDir,
      publicDir: staticDirectories[0] && path.resolve(siteDir, staticDirectories[0]),
      urls: { site: url, base, cleanUrls: trailingSlash === false, folderSlash: !!trailingSlash },
      locales: members.map(({ name, lang, base: its }) => ({
        folder: its.slice(base.length, -1),
        lang,
        isDefault: name === defaultLocale,
      })),
      elsewhere,
    },
  };
}

/** The longest path that all these start with. Each has a slash at both ends. */
function sharedFolder([first = '/', ...others]: readonly string[]): string {
  const folders = [...first.matchAll(/\//g)].map(({ index }) => first.slice(0, index + 1));
  return folders.findLast((folder) => others.every((one) => one.startsWith(folder))) ?? '/';
}
