// Tags pages that are rendered for a request: in dev, and on demand. No node: modules here.

import type { APIContext } from 'astro';
import { toBytes, toText } from '../../common/bytes.js';
import { applySplices } from '../../common/splices.js';
import type { FlagSource } from '../../flags/source.js';
import { readMarkup } from '../../formats/html/facts.js';
import { placementIn } from '../../formats/html/placement.js';
import { setRobotsTag } from '../../formats/html/robots-tag.js';
import { intentOf } from '../../model/intent.js';
import { headOf } from '../../model/known-page.js';
import { ownerByName } from '../../model/ownership/by-name.js';
import { type AstroEntryUse, type DevPass, PASS_HEADER, type Trace } from './bridge.js';
import type { AstroEntry } from './entry.js';
import { useOf } from './entry-uses.js';
import { HeldBody } from './held-body.js';
import { warnOfLostFlags } from './lost-flags.js';
import type { Site } from './site.js';
import { keyOfPath, type Tracer } from './trace.js';

export const isHtml = (response: Response): boolean =>
  !!response.body && !!response.headers.get('content-type')?.includes('text/html');

export async function tagLivePage(
  context: APIContext,
  response: Response,
  tracer: Tracer,
  site: Site,
): Promise<Response> {
  const { manifest, pagesOption, flagsOf } = site;
  const { locales, routes, policy } = manifest;
  const fromRules = pagesOption.sourcesFor(
    keyOfPath(context.originPathname ?? context.url.pathname, manifest.base),
  );
  const ownerOn = (seen: Trace) => ownerByName(seen, locales) as AstroEntryUse | undefined;
  const sourcesOf = (seen: Trace): FlagSource[] => {
    const owner = ownerOn(seen);
    return [owner ? flagsOf(owner) : [], seen.sources, routes[seen.route]?.source ?? [], fromRules].flat();
  };
  const robotsOf = (sources: FlagSource[]) => intentOf(sources, policy).robots;
  const describe = (entry: AstroEntry) => useOf(entry, manifest, site.reader);

  const held = response.body && isHtml(response) ? new HeldBody(response.body.getReader()) : undefined;
  await held?.readHead();

  // Whether an entry's body is output shows only at the end, so a page that may be a flagged entry's waits for it.
  // So does, in dev, any page that a build will render whole.
  const early = tracer.trace();
  const earlySources = sourcesOf(early);
  const isHeld =
    !!held &&
    (context.isPrerendered ||
      site.isNamedForFlagged(early) ||
      robotsOf([...earlySources, ...tracer.namesakes().map(describe).flatMap(flagsOf)]).length > 0);
  if (isHeld) await held.readAll();

  const seen = isHeld ? tracer.trace(() => toText(held.bytes())) : early;
  const sources = isHeld ? sourcesOf(seen) : earlySources;
  const fetchedAlone = held && response.ok ? tracer.namesakes({ inLists: false }).map(describe) : [];
  const applied = { seen, sources, fetchedAlone, isPrerendered: context.isPrerendered };
  if (isHeld || !held) warnOfLostFlags(seen, applied, site);
  const robots = robotsOf(sources);
  if (!held && robots.length === 0 && !(manifest.isDev && response.headers.has('Location'))) return response;

  const headers = new Headers(response.headers);
  const markup = held && robots.length > 0 ? readMarkup(held.bytes()) : undefined;
  const placement = markup?.facts.isDocument ? placementIn(markup) : undefined;
  if (manifest.isDev) {
    const pass: DevPass = {
      route: seen.route,
      owner: ownerOn(seen),
      computed: seen.sources,
      diagnostics: seen.diagnostics,
      replaced: headOf({ robotsTags: placement?.own }),
    };
    headers.append(PASS_HEADER, encodeURIComponent(JSON.stringify(pass)));
  }
  if (robots.length > 0) headers.append('X-Robots-Tag', robots.join(', '));
  const splices = placement && setRobotsTag(placement, robots, { isStaging: policy.staging });
  const tagged = markup && splices && toBytes(applySplices(markup.html, splices));
  if (tagged) headers.delete('Content-Length');
  const body =
    held?.resume(tagged, isHeld ? undefined : () => warnOfLostFlags(tracer.trace(), applied, site)) ??
    response.body;
  return new Response(body, { status: response.status, statusText: response.statusText, headers });
}
