// A built folder doesn't show what a server renders on demand. So our part of the server's code says it.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { openFolder } from '../files/folder.js';
import type { OnDemandRoute } from '../model/built.js';
import { routeFinder } from '../model/find-page.js';

/** Where adapters put the server, for a folder of static files. */
function serverFolders(dir: string): string[] {
  const top = /^(.*)[/\\]client(?:[/\\]|$)/s.exec(path.resolve(dir))?.[1];
  const ofClient = top ? [`${top}/server`, `${top}/../.vercel/output/functions`] : [];
  const beside = path.basename(path.resolve(dir)) === 'static' ? '../functions' : '../.netlify/build';
  return [...ofClient, path.join(dir, '_worker.js'), path.join(dir, beside)];
}

export const servedRoutesNote = (routes: readonly OnDemandRoute[]): string =>
  `crawlmark-routes:${Buffer.from(JSON.stringify(routes.map(({ regex }) => regex))).toString('base64url')}`;

/** Tells whether the server beside this folder renders a page. Its code is read only if anyone asks. */
export function servedFinder(dir: string): (key: string) => boolean {
  let routeAt: ((key: string) => unknown) | undefined;
  return (key) => {
    routeAt ??= routeFinder(servedRoutes(dir));
    return !!routeAt(key);
  };
}

function servedRoutes(dir: string): Pick<OnDemandRoute, 'regex'>[] {
  for (const server of serverFolders(dir)) {
    const folder = openFolder(existsSync(`${server}/.`) ? server : undefined);
    for (const file of folder.files.filter((name) => /\.m?js$/.test(name))) {
      const note = /crawlmark-routes:([\w-]+)/.exec(folder.read(file) ?? '')?.[1];
      if (note) return JSON.parse(`${Buffer.from(note, 'base64url')}`).map((regex: string) => ({ regex }));
    }
  }
  return [];
}
