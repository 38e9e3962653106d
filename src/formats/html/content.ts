// What a page shows its readers. This takes a full parse, so it is read only of the few pages that raise a question.
import { Parser } from 'htmlparser2';

/** The main content: the `<main>`, else the articles, else all but the page's frame. */
export interface Content {
  title: string;
  text: string;
  /** The same text, block by block, but for headings. */
  paragraphs: string[];
  /** The text of its first heading. */
  heading: string;
  images: string[];
  links: { href: string; text: string; isHeadline: boolean }[];
}

const FRAME = /^(header|footer|nav|aside|template|noscript|script|style|head|title|svg)$/;
const BLOCK = /^(p|li|div|td|th|dd|dt|pre|br|blockquote|figcaption|section|h[1-6])$/;
const tidy = (text: string) => text.replace(/\s+/g, ' ').trim();

type Part = 'main' | 'article' | 'body';

interface Open {
  parts: Part[];
  isFrame?: boolean;
  inHeading?: boolean;
  link?: Content['links'][number];
  name?: string;
}

export function readContent(html: string): Content {
  const blank = (): Content => ({
    title: '',
    text: '',
    paragraphs: [''],
    heading: '',
    images: [],
    links: [],
  });
  const found: Partial<Record<Part, Content>> = { body: blank() };
  const open: Open[] = [{ parts: ['body'] }];
  const contentsAt = ({ parts, isFrame }: Open) =>
    isFrame ? [] : parts.flatMap((part) => found[part] ?? []);
  let title: string | undefined;
  const parser = new Parser({
    onopentag(name, { role, src, href }) {
      const outer = open.at(-1) as Open;
      const part = name === 'main' || role === 'main' ? 'main' : name === 'article' ? name : undefined;
      if (part) found[part] ??= blank();
      const inHeading = outer.inHeading || /^h[1-6]$/.test(name);
      const link = name === 'a' && href ? { href, text: '', isHeadline: false } : undefined;
      const inner: Open = {
        name,
        parts: part && !outer.parts.includes(part) ? [...outer.parts, part] : outer.parts,
        // The header of an article holds its title and its lead image.
        isFrame: outer.isFrame || (FRAME.test(name) && !(name === 'header' && outer.parts.length > 1)),
        inHeading,
        link: link ?? outer.link,
      };
      open.push(inner);
      if (inner.link && inHeading) inner.link.isHeadline = true;
      for (const content of contentsAt(inner)) {
        if (BLOCK.test(name)) content.paragraphs.push('');
        if (link) content.links.push(link);
        if (name === 'img' && src?.trim()) content.images.push(src.trim());
      }
    },
    ontext(text) {
      const at = open.at(-1) as Open;
      if (at.name === 'title' && open.every(({ name }) => name !== 'svg')) title = (title ?? '') + text;
      if (at.link) at.link.text += text;
      for (const content of contentsAt(at)) {
        content.text += text;
        if (at.inHeading) content.heading ||= tidy(text);
        else content.paragraphs.push(content.paragraphs.pop() + text);
      }
    },
    onclosetag: () => open.length > 1 && open.pop(),
  });
  parser.end(html);
  const content = found.main ?? found.article ?? found.body ?? blank();
  return {
    ...content,
    title: tidy(title ?? ''),
    text: tidy(content.text),
    paragraphs: content.paragraphs.map(tidy).filter(Boolean),
  };
}

const LONGEST_STUB = 8192;
const ONLY_LEAVES =
  /^(?:(?:window|document|top)\.)?location(?:\.(?:replace|assign)\(|(?:\.href)? ?=) ?(["'`])([^"'`]+)\1[^;{}]*;?$/;

/** Where a page leads that has no content, and whose one script only sends the browser on. */
export function stubTarget(html: string): string | undefined {
  if (html.length > LONGEST_STUB || !/location(\.replace\(|\.assign\(|(\.href)?\s*=)\s*["'`]/.test(html))
    return undefined;
  const scripts: string[] = [];
  let isInScript = false;
  const parser = new Parser({
    onopentagname(name) {
      isInScript = name === 'script';
      if (isInScript) scripts.push('');
    },
    ontext: (text) => isInScript && scripts.push(scripts.pop() + text),
    onclosetag() {
      isInScript = false;
    },
  });
  parser.end(html);
  const target = scripts.length === 1 ? ONLY_LEAVES.exec(tidy(scripts[0] ?? ''))?.[2] : undefined;
  if (!target) return undefined;
  const { text, images } = readContent(html);
  const saysOnlySo = text.length < 200 && /^$|redirect|has moved|click here/i.test(text);
  return saysOnlySo && images.length === 0 ? target : undefined;
}
