// Output is judged only by parsers that we didn't write.
import { spawnSync } from 'node:child_process';
import { parseFeed } from 'feedsmith';
import { parse } from 'parse5';
import robotsParser from 'robots-parser';
import { SaxesParser } from 'saxes';
import { expect } from 'vitest';
import { hasSharedData, SHARED_DATA } from './files.js';

export const SITE = 'https://example.com';

/** Each `<meta name="robots">` that a browser finds, with the element that holds it. */
export function robotsTags(html) {
  const found = [];
  const visit = (node) => {
    const attribute = (name) => node.attrs?.find((one) => one.name === name)?.value;
    if (node.tagName === 'meta' && attribute('name')?.toLowerCase() === 'robots') {
      found.push({
        content: attribute('content'),
        parent: node.parentNode.tagName,
        at: node.sourceCodeLocation,
      });
    }
    node.childNodes?.forEach(visit);
  };
  visit(parse(html.replace(/^\uFEFF/, ' '), { sourceCodeLocationInfo: true, scriptingEnabled: false }));
  return found;
}

/** The content of the page's robots tag. It fails on a second tag, or on one outside the head. */
export function tagOf(html) {
  const tags = robotsTags(html);
  expect(tags.map(({ parent }) => parent)).toEqual(tags.length > 0 ? ['head'] : []);
  return tags[0]?.content;
}

/** The tag of each HTML file that has one. */
export function tagsOf(files) {
  const pages = Object.entries(files).filter(([file]) => file.endsWith('.html'));
  return Object.fromEntries(
    pages.map(([file, html]) => [file, tagOf(html)]).filter(([, tag]) => tag !== undefined),
  );
}

/** The page without its robots tags, and without the attributes for Pagefind. */
export function withoutMarks(html) {
  return robotsTags(html)
    .reduceRight((rest, { at }) => rest.slice(0, at.startOffset) + rest.slice(at.endOffset), html)
    .replace(/(?<=<(?:body|html)) data-pagefind-ignore="all"( data-crawlmark-search="")?/gi, '');
}

/** The element on which a browser finds the attribute that takes a page out of Pagefind. */
export function ignoredAt(html) {
  const root = parse(html).childNodes.find(({ tagName }) => tagName);
  return [root, ...root.childNodes].find(({ attrs }) =>
    attrs?.some(({ name, value }) => name === 'data-pagefind-ignore' && value === 'all'),
  )?.tagName;
}

/** The titles of a feed's items. XML must be well-formed too. */
export function feedTitles(text) {
  if (/^\uFEFF?\s*</.test(text)) new SaxesParser({ xmlns: true }).write(text).close();
  const { feed } = parseFeed(text.replace(/^\uFEFF/, ''));
  return (feed.items ?? feed.entries ?? []).map(({ title }) => title?.value ?? title);
}

export function crawler(robotsTxt, agent = 'SomeBot') {
  const robots = robotsParser(`${SITE}/robots.txt`, robotsTxt);
  return { mayFetch: (path) => robots.isAllowed(SITE + path, agent), sitemaps: robots.getSitemaps() };
}

export const disallowLines = (robotsTxt) =>
  [...robotsTxt.matchAll(/^Disallow: (.+)$/gm)].map(([, rule]) => rule);

const canValidate = hasSharedData && !spawnSync('xmllint', ['--version']).error;

/** The items of a sitemap or an index. Where xmllint and the schemas are at hand, it must also be valid. */
export function sitemapItems(xml, { validate = true } = {}) {
  const items = [];
  let root;
  let text = '';
  const parser = new SaxesParser({ xmlns: true });
  parser.on('opentag', ({ local, attributes }) => {
    root ??= local;
    text = '';
    if (local === 'url' || local === 'sitemap') items.push({});
    if (local === 'link')
      Object.assign(items.at(-1), {
        links: { ...items.at(-1).links, [attributes.hreflang.value]: attributes.href.value },
      });
  });
  parser.on('text', (piece) => {
    text += piece;
  });
  parser.on('closetag', ({ name }) => {
    if (name === 'image:loc') items.at(-1).images = [...(items.at(-1).images ?? []), text];
    else if (/^(loc|lastmod|changefreq|priority)$/.test(name)) items.at(-1)[name] = text;
  });
  parser.write(xml).close();

  if (validate && canValidate) {
    const schema = `${SHARED_DATA}/xsd/${root === 'urlset' ? 'all' : 'siteindex'}.xsd`;
    const { status, stderr } = spawnSync('xmllint', ['--nonet', '--noout', '--schema', schema, '-'], {
      input: xml,
    });
    expect(status, `${stderr}`).toBe(0);
  }
  return items;
}

export const listedPaths = (xml, options = undefined) =>
  sitemapItems(xml, options).map(({ loc }) => loc.replace(SITE, ''));
