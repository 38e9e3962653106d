import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { disallowOrigin } from '../intent.js';
import type { Page, RouteRecord } from '../site-model.js';

/** Reports the flags that can't take effect, on a host that has no hook in a response. */
export function reportUntagged(pages: readonly Page[], routes: readonly RouteRecord[]): Diagnostic[] {
  const untagged = [
    ...pages
      .filter(({ intent }) => intent.robots.length > 0)
      .map(({ path, source }) => `${path} (${source})`),
    ...routes
      .filter(({ intent, isBlocked }) => intent.robots.length > 0 || (disallowOrigin(intent) && !isBlocked))
      .map(({ pattern, source }) => `${pattern} (${source})`),
  ];
  return untagged.length > 0 ? [diagnose('on-demand-untagged', {}, untagged)] : [];
}
