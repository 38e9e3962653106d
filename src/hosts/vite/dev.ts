import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import { toByteString, toText } from '../../common/bytes.js';
import { readIfThere } from '../../files/access.js';
import { fromRoot } from '../../files/paths.js';
import type { Config } from '../../flags/config.js';
import type { Built } from '../../model/built.js';
import { isHtmlFile } from '../../model/urls.js';
import { previewPage } from '../../pipeline.js';
import { type Middleware, serveDrafts } from '../dev-server.js';
import { readEntry } from './entry.js';
import { viteBuilt } from './host.js';

const asPages = (entries: ReturnType<typeof readEntry>[]): Partial<Built> => ({
  pages: entries.map(({ source }) => ({ file: source.file, sources: [source], kind: 'page' })),
  unwritten: Object.fromEntries(entries.map(({ source, html }) => [source.file, toByteString(html)])),
  diagnostics: entries.flatMap(({ problems }) => problems),
});

export function markDevPage(config: Config, vite: ResolvedConfig, html: string, filename: string): string {
  const entry = readEntry(vite.root, filename, html, config.reader);
  const built = viteBuilt({ root: vite.root, publicDir: '' }, { base: vite.base });
  return toText(previewPage(config, { ...built, ...asPages([entry]) }, entry.source.file) ?? '');
}

export function plainMiddleware(config: Config, vite: ResolvedConfig): Middleware {
  const { root, base, publicDir } = vite;
  const input = vite.build.rollupOptions?.input ?? 'index.html';
  const inputs = typeof input === 'string' ? [input] : Object.values(input);
  const files = inputs.map((input) => fromRoot(root, input)).filter(isHtmlFile);
  return serveDrafts(config, {
    base,
    caveat: 'Bundled files, and what other plugins write, are known only to a build.',
    publicDir,
    draft(site) {
      const entries = files.flatMap((file) => {
        const html = readIfThere(path.join(root, file), 'utf8');
        return html === undefined ? [] : readEntry(root, path.join(root, file), html, config.reader);
      });
      return { ...viteBuilt(vite, { base, site }), ...asPages(entries), dir: publicDir };
    },
  });
}
