import { decodeXML } from 'entities/decode';
import { QuoteType, Tokenizer } from 'htmlparser2';
import { toByteString } from '../common/bytes.js';
import type { Span } from '../common/splices.js';
import { TokenReader } from './token-reader.js';

export interface XmlElement extends Span {
  /** Without its prefix. */
  name: string;
  /** With its colon. */
  prefix: string;
  attributes: Record<string, string>;
  /** Where its opening tag ends, before the `>`. */
  tagEnd: number;
  /** Trimmed. Of an element that holds others, only what follows the last opening tag. */
  text: string;
  children: XmlElement[];
}

export interface XmlDocument {
  /** A sound document has one. */
  roots: XmlElement[];
  /** The first thing that XML forbids in its markup. */
  broken?: [problem: string, at: number];
}

/** The elements down to `depth`, with their places, so that one can be cut and all else stay as it is. */
export function parseXml(xml: string, depth: number): XmlDocument {
  const reader = new XmlReader(xml, depth);
  const tokenizer = new Tokenizer({ xmlMode: true, decodeEntities: false }, reader);
  tokenizer.write(xml);
  tokenizer.end();
  return reader.document;
}

/** Where the white space before an element starts. It goes with the element. */
export function spaceBefore(xml: string, index: number): number {
  let start = index;
  while (/[ \t\r\n]/.test(xml[start - 1] ?? '')) start--;
  return start;
}

/** A closing tag looks no further back for its element, so that broken markup takes linear time too. */
const MOST_LEFT_OPEN = 50;
// Most elements have neither.
const NO_ATTRIBUTES: XmlElement['attributes'] = {};
const NO_CHILDREN: XmlElement[] = [];
const MISNESTED = 'an element is left open, or closed out of turn';
const OUTSIDE = 'something stands outside the root element';

class XmlReader extends TokenReader {
  readonly document: XmlDocument = { roots: [] };
  /** The root first. */
  private readonly open: XmlElement[] = [];
  private opening!: XmlElement;
  private attribute = '';
  private text = '';

  constructor(
    private readonly xml: string,
    private readonly depth: number,
  ) {
    super();
  }

  onopentagname(start: number, end: number): void {
    const written = this.xml.slice(start, end);
    const colon = written.indexOf(':') + 1;
    const [prefix, name] = [written.slice(0, colon), written.slice(colon)];
    this.opening = {
      name,
      prefix,
      start: start - 1,
      end,
      tagEnd: end,
      attributes: NO_ATTRIBUTES,
      text: '',
      children: NO_CHILDREN,
    };
  }

  onattribname(start: number, end: number): void {
    this.attribute = this.xml.slice(start, end);
  }

  onattribdata(start: number, end: number): void {
    const { opening } = this;
    if (opening.attributes === NO_ATTRIBUTES) opening.attributes = {};
    opening.attributes[this.attribute] ??= this.decoded(start, end);
  }

  override onattribend(quote: QuoteType): void {
    if (quote !== QuoteType.Double && quote !== QuoteType.Single)
      this.document.broken ??= ["an attribute's value needs quotes", this.opening.start];
  }

  onopentagend(end: number): void {
    const { open, opening, document } = this;
    if (open.length === 0 && document.roots.length > 0) document.broken ??= [OUTSIDE, opening.start];
    const parent = open.length < this.depth ? open.at(-1) : undefined;
    if (parent?.children === NO_CHILDREN) parent.children = [opening];
    else (open.length === 0 ? document.roots : parent?.children)?.push(opening);
    opening.tagEnd = end;
    open.push(opening);
    this.text = '';
  }

  onselfclosingtag(index: number): void {
    this.onopentagend(index - 1);
    this.closeFrom(this.open.length - 1, index + 1);
  }

  onclosetag(start: number, end: number): void {
    const { open, document, xml } = this;
    const written = xml.slice(start, end);
    const last = open.at(-1);
    const isInTurn = last && last.prefix + last.name === written;
    const innermost = open.slice(isInTurn ? -1 : -MOST_LEFT_OPEN);
    const found = innermost.findLastIndex(({ prefix, name }) => prefix + name === written);
    if (found < 0 || found < innermost.length - 1) document.broken ??= [MISNESTED, start - 2];
    if (xml[start - 1] !== '/') document.broken ??= ['no space may follow </', start];
    if (found >= 0)
      this.closeFrom(found + open.length - innermost.length, xml.indexOf('>', end) + 1 || xml.length);
  }

  ontext(start: number, end: number): void {
    this.text += this.decoded(start, end);
    const stray = this.open.length > 0 ? -1 : this.xml.slice(start, end).search(/[^\s\xEF\xBB\xBF]/);
    if (stray >= 0) this.document.broken ??= [OUTSIDE, start + stray];
  }

  override oncdata(start: number, end: number, endOffset: number): void {
    this.text += this.xml.slice(start, end - endOffset);
  }

  override onend(): void {
    if (this.open.length > 0) this.document.broken ??= [MISNESTED, this.xml.length];
    this.closeFrom(0, this.xml.length);
  }

  private closeFrom(index: number, end: number): void {
    // Not `trim`: the last byte of a UTF-8 letter may be that of a no-break space.
    const text = this.text.slice(this.text.search(/[^ \t\r\n]|$/), spaceBefore(this.text, this.text.length));
    for (const element of this.open.splice(index)) Object.assign(element, { end, text });
  }

  private decoded(start: number, end: number): string {
    const raw = this.xml.slice(start, end);
    if (!raw.includes('&')) return raw;
    // What is past ASCII must become bytes, like the text around it.
    return decodeXML(
      raw.replace(/&#(x0*[89a-f]\w+|x0*[1-7]\w{2,}|0*[1-9]\d{2,});/gi, (one) => toByteString(decodeXML(one))),
    );
  }
}
