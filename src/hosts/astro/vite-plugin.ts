import { realpathSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Plugin } from 'vite';
import { takeFrontmatter } from '../../output/page-file.js';
import { fromRoot, readSourceText } from '../source-files.js';
import { listenerName, type Manifest } from './bridge.js';
import { readComponentFlags } from './component-flags.js';
import { CONTENT_MODULE, isMiddlewareChain, patchContentModule } from './internals.js';
import type { AstroProject } from './project.js';

const LOADER_ID = '\0virtual:crawlmark';
export const MANIFEST_ID = '\0virtual:crawlmark/current';

/** A file of the built package. This module is bundled into a file beside them. */
export const packageFile = (name: string): string =>
  fileURLToPath(new URL(name, import.meta.url)).replaceAll('\\', '/');

/** Connects the modules that Astro renders with to our middleware. */
export function vitePlugins(project: () => AstroProject, manifest: () => Promise<Manifest>): Plugin[] {
  const watcher = packageFile('astro-watch.js');
  const importSelf = (id: string) => `\nimport * as __self from ${JSON.stringify(id)};\n`;
  // Code that is only added at the end moves nothing, so source maps hold.
  const unmoved = (code: string) => ({ code, map: null });
  return [
    {
      name: 'crawlmark:manifest',
      enforce: 'pre',
      async resolveId(id, importer) {
        if (id.startsWith(LOADER_ID.slice(1))) return `\0${id}`;
        const ours =
          id === watcher || (id === './astro-runtime.js' && importer?.endsWith('/astro-middleware.js'));
        if (!ours && !isMiddlewareChain(id, importer)) return undefined;
        // With no adapter the bundle runs once, here. Node loads this code much sooner than Vite bundles it.
        if (this.environment.mode !== 'build' || project().astro.adapter) return undefined;
        const file = ours ? packageFile(path.basename(id)) : (await this.resolve(id, importer))?.id;
        return file && path.isAbsolute(file) ? { id: pathToFileURL(file).href, external: true } : undefined;
      },
      async load(id) {
        if (id !== LOADER_ID && id !== MANIFEST_ID) return undefined;
        // In dev the manifest changes with each edit. In a build it must be no chunk of its own: edge bundlers refuse one.
        if (id === LOADER_ID && this.environment.mode === 'dev') {
          return `export default async () => (await import(${JSON.stringify(MANIFEST_ID.slice(1))})).default();`;
        }
        const { additions, ...rest } = await manifest();
        const json = JSON.stringify(JSON.stringify(rest));
        return `const manifest = { ...JSON.parse(${json}), additions: ${JSON.stringify(additions)} };\nexport default () => manifest;`;
      },
      // Astro would print an .html page's frontmatter into the page.
      transform(html, id) {
        if (!id.endsWith('.html')) return undefined;
        const rest = takeFrontmatter(id, { html }, project().config.reader, []).html;
        return rest === html ? undefined : unmoved(rest);
      },
    },
    {
      name: 'crawlmark:trace',
      enforce: 'post',
      transform(code, id, options) {
        if (!options?.ssr) return undefined;
        if (id === CONTENT_MODULE) return unmoved(patchContentModule(code, watcher));
        if (/\/content[./]config\.m?[jt]s$/.test(id) && !id.includes('/node_modules/')) {
          const listener = `globalThis[Symbol.for(${JSON.stringify(listenerName(project().root))})]`;
          return unmoved(`${code}${importSelf(id)}${listener}?.watchCollections(__self.collections);`);
        }
        if (!id.endsWith('.astro')) return undefined;
        const { root, config } = project();
        const file = fromRoot(root, id);
        const text = readSourceText(root, file) ?? '';
        if (readComponentFlags({ file, text, isPage: true }, config.reader, []).computed.length === 0)
          return undefined;
        const register = `import { registerModule as __register } from ${JSON.stringify(watcher)};`;
        return unmoved(
          `${code}${importSelf(id)}${register}\n__register(${JSON.stringify(realpathSync(id))}, __self);`,
        );
      },
    },
  ];
}
