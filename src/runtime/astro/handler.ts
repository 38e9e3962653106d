// The middleware's work. It runs on any runtime: no node: modules, no gray-matter.
import type { APIContext, MiddlewareHandler } from 'astro';

import { marker } from '../marker.js';
import { type Decided, listenerFor, type Manifest } from './bridge.js';
import { isErrorResponse } from './internals.js';
import { joinLiveRobotsTxt, pruneLiveSitemap, withBody } from './live-files.js';
import { isHtml, tagLivePage } from './live-page.js';
import { type Site, siteOf } from './site.js';
import { Tracer } from './trace.js';

/** A rewrite or a locale's fallback passes through again with another URL, but the same locals. */
const firstPaths = new WeakMap<object, string>();

export function createMiddleware(loadManifest: () => Manifest | Promise<Manifest>): MiddlewareHandler {
  let site: Site | undefined;
  return async (context, next) => {
    const manifest = await loadManifest();
    if (site?.manifest !== manifest) site = siteOf(manifest);
    const isBuilding = context.isPrerendered && !manifest.isDev;
    if (isBuilding && !firstPaths.has(context.locals)) firstPaths.set(context.locals, context.url.pathname);

    const current = site;
    const tracer = new Tracer(context, current);
    try {
      const response = await next();
      if (isBuilding) {
        // Astro saves what a page returns as HTML, whatever type it gives.
        const isPage = isHtml(response) || (response.body && context.routePattern in manifest.routes);
        return isPage && !manifest.endpoints.includes(context.routePattern)
          ? await handOver(context, response, tracer, manifest)
          : response;
      }
      const { additions, sitemapRoutes } = response.status === 200 ? current.decided : ({} as Decided);
      if (context.routePattern === '/robots.txt')
        return additions ? await joinLiveRobotsTxt(response, additions) : response;
      const judge = sitemapRoutes?.includes(context.routePattern) && response.body && current.judge();
      if (judge) return await pruneLiveSitemap(response, judge);
      return await tagLivePage(context, response, tracer, current);
    } finally {
      tracer.close();
    }
  };
}

async function handOver(context: APIContext, response: Response, tracer: Tracer, { root }: Manifest) {
  const { takeTrace, wantsBodies } = listenerFor(root) ?? {};
  const isError = isErrorResponse(context, response);
  // The trace is whole only once the page has rendered to its end, as one of known length has.
  const mayPass =
    takeTrace && !wantsBodies?.() && response.headers.has('Content-Length') && !tracer.needsText();
  const body = mayPass ? undefined : await response.arrayBuffer();
  const trace = { ...tracer.trace(body && (() => new TextDecoder().decode(body))), isError };
  if (!takeTrace) return withBody(response, new Blob([body ?? '', marker(trace)]));
  const sent = body ? withBody(response, body) : response;
  takeTrace(firstPaths.get(context.locals) ?? '', trace, body, isError ? () => sent.bodyUsed : undefined);
  return sent;
}
