import type { Config } from '../../../flags/config.js';
import type { SitemapEntry } from '../../../options/page-types.js';

/** An entry as the `sitemap` package takes it, which is what `transformItems` is written for. */
interface Item extends Pick<SitemapEntry, 'url' | 'changefreq' | 'priority' | 'videos' | 'news'> {
  lastmod?: string | number | Date;
  links?: { lang: string; url: string }[];
  img?: string | { url: string } | (string | { url: string })[];
}

export interface PressSitemap {
  hostname?: string;
  transformItems?(items: Item[]): Item[] | Promise<Item[]>;
}

/** Our sitemap replaces VitePress's, and passes through its hook. */
export function withTransformItems(config: Config, sitemap: PressSitemap | undefined): Config {
  const transformEntries = async (entries: SitemapEntry[], home: string) => {
    const items = entries.map((entry) => toItem(entry, home));
    return ((await sitemap?.transformItems?.(items)) ?? items).map((item) => fromItem(item, home));
  };
  return sitemap?.transformItems ? { ...config, transformEntries } : config;
}

function toItem({ url, alternates, images, ...values }: SitemapEntry, home: string): Item {
  const relative = (absolute: string) =>
    decodeURI(absolute.slice(home.length)).replace(/%(?!2[346BCF]|3[ABDF]|40)/g, '%25');
  const links = alternates?.map((link) => ({ lang: link.hreflang, url: relative(link.url) }));
  return {
    url: relative(url),
    ...values,
    links,
    img: images?.map((image) => ({ url: image })),
  };
}

function fromItem(
  { url, lastmod, changefreq, priority, links, img, videos, news }: Item,
  home: string,
): SitemapEntry {
  const absolute = (link: string) => {
    const isBelowBase = link.startsWith(new URL(home).pathname);
    return (
      URL.parse(isBelowBase || link.startsWith('//') ? link : link.replace(/^\/?(?!https?:)/, './'), home)
        ?.href ?? link
    );
  };
  return {
    url: absolute(url),
    lastmod: typeof lastmod === 'number' ? new Date(lastmod) : lastmod,
    changefreq,
    priority,
    videos,
    news,
    images:
      img === undefined
        ? undefined
        : [img].flat().map((image) => (typeof image === 'string' ? image : image.url)),
    alternates: links?.map((link) => ({ hreflang: link.lang, url: absolute(link.url) })),
  };
}
