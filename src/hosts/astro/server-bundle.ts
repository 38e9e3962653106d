// The middleware serves a robots.txt or a sitemap that is rendered on demand. It is bundled before the model is known.
import { fileURLToPath } from 'node:url';
import { commit } from '../../files/commit.js';
import { openFolder } from '../../files/folder.js';
import type { SiteModel } from '../../model/site-model.js';
import { additionsOf } from '../../outputs/robots-txt.js';
import type { Decided, JudgedSite } from '../../runtime/astro/bridge.js';
import { hostChanged } from '../../runtime/astro/internals.js';
import type { AstroProject } from './project.js';

export const DECIDED_PLACEHOLDER = '@@crawlmark-decided@@';

export function putModelInServer(
  { astro: { build, outDir }, sitemapRoutes }: AstroProject,
  model: SiteModel,
): void {
  const decided: Decided = {
    additions: model.robotsTxt.isOnDemand ? additionsOf(model) : undefined,
    sitemapRoutes,
    site: sitemapRoutes.length > 0 ? JSON.stringify(judgedSite(model)) : undefined,
  };
  const text = JSON.stringify(decided).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const placeholder = new RegExp(`["'\`]${DECIDED_PLACEHOLDER}["'\`]`);
  for (const dir of [build.server, outDir]) {
    const server = openFolder(fileURLToPath(dir));
    for (const file of server.files.filter((name) => /\.m?js$/.test(name))) {
      const found = placeholder.exec(server.read(file) ?? '');
      if (!found) continue;
      commit(server, [{ file, splices: [{ start: found.index, end: found.index + found[0].length, text }] }]);
      return;
    }
  }
  throw hostChanged('the server bundle has no place for what the build has decided');
}

/** As much of the model as it takes to judge a URL. */
function judgedSite({ kind, urls, robotsTxt, platform, routes, pages }: SiteModel): JudgedSite {
  const slim = pages.map(({ kind, file, path, intent, leadsAway, listing, facts }) => ({
    ...{ kind, file, path, intent, leadsAway, listing },
    facts: facts?.robotsTags && { isDocument: true, robotsTags: facts.robotsTags },
  }));
  return { kind, urls, robotsTxt, platform, routes, pages: slim };
}
