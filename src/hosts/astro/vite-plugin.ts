import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'vite';
import { foldPath, isSamePath } from '../../common/paths.js';
import { withoutBlock } from '../../model/pages/scan.js';
import { listenerName, type Manifest } from '../../runtime/astro/bridge.js';
import { hostChanged } from '../../runtime/astro/internals.js';
import { wrapDefaultExport } from '../default-export.js';
import { runtimeFile } from '../runtime-file.js';
import { handingOver } from './content-config.js';
import { CONTENT_MODULE, patchContentModule, showsLastUpdated } from './internals.js';
import type { AstroProject } from './project.js';

const LOADER_ID = '\0virtual:crawlmark';
export const MANIFEST_ID = '\0virtual:crawlmark/current';

/** Decides how our runtime and its libraries get into a build. */
function runtimePlugin(project: () => AstroProject): Plugin {
  const [middleware, handler, watcher] = [
    runtimeFile('middleware'),
    runtimeFile('handler'),
    runtimeFile('watch'),
  ];
  const bundled = new Set([foldPath(handler)]);
  return {
    name: 'crawlmark:runtime',
    enforce: 'pre',
    resolveId(id, importer = '') {
      if (this.environment.mode !== 'build') return undefined;
      const file = id === './handler.js' && isSamePath(importer, middleware) ? handler : id === watcher && id;
      // With no adapter the bundle runs once, here. Node loads this code much sooner than Vite bundles it.
      if (!project().astro.adapter)
        return file ? { id: pathToFileURL(file).href, external: true } : undefined;
      // A server is often installed without development dependencies, so it must carry our libraries.
      if (!bundled.has(foldPath(importer))) return undefined;
      const imported = createRequire(importer).resolve(id).replaceAll('\\', '/');
      bundled.add(foldPath(imported));
      return imported;
    },
  };
}

/** Connects the modules that Astro renders with to our middleware. */
export function vitePlugins(project: () => AstroProject, manifest: () => Promise<Manifest>): Plugin[] {
  const watcher = runtimeFile('watch');
  const importSelf = (id: string) => `\nimport * as __self from ${JSON.stringify(id)};\n`;
  // Code that is only added at the end moves nothing, so source maps hold.
  const unmoved = (code: string) => ({ code, map: null });
  return [
    runtimePlugin(project),
    {
      name: 'crawlmark:manifest',
      enforce: 'pre',
      resolveId: (id) => (id.startsWith(LOADER_ID.slice(1)) ? `\0${id}` : undefined),
      async load(id) {
        if (id !== LOADER_ID && id !== MANIFEST_ID) return undefined;
        // In dev the manifest changes with each edit. In a build it must be no chunk of its own: edge bundlers refuse one.
        if (id === LOADER_ID && this.environment.mode === 'dev') {
          return `export default async () => (await import(${JSON.stringify(MANIFEST_ID.slice(1))})).default();`;
        }
        const { decided, ...rest } = await manifest();
        const json = JSON.stringify(JSON.stringify(rest));
        return `const manifest = { ...JSON.parse(${json}), decided: ${JSON.stringify(decided)} };\nexport default () => manifest;`;
      },
      // Astro would print an .html page's frontmatter into the page.
      transform(html, id) {
        if (!id.endsWith('.html')) return undefined;
        const rest = withoutBlock(html, project().config.reader);
        return rest === html ? undefined : unmoved(rest);
      },
    },
    {
      name: 'crawlmark:trace',
      enforce: 'post',
      transform(code, id, options) {
        if (!options?.ssr) return undefined;
        if (showsLastUpdated(id, code)) project().showsGitDates = true;
        if (id === CONTENT_MODULE) return unmoved(patchContentModule(code, watcher));
        if (/\/content[./]config\.m?[jt]s$/.test(id) && !id.includes('/node_modules/')) {
          const listener = `globalThis[Symbol.for(${JSON.stringify(listenerName(project().root))})]`;
          return unmoved(`${code}\n${handingOver(this.parse(code), `${listener}?.watchCollections`)}`);
        }
        const helpers = `\nimport * as __crawlmark from ${JSON.stringify(watcher)};\n`;
        if (id.endsWith('/StarlightPage.astro')) {
          const wrapped = wrapDefaultExport(
            code,
            this.parse(code),
            (name) => `__crawlmark.watchStarlightPage(${name})`,
          );
          if (!wrapped) throw hostChanged('<StarlightPage> has no component that we know');
          return unmoved(wrapped + helpers);
        }
        const route = id.endsWith('.astro') && project().sources.computingRoute(id);
        return route
          ? unmoved(
              `${code}${importSelf(id)}${helpers}__crawlmark.registerModule(${JSON.stringify(route)}, __self);`,
            )
          : undefined;
      },
    },
  ];
}
