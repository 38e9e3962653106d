import type { IncomingMessage, ServerResponse } from 'node:http';
import { toByteString } from '../common/bytes.js';
import { decodePath } from '../common/decode-path.js';
import { CrawlmarkError } from '../diagnostics/diagnostic.js';
import { readIfThere } from '../files/access.js';
import type { Config } from '../flags/config.js';
import type { Built } from '../model/built.js';
import { possibleSitemapNames } from '../model/sitemaps/names.js';
import { pageKey, Urls } from '../model/urls.js';
import { previewPage } from '../pipeline.js';
import { reportData } from '../views/report/data.js';
import { reportPage } from '../views/report/page.js';
import { STAGING_NOTE } from '../views/summary.js';
import { explain } from '../views/why.js';
import { PAGE_ANSWER, type PageAnswer, REPORT } from './dev-addresses.js';
import { planDraft } from './drafts.js';

export interface DevHost {
  /** The base that the dev server serves below. */
  base: string;
  /** The site as far as it is known without a build. With no `site`, it stands at this origin. */
  draft(origin?: string): Built;
  publicDir?: string;
  /** What only a build can know. */
  caveat: string;
  /** Whether the site's own code answers for this file. */
  isEndpoint?(file: string): boolean;
}

export type Request = IncomingMessage & { originalUrl?: string };
export type Middleware = (
  request: Request,
  response: ServerResponse,
  next: (error?: unknown) => void,
) => void;

/** The file that a request asks for, below the base or at the origin's root. */
export function requestedFile({ originalUrl, url }: Request, base: string): string {
  const path = (originalUrl ?? url ?? '/').replace(/[?#].*/s, '');
  return decodePath(path.slice(`${path}/`.startsWith(base) ? base.length : 1));
}

export function isSiteFile(file: string, { options: { robotsTxt, sitemap } }: Config): boolean {
  if (file === 'robots.txt') return !!robotsTxt;
  return !!sitemap && file.endsWith('.xml') && possibleSitemapNames(sitemap, 0).includes(file);
}

/** Not for what Vite serves, nor for a file of another kind, unless a browser is navigating to it. */
export const mayBePage = (file: string, { method, headers }: Request): boolean =>
  method === 'GET' &&
  (!!headers.accept?.includes('text/html') || !/(^|\/)(@|node_modules\/)|\.(?!html$)[a-z]\w*$/i.test(file));

export const isReport = (file: string): boolean => pageKey(file) === `/${REPORT}`;

const TYPES: Record<string, string> = {
  xml: 'application/xml',
  txt: 'text/plain; charset=utf-8',
  json: 'application/json',
};

/** Sends a byte string, or 404. A missing sitemap must not fall back to an app's index.html. */
export function send(response: ServerResponse, file: string, bytes: string | undefined, note = ''): void {
  response.writeHead(bytes === undefined ? 404 : 200, {
    'Content-Type': bytes === undefined ? 'text/plain' : (TYPES[file.split('.').at(-1) ?? ''] ?? 'text/html'),
    'Cache-Control': 'no-store',
  });
  response.end(bytes ?? `There is no ${file}. ${note}`, 'latin1');
}

export const previewNote = (caveat: string): string => `A preview from the dev server. ${caveat}`;

async function siteFile(
  config: Config,
  host: DevHost,
  file: string,
  origin: string,
): Promise<string | undefined> {
  const content = (await planDraft(config, host.draft(origin))).read(file);
  const note = previewNote(host.caveat);
  // Nothing may stand before an XML declaration, or before a byte-order mark.
  return content && file.endsWith('.xml')
    ? `${content}<!-- ${note} -->\n`
    : content?.replace(/^(\xEF\xBB\xBF)?/, `$&# ${note}\n\n`);
}

async function pageAnswer(config: Config, host: DevHost, path: string): Promise<PageAnswer> {
  const built = host.draft();
  const { model, diagnostics } = await planDraft(config, built);
  const below = `${path}/`.startsWith(host.base) ? path.slice(host.base.length) : path.slice(1);
  const explanation = explain(model, new Urls(model.urls).base + below, 'Googlebot');
  const { sources = [] } = built.pages?.find(({ file }) => file === explanation.file) ?? {};
  const own = new Set([explanation.file, explanation.source, ...sources.map(({ file }) => file)]);
  return {
    explanation,
    diagnostics: diagnostics.filter(({ file, code }) => (file ? own.has(file) : code === 'site-missing')),
    notes: model.staging ? [STAGING_NOTE] : [],
  };
}

/** Undefined unless it is a page of the public folder that a build would change. */
function publicPage(config: Config, host: DevHost, file: string): string | undefined {
  const isPage = file.endsWith('.html') && !/(^|[/\\])\.\.[/\\]|\0/.test(file);
  const bytes = isPage && host.publicDir && readIfThere(`${host.publicDir}/${file}`, 'latin1');
  if (!bytes) return undefined;
  const alone = { dir: undefined, unwritten: { [file]: bytes }, pages: [], diagnostics: [] };
  const page = previewPage(config, { ...host.draft(), ...alone }, file);
  return page === bytes ? undefined : page;
}

/** Answers for robots.txt, the sitemap, the report and the public folder's pages. */
export function serveDrafts(config: Config, host: DevHost): Middleware {
  const answer = async (request: Request, response: ServerResponse): Promise<boolean> => {
    const file = requestedFile(request, host.base);
    const url = () =>
      new URL(request.originalUrl ?? request.url ?? '/', `http://${request.headers.host ?? 'localhost'}`);
    if (isSiteFile(file, config) && !host.isEndpoint?.(file)) {
      send(response, file, await siteFile(config, host, file, url().origin), previewNote(host.caveat));
    } else if (isReport(file)) {
      const { model, diagnostics } = await planDraft(config, host.draft());
      send(
        response,
        file,
        toByteString(reportPage(reportData(model, diagnostics, { note: previewNote(host.caveat) }))),
      );
    } else if (file === PAGE_ANSWER) {
      const json = JSON.stringify(await pageAnswer(config, host, url().searchParams.get('path') ?? '/'));
      send(response, file, toByteString(json));
    } else {
      const page = publicPage(config, host, file);
      if (page === undefined) return false;
      send(response, file, page);
    }
    return true;
  };
  return (request, response, next) =>
    answer(request, response).then(
      (isDone) => isDone || next(),
      (error) =>
        error instanceof CrawlmarkError
          ? response.writeHead(500, { 'Content-Type': TYPES.txt }).end(error.message)
          : next(error),
    );
}
