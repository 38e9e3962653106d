// What each of the site's own sitemaps is to the site.

import { isLanguageCode } from '../../common/language.js';
import type { Context } from '../context.js';
import type { OwnSitemap, PageRecord } from '../site-model.js';
import { isMainName } from './names.js';
import { sitemapFileAt } from './own.js';

export interface Roles {
  /** Those that stand for the whole site, so that ours is not needed. */
  mains: OwnSitemap[];
  /** The files that crawlers find only if robots.txt names them. */
  unindexed: string[];
}

export function rolesOf(
  own: readonly OwnSitemap[],
  { links, filename, pages }: { links: readonly string[]; filename: string; pages: readonly PageRecord[] },
  context: Context,
): Roles {
  const filesAt = (some: readonly string[]) => new Set(some.map((link) => sitemapFileAt(link, context)));
  const named = filesAt(links);
  const indexed = filesAt(own.flatMap(({ isIndex, items }) => (isIndex ? items.map(({ loc }) => loc) : [])));
  const languageOf = ({ file }: OwnSitemap) => {
    const code = /^(?:([\w-]+)\/sitemap|sitemap[-_.]([\w-]+))\.xml(\.gz)?$/.exec(file);
    return isLanguageCode((code?.[1] ?? code?.[2] ?? '').replace('_', '-'));
  };
  const ofLanguages = own.filter(languageOf);
  // `it/` and `hr/` may be two departments of a larger site.
  const inLanguages = ofLanguages.reduce((sum, { items }) => sum + items.length, 0);
  const isByLanguage =
    ofLanguages.length > 1 && inLanguages > pages.filter(({ verdict }) => verdict.list.yes).length / 2;
  const listsHome = ({ items }: OwnSitemap) => items.some(({ path }) => path && context.urls.isHome(path));
  const mains = own.filter((sitemap) => {
    const { file, isIndex } = sitemap;
    return (
      isMainName(file, filename) ||
      context.built.sitemaps?.includes(file) ||
      (isIndex && !file.includes('/')) ||
      ((named.has(file) || indexed.has(file)) && listsHome(sitemap)) ||
      (isByLanguage && ofLanguages.includes(sitemap))
    );
  });

  const left = mains.filter(({ fate }) => fate !== 'removed');
  const first = left.find(({ isIndex }) => isIndex) ?? left.find(({ file }) => !indexed.has(file));
  // One that lists nothing of this site, such as an example in its docs, is none of its sitemaps.
  const others = own.filter(
    ({ file, fate, items }) => fate === 'pruned' && !indexed.has(file) && items.some(({ path }) => path),
  );
  return { mains, unindexed: [...new Set([first ?? [], others].flat().map(({ file }) => file))] };
}
