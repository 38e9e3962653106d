import { decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer } from 'htmlparser2';
import { detached, type Span } from '../../common/splices.js';
import { TokenReader } from '../token-reader.js';

/** An opening tag. It is reused for the next one, so a visitor keeps only what it takes from it. */
export interface Tag {
  name: string;
  start: number;
  end: number;
  /** Whether a browser puts the element in the head. */
  inHead: boolean;
  inNoscript: boolean;
  attribute(name: string): string | undefined;
  /** An attribute that holds an ASCII word, trimmed and in lower case. Not for keeping. */
  keyword(name: string): string | undefined;
  /** The whole attribute, from its name to its closing quote. */
  spanOf(name: string): Span | undefined;
}

export interface Outline {
  /** False for a fragment, or for text in a file named .html. */
  isDocument: boolean;
  /** Where a new tag lands in the head, whether or not the page spells out `<head>`. */
  headStart: number;
  /** Where a new tag lands last in the head. */
  headEnd: number;
  /** Where the first tag or text stands that has no place in the head. */
  bodyStart: number;
}

export interface Reading {
  /** A global pattern. Past the head and the body's own tag, tokenizing goes on only while a match lies ahead. */
  wanted: RegExp;
  /** A global pattern that is quicker to search for, and without which `wanted` means nothing. */
  hint?: RegExp;

  /** Turns a slice of the page into characters, where the page is held as bytes. */
  decode?: (slice: string) => string;
}

const HEAD_ELEMENTS = new Set(
  'html head meta link title style script base noscript template noframes'.split(' '),
);
const LOWER_CASE = 0x20;
const NOT_SPACE = /[^ \t\n\f\r]/g;
const DOCUMENT_STARTS = new Set(['html', 'head', 'body', 'title', 'meta', 'frameset']);

/** Calls `visit` for each opening tag that a browser would act on: none in comments, scripts or templates. */
export function visitTags(html: string, reading: Reading, visit: (tag: Tag) => void): Outline {
  const visitor = new TagVisitor(html, reading, visit);
  visitor.tokenizer.write(html);
  visitor.tokenizer.end();
  visitor.headEnd ||= html.length;
  return visitor;
}

// htmlparser2's Parser would build every attribute of every tag; most pages need a handful.
class TagVisitor extends TokenReader implements Tag, Outline {
  readonly tokenizer: Tokenizer = new Tokenizer({ decodeEntities: false }, this);
  name = '';
  start = 0;
  end = 0;
  inHead = true;
  inNoscript = false;
  isDocument = false;
  headStart: number;

  headEnd = 0;
  bodyStart = 0;
  /** Four indexes for each attribute: where its name and its value start and end. */
  private spans: number[] = [];
  private spanCount = 0;
  private inPrologue = true;
  private inRawText = false;
  private templateDepth = 0;
  private foreignDepth = 0;
  private wantedUntil = 0;

  constructor(
    private readonly html: string,
    private readonly reading: Reading,
    private readonly visit: (tag: Tag) => void,
  ) {
    super();
    this.headStart = html.startsWith('\xEF\xBB\xBF') ? 3 : html.startsWith('\uFEFF') ? 1 : 0;
  }

  attribute(name: string): string | undefined {
    const raw = this.rawAttribute(name);
    if (raw === undefined) return undefined;
    const value = detached(this.reading.decode?.(raw) ?? raw);
    return value.includes('&') ? decodeHTMLAttribute(value) : value;
  }

  keyword(name: string): string | undefined {
    return this.rawAttribute(name)?.trim().toLowerCase();
  }

