import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import type { Built } from '../built.js';
import { disallowOrigin } from '../intent.js';
import type { Page, RouteRecord } from '../site-model.js';

/** Reports the flags that can't take effect, on a host that has no hook in a response. */
export function reportUntagged(
  built: Built,
  pages: readonly Page[],
  routes: readonly RouteRecord[],
): Diagnostic[] {
  const pageFiles = new Set(built.onDemand?.flatMap(({ isPage, file }) => (isPage ? file : [])));
  // Staging alone asks nothing of an endpoint.
  const wantsTag = ({ intent, source = '' }: Page | RouteRecord) =>
    intent.robots.length > 0 && (intent.origins.length > 0 || pageFiles.has(source));
  // These hosts name a route by its file.
  const builtSources = new Set(built.pages?.flatMap(({ rendering }) => rendering?.route ?? []));
  const { partial = [], live = [] } = Object.groupBy(
    routes.filter((route) => wantsTag(route) || (disallowOrigin(route.intent) && !route.isBlocked)),
    ({ source }) => (builtSources.has(source) ? 'partial' : 'live'),
  );
  const label = ({ pattern, source }: RouteRecord) => `${pattern} (${source})`;
  const untagged = [
    ...pages.filter(wantsTag).map(({ path, source }) => `${path} (${source})`),
    ...live.map(label),
  ];
  return [
    untagged.length > 0 ? diagnose('on-demand-untagged', {}, untagged) : [],
    // Most often all of its pages are prerendered, and it answers 404 for the rest.
    partial.length > 0 ? diagnose('prerendered-only', {}, partial.map(label)) : [],
  ].flat();
}
