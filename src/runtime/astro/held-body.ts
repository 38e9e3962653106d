import { toByteString } from '../../common/bytes.js';

/** Any tag that has no place in a head. By then a layout has run, and set what it sets. */
const BODY_HAS_BEGUN =
  /<\/head|<(?!!|\/|(?:html|head|meta|link|title|style|script|base|noscript)\b|\w{0,8}$)/i;
/** Enough for the longest of those names, should a tag be split between two pieces. */
const OVERLAP = 12;
/** One chunk is often the whole page, and only its head is worth decoding. */
const PIECE = 2048;

const decoder = new TextDecoder();

/** The start of a response's body, kept back until we know whether the page gets a tag. */
export class HeldBody {
  readonly #chunks: Uint8Array[] = [];

  constructor(private readonly reader: ReadableStreamDefaultReader<Uint8Array>) {}

  async #next(): Promise<Uint8Array | undefined> {
    const { value } = await this.reader.read();
    if (value) this.#chunks.push(value);
    return value;
  }

  async readHead(): Promise<void> {
    let tail = '';
    for (let chunk = await this.#next(); chunk; chunk = await this.#next()) {
      for (let at = 0; at < chunk.length; at += PIECE) {
        tail = tail.slice(-OVERLAP) + decoder.decode(chunk.subarray(at, at + PIECE));
        if (BODY_HAS_BEGUN.test(tail)) return;
      }
    }
  }

  async readAll(): Promise<void> {
    while (await this.#next());
  }

  /** What has been read, as a byte string. */
  bytes(): string {
    return this.#chunks.map(toByteString).join('');
  }

  /** The whole body, with `start` in place of what has been read. */
  resume(start: Uint8Array | undefined, onEnd?: () => void): ReadableStream<Uint8Array> {
    const { reader } = this;
    return new ReadableStream({
      start: (controller) => {
        for (const chunk of start ? [start] : this.#chunks) controller.enqueue(chunk);
      },
      async pull(controller) {
        const { done, value } = await reader.read();
        if (!done) return controller.enqueue(value);
        onEnd?.();
        controller.close();
      },
      cancel: (reason) => reader.cancel(reason),
    });
  }
}
