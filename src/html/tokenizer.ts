import { type QuoteType, Tokenizer, type TokenizerCallbacks } from 'htmlparser2';

/** Takes a document's tokens as indexes. Entities are left to it, and what it doesn't override is ignored. */
export abstract class TokenReader implements TokenizerCallbacks {
  abstract onopentagname(start: number, end: number): void;
  abstract onattribname(start: number, end: number): void;
  abstract onattribdata(start: number, end: number): void;
  abstract onopentagend(index: number): void;
  abstract onselfclosingtag(index: number): void;
  abstract onclosetag(start: number, end: number): void;
  abstract ontext(start: number, end: number): void;

  /** Between two tokens: where the next one that is wanted starts. */
  skipFrom(index: number): number {
    return index;
  }

  onattribend(_quote: QuoteType, _end: number): void {}
  onattribentity(): void {}
  oncdata(_start: number, _end: number, _endOffset: number): void {}
  oncomment(): void {}
  ondeclaration(_start: number, _end: number): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}
}

interface TokenizerState {
  buffer: string;
  index: number;
  sectionStart: number;
  cbs: TokenReader;
}

const { stateText } = Tokenizer.prototype as unknown as { stateText(code: number): void };

/** The tokenizer steps through a page a character at a time. The engine's own search is many times quicker. */
export class QuickTokenizer extends Tokenizer {}
Object.assign(QuickTokenizer.prototype, {
  fastForwardTo(this: TokenizerState, code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = found < 0 ? this.buffer.length - 1 : found;
    return found >= 0;
  },

  stateText(this: TokenizerState): void {
    if (this.index === this.sectionStart) this.index = this.sectionStart = this.cbs.skipFrom(this.index);
    if (this.index < this.buffer.length) stateText.call(this, this.buffer.charCodeAt(this.index));
  },
});