  spanOf(name: string): Span | undefined {
    const at = this.indexOf(name);
    if (at < 0) return undefined;
    const [start = 0, nameEnd = 0, valueStart = 0, valueEnd = 0] = this.spans.slice(at, at + 4);
    if (valueStart > nameEnd)
      return { start, end: valueEnd + Number(/["']/.test(this.html.charAt(valueStart - 1))) };
    // An empty value makes no token.
    return {
      start,
      end: nameEnd + (/^\s*=\s*(""|'')?/.exec(this.html.slice(nameEnd, this.end))?.[0].length ?? 0),
    };
  }

  private rawAttribute(name: string): string | undefined {
    const at = this.indexOf(name);
    return at < 0 ? undefined : this.html.slice(this.spans[at + 2], this.spans[at + 3]);
  }

  private indexOf(name: string): number {
    const { html, spans } = this;
    for (let at = 0; at < this.spanCount; at += 4) {
      const start = spans[at] as number;
      if (spans[at + 1] !== start + name.length) continue;
      if ((html.charCodeAt(start) | LOWER_CASE) !== name.charCodeAt(0)) continue;
      if (html.startsWith(name, start) || html.slice(start, spans[at + 1]).toLowerCase() === name) return at;
    }
    return -1;
  }

  onopentagname(start: number, end: number): void {
    this.name = this.html.slice(start, end).toLowerCase();
    this.start = start - 1;
    this.spanCount = 0;
  }

  onattribname(start: number, end: number): void {
    const at = this.spanCount;
    this.spans[at] = start;
    this.spans[at + 1] = this.spans[at + 2] = this.spans[at + 3] = end;
    this.spanCount += 4;
  }

  onattribdata(start: number, end: number): void {
    this.spans[this.spanCount - 2] = start;
    this.spans[this.spanCount - 1] = end;
  }

  onopentagend(index: number): void {
    const { name } = this;
    this.end = index + 1;
    if (this.inPrologue) {
      this.isDocument ||= DOCUMENT_STARTS.has(name);
      if (name === 'html' || name === 'head') this.headStart = this.end;
      this.inPrologue = name === 'html';
    }
    if (name === 'template') this.templateDepth++;
    if (name === 'svg' || name === 'math') this.foreignDepth++;
    this.inRawText = name === 'script' || name === 'style' || name === 'title' || name === 'noframes';
    if (this.templateDepth > 0) return;
    if (name === 'noscript') this.inNoscript = true;
    else if (name === 'body' || (!this.inNoscript && !HEAD_ELEMENTS.has(name))) this.inHead = false;
    if (!this.inHead) this.beginBody(this.start);
    if (this.inHead || name === 'body' || this.start < this.wantedUntil || this.findWanted())
      this.visit(this);
    else this.tokenizer.pause();
  }

  private beginBody(at: number): void {
    this.headEnd ||= at;
    this.bodyStart ||= at;
  }

  private findWanted(): boolean {
    const { wanted, hint } = this.reading;
    wanted.lastIndex = this.start;
    if (hint) hint.lastIndex = this.start;
    this.wantedUntil = (hint?.test(this.html) ?? true) && wanted.test(this.html) ? wanted.lastIndex : 0;
    return this.wantedUntil > 0;
  }

  onselfclosingtag(index: number): void {
    const { foreignDepth } = this;
    this.onopentagend(index);
    this.foreignDepth = foreignDepth;
  }

  onclosetag(start: number, end: number): void {
    const name = this.html.slice(start, end).toLowerCase();
    this.inRawText = false;
    if (name === 'head') this.headEnd ||= start - 2;
    else if (name === 'noscript') this.inNoscript = false;
    else if (name === 'template' && this.templateDepth > 0) this.templateDepth--;
    else if ((name === 'svg' || name === 'math') && this.foreignDepth > 0) this.foreignDepth--;
  }

  ontext(start: number, end: number): void {
    if (!this.inHead || this.inRawText || this.inNoscript || this.templateDepth > 0) return;
    if (end - start === 1 && this.html[start] === '\n') return;
    NOT_SPACE.lastIndex = Math.max(start, this.headStart);
    if (!NOT_SPACE.test(this.html) || NOT_SPACE.lastIndex > end) return;
    this.inHead = this.inPrologue = false;
    this.beginBody(start);
  }

  override ondeclaration(_start: number, end: number): void {
    if (!this.inPrologue) return;
    this.isDocument = true;
    this.headStart = end + 1;
  }

  /** In SVG, `<title/>` and `<style/>` start no raw text. */
  isInForeignContext(): boolean {
    return this.foreignDepth > 0;
  }
}
