// RSS 0.9 to 2.0, RSS 1.0 and Atom. Only an item's direct children say which page it is.
import { toText } from '../../common/bytes.js';
import { parseXml, spaceBefore, type XmlElement } from '../xml.js';
import { type List, type ListItem, removal } from './list.js';

/** RSS 1.0 names each item in `RDF > channel > items > Seq > li` too. */
const DEEPEST = 5;

/** Whether the root of the file that starts like this is a feed's. */
export function isXmlFeed(start: string): boolean {
  const markup = start.replace(/<!--.*?(-->|$)|<\?.*?(\?>|$)/gs, '');
  return /^(\w+:)?(rss|feed|RDF)$/.test(/^[^<]*(?:<![^<]*)*<([\w:]+)/.exec(markup)?.[1] ?? '');
}

/** If it is not well-formed, gives the first place where it isn't. */
export function parseXmlFeed(xml: string): List | number {
  // The tokenizer would end a doctype at the first entity that it declares.
  const doctype = /<!DOCTYPE[^<>[]*\[[^\]]*\]\s*>/.exec(xml.slice(0, 16_384))?.[0] ?? '';
  const { roots, broken } = parseXml(xml.replace(doctype, ' '.repeat(doctype.length)), DEEPEST);
  const [root] = roots;
  if (broken || !root) return broken?.[1] ?? 0;
  const isAtom = root.name === 'feed';
  const channel = root.children.find(({ name }) => name === 'channel') ?? root;
  const parents = [...new Set([root, channel])];
  const elements = parents.flatMap(({ children }) =>
    children.filter(({ name, prefix }) => name === (isAtom ? 'entry' : 'item') && prefix === channel.prefix),
  );
  const read = isAtom ? readEntry : readItem;
  const items = elements.map((element): ListItem => {
    const { start, end } = element;
    const { linkElement, ...rest } = read(element);
    const bases = [...parents, element, linkElement].flatMap(
      (one) => textOf(one?.attributes['xml:base']) ?? [],
    );
    return { start, end, bases, ...rest };
  });
  const index = childOf(channel, 'items')?.children.flatMap(({ children }) => children) ?? [];
  return {
    items,
    home: read(channel).link,
    cut(cut) {
      const names = new Set(elements.filter((_, at) => cut.has(items[at] as ListItem)).map(resourceOf));
      const listed = index.filter((entry) => resourceOf(entry) && names.has(resourceOf(entry)));
      return [...cut, ...listed].map(({ start, end }) => removal({ start: spaceBefore(xml, start), end }));
    },
  };
}

const textOf = (bytes?: string) => (bytes && toText(bytes).trim()) || undefined;

/** An `atom:link` in an RSS item is not its `link`. */
const childrenOf = ({ children, prefix }: XmlElement, name: string) =>
  children.filter((child) => child.name === name && child.prefix === prefix);
const childOf = (parent: XmlElement, name: string): XmlElement | undefined => childrenOf(parent, name)[0];

const resourceOf = ({ attributes }: XmlElement) =>
  Object.entries(attributes).find(([name]) => /(^|:)(about|resource)$/.test(name))?.[1];

type Address = Pick<ListItem, 'link' | 'unsureLink' | 'permalink' | 'id' | 'isEpisode'> & {
  linkElement?: XmlElement;
};

function readItem(item: XmlElement): Address {
  const [linkElement, guid, enclosure] = ['link', 'guid', 'enclosure'].map((name) => childOf(item, name));
  const id = textOf(guid?.text || resourceOf(item) || enclosure?.attributes.url);
  const isPermalink = !!guid?.text && guid.attributes.isPermaLink?.trim().toLowerCase() !== 'false';
  return {
    linkElement,
    link: textOf(linkElement?.text),
    unsureLink: textOf(linkElement?.attributes.href),
    permalink: isPermalink ? id : undefined,
    id,
    isEpisode: /^(audio|video)/.test(enclosure?.attributes.type ?? ''),
  };
}

function readEntry(entry: XmlElement): Address {
  const links = childrenOf(entry, 'link');
  const alternates = links.filter(({ attributes: { rel = 'alternate' } }) =>
    /(^|\/)alternate$/.test(rel.trim()),
  );
  // Further alternates are the entry in another format or language.
  const pages = alternates.filter(({ attributes: { type = 'html' } }) => type.includes('html'));
  const linkElement = pages.find(({ attributes }) => !attributes.hreflang) ?? pages[0] ?? alternates[0];
  const likeliest = links.find(({ attributes: { rel = '' } }) => /^\s*(alternate|self|)\s*$/i.test(rel));
  return {
    linkElement,
    link: textOf(linkElement?.attributes.href),
    unsureLink: textOf(likeliest?.attributes.href ?? likeliest?.text),
    id: textOf(childOf(entry, 'id')?.text),
    isEpisode: links.some(
      ({ attributes: { rel, type = '' } }) => rel === 'enclosure' && /^(audio|video)/.test(type),
    ),
  };
}
