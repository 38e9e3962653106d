import { existsSync } from 'node:fs';
import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import { DiskFolder } from '../../output/disk-folder.js';
import { asByteString, decodeUtf8, MemoryFolder } from '../../output/folder.js';
import { isHtmlFile } from '../../pages/urls.js';
import type { Config } from '../../pipeline.js';
import {
  isSiteFile,
  type Middleware,
  markDraftPage,
  requestedFile,
  send,
  serveDrafts,
} from '../dev-server.js';
import { fromRoot } from '../source-files.js';
import { baseSite } from './host.js';

export function markDevPage(config: Config, vite: ResolvedConfig, html: string, filename: string): string {
  const file = fromRoot(vite.root, filename);
  const folder = new MemoryFolder(new Map([[file, asByteString(html)]]));
  return decodeUtf8(markDraftPage(config, baseSite(config, vite, folder, { base: vite.base }), file) ?? '');
}

export function devMiddleware(config: Config, vite: ResolvedConfig, isPlain: boolean): Middleware {
  const { root, base, publicDir } = vite;
  const draft = (files: string[], site?: string) => {
    const project = new DiskFolder(root);
    const entries = files.flatMap((file) =>
      project.has(file) ? [[file, project.read(file) ?? ''] as const] : [],
    );
    return baseSite(
      config,
      vite,
      new MemoryFolder(new Map(entries), publicDir ? new DiskFolder(publicDir) : undefined),
      { base, site },
    );
  };
  const input = vite.build.rollupOptions?.input ?? 'index.html';
  const inputs = typeof input === 'string' ? [input] : Object.values(input);
  const pages = isPlain ? inputs.map((input) => fromRoot(root, input)).filter(isHtmlFile) : [];
  return serveDrafts(config, {
    base,
    caveat: isPlain
      ? 'Bundled files, and what other plugins write, are known only to a build.'
      : "The generator's pages are known only to a build.",
    // SvelteKit's routes are folders with the file's name.
    isEndpoint: (file) => !isPlain && existsSync(path.join(root, 'src/routes', file)),
    draft: (origin) => draft(pages, origin),
    publicPage: (file) => (publicDir && existsSync(path.join(publicDir, file)) ? draft([]) : undefined),
  });
}

/** Serves the built files at the origin's root too, whatever the base. */
export function previewMiddleware(config: Config, { root, base, build }: ResolvedConfig): Middleware {
  const folder = new DiskFolder(path.resolve(root, build.outDir));
  return (request, response, next) => {
    const file = requestedFile(request, base);
    if (isSiteFile(file, config)) send(response, file, folder.read(file));
    else next();
  };
}
