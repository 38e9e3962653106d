// The text of a file and of a page, in a form that rendering doesn't change: letters and digits alone, in one case.
// It needs no word boundaries, which many scripts lack.
import { decodeHTML } from 'entities/decode';
import { Tokenizer } from 'htmlparser2';
import { TokenReader } from '../../formats/token-reader.js';

const foldSlowly = (text: string) =>
  text
    .normalize('NFKD')
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

/** What each byte of UTF-8 becomes, or zero if it goes. */
const FOLDED_BYTES = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte < 0x80 ? foldSlowly(String.fromCharCode(byte)).charCodeAt(0) : byte,
);

/** Every page's whole text passes through this, and a table takes its ASCII ten times as fast. */
export function fold(text: string): string {
  const bytes = Buffer.from(text);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = FOLDED_BYTES[bytes[at] as number] as number;
    if (byte) bytes[length++] = byte;
  }
  return bytes.toString('utf8', 0, length).replace(/[^ -~]+/g, foldSlowly);
}

/** What a generator replaces or doesn't show. It need not be exact: a miss costs one sample. */
const MARKUP = new RegExp(
  [
    /<!--[\s\S]*?(?:-->|$(?![\s\S]))/,
    /<(script|style)\b[\s\S]*?(?:<\/\1|$(?![\s\S]))/,
    /\{%-?\s?comment\b[\s\S]*?(?:endcomment|$(?![\s\S]))/,
    // Shortcodes, Liquid, attribute lists and tags.
    /\{[^{}]*\}|<[^<>]*>/,
    // Images, footnote marks, and where links lead.
    /(?:!\[|\[\^)[^[\]]*(?=\])|\]\([^()]*\)|\]\[[^[\]]*\]/,
    // Link definitions, code fences, admonitions, and the numbers of a list.
    /^[ \t>]{0,40}(?:\[[^[\]\n]*\]:.*|(?:```|~~~|:::|!!!|\?\?\?).*|\d+[.)] )/,
    /:[a-z_]{2,30}:|\r/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gim',
);

export const SAMPLE_LENGTH = 16;
const MOST_SAMPLES = 32;
/** With fewer whole samples than this, the ends of lines count too. */
const FEW_SAMPLES = 8;

export interface Sampled {
  /** Pieces from all over the text, with commas between them. As slices they would keep all of it in memory. */
  samples: string;
  /** How many letters they stand for. */
  size: number;
}

export function sampleBody(body: string): Sampled {
  const lines = decodeHTML(body.replace(MARKUP, '\n')).split('\n').map(fold);
  const whole = lines.reduce((sum, { length }) => sum + Math.floor(length / SAMPLE_LENGTH), 0);
  const shortest = whole < FEW_SAMPLES ? 1 : SAMPLE_LENGTH;
  const step = Math.ceil((whole < FEW_SAMPLES ? whole + lines.filter(Boolean).length : whole) / MOST_SAMPLES);
  const samples: string[] = [];
  let [passed, size] = [0, 0];
  for (const line of lines) {
    for (let at = 0; at + shortest <= line.length; at += SAMPLE_LENGTH) {
      if (passed++ % step === 0) samples.push(line.slice(at, at + SAMPLE_LENGTH));
      size += Math.min(SAMPLE_LENGTH, line.length - at);
    }
  }
  return { samples: samples.join(), size };
}

/** How much of a file's text a page shows, from 0 to 1. */
export function shareShown({ samples }: Sampled, text: string): number {
  let [shown, all] = [0, 0];
  for (const sample of samples.split(',')) {
    all += sample.length;
    if (text.includes(sample)) shown += sample.length;
  }
  return shown / all;
}

/** A title, with a bar around each part: `|ABOUT|MYSITE|`. So one title can be sought in another, but not in a word. */
export const foldTitle = (title: string): string =>
  `|${title
    .split(/\s[-–—/:~>]{1,2}\s|:\s|[|｜·•»«]/)
    .map(fold)
    .filter(Boolean)
    .join('|')}|`;

export interface Shown {
  text: string;
  /** Its title and its main headings, by `foldTitle`. */
  titles: string;
}

export function readShown(html: string): Shown {
  const reader = new ShownReader(html);
  const tokenizer = new Tokenizer({ decodeEntities: false }, reader);
  tokenizer.write(html);
  tokenizer.end();
  return {
    text: fold(decodeHTML(reader.text)),
    titles: reader.titles.map((title) => foldTitle(decodeHTML(title))).join(''),
  };
}

const UNSEEN = /^(script|style|title|template|nav)$/;
const TITLE = /^(title|h1)$/;

// This runs on every page, so it builds no tree. Themes also put content outside `<main>`, which `readContent` skips.
class ShownReader extends TokenReader {
  text = '';
  readonly titles: string[] = [];
  private name = '';
  private unseenDepth = 0;
  private isInTitle = false;

  constructor(private readonly html: string) {
    super();
  }

  onopentagname(start: number, end: number): void {
    this.name = this.html.slice(start, end).toLowerCase();
  }

  onopentagend(): void {
    if (TITLE.test(this.name) && this.unseenDepth === 0) {
      this.isInTitle = true;
      this.titles.push('');
    }
    if (UNSEEN.test(this.name)) this.unseenDepth++;
  }

  onclosetag(start: number, end: number): void {
    const name = this.html.slice(start, end).toLowerCase();
    if (TITLE.test(name)) this.isInTitle = false;
    if (UNSEEN.test(name) && this.unseenDepth > 0) this.unseenDepth--;
  }

  ontext(start: number, end: number): void {
    if (this.isInTitle) this.titles.push(this.titles.pop() + this.html.slice(start, end));
    if (this.unseenDepth === 0) this.text += this.html.slice(start, end);
  }

  onattribname(): void {}
  onattribdata(): void {}
  onselfclosingtag(): void {}
}
