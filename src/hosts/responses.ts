// Gets at the pages that another middleware sends. Their bodies are byte strings.
import type { ServerResponse } from 'node:http';

type Method = (...args: unknown[]) => unknown;

const bytesOf = (chunk: unknown) =>
  typeof chunk === 'string' || chunk instanceof Uint8Array ? Buffer.from(chunk).toString('latin1') : '';

const isHtmlResponse = (response: ServerResponse): boolean =>
  `${response.getHeader('Content-Type')}`.includes('text/html');

/** Only headers that are set one by one can be read again. */
function setHead(response: ServerResponse, [status, ...rest]: unknown[]): void {
  response.statusCode = status as number;
  const headers = rest.find((one) => typeof one === 'object') ?? {};
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
}

/** Calls `onEnd` just before the response ends, with its body if that is HTML. The response streams as it would. */
export function watchResponse(response: ServerResponse, onEnd: (html: string) => void): void {
  const { writeHead, write, end } = response as unknown as Record<'writeHead' | 'write' | 'end', Method>;
  let html = '';
  Object.assign(response, {
    writeHead(...args: unknown[]) {
      if (!args.some(Array.isArray)) setHead(response, args);
      return writeHead.apply(response, args);
    },
    write(...args: unknown[]) {
      if (isHtmlResponse(response)) html += bytesOf(args[0]);
      return write.apply(response, args);
    },
    end(...args: unknown[]) {
      onEnd(isHtmlResponse(response) ? html + bytesOf(args[0]) : '');
      return end.apply(response, args);
    },
  });
}

/** Holds the whole response back, and sends what `change` makes of it if it is a page. */
export function changeResponse(response: ServerResponse, change: (html: string) => string): void {
  const { writeHead, write, end } = response;
  let body = '';
  Object.assign(response, {
    writeHead(...args: unknown[]) {
      setHead(response, args);
      return response;
    },
    write(chunk: unknown) {
      body += bytesOf(chunk);
      return true;
    },
    end(chunk: unknown) {
      Object.assign(response, { writeHead, write, end });
      body += bytesOf(chunk);
      const isPage = response.statusCode === 200 && isHtmlResponse(response);
      if (isPage) for (const name of ['Content-Length', 'ETag']) response.removeHeader(name);
      return response.end(isPage ? change(body) : body, 'latin1');
    },
  });
}
