import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import { decodePath } from '../../common/decode-path.js';
import { foldPath } from '../../common/paths.js';
import { walk } from '../../files/walk.js';
import type { Config } from '../../flags/config.js';
import { pageKey } from '../../model/urls.js';
import { failAtExit } from '../failed-build.js';
import { isMarkdown, readSourceFile } from '../source-files.js';
import type { Generator, SsgHooks, SsgOptions } from './generator.js';
import { guardClientOutput, hasPlugin, runFor, viteBuilt } from './host.js';
import {
  fromSources,
  type MarkdownPage,
  markdownSite,
  noteMarkdown,
  takeMarkdown,
  withSourceFolder,
} from './markdown.js';
import { unsupported } from './unsupported.js';

interface Component {
  __crawlmark?: string;
}

interface AppContext {
  app: { mixin(mixin: { beforeCreate(this: { $options: Component }): void }): unknown };
  router?: {
    currentRoute: {
      value: {
        params: Record<string, string | string[]>;
        matched: { path: string; components?: { default?: Component } }[];
      };
    };
  };
}

/** File routers' plugins. They take their pages from `src/pages`, unless told otherwise. */
const FILE_ROUTER = /^(vite-plugin-pages|(unplugin-)?vue-router)$/;

export function viteSsg(config: Config, vite: ResolvedConfig): Generator {
  return {
    previews: 'output',
    buildStart() {
      guardClientOutput(vite);
      expectFinish(vite);
    },
    markComponent: ({ code, id, file }) =>
      /\bdefault\b/.test(code) ? nameVueComponent(code, id, file) : undefined,
    buildEnd: (context) => noteMarkdown(vite.root, context.getModuleIds()),

    sourcePages(isWanted) {
      const { dirStyle } = (vite as { ssgOptions?: SsgOptions }).ssgOptions ?? {};
      const files = hasPlugin(vite, FILE_ROUTER) ? walk(path.join(vite.root, 'src/pages')).files : [];
      const pages = files
        .filter((file) => (isMarkdown(file) || file.endsWith('.vue')) && !file.includes('['))
        .map((file) => {
          const route = file.replace(/\([^/]*\)\//g, '').replace(/((^|\/)index)?\.\w+$/, '');
          return { file: usualFile(route, dirStyle), source: `src/pages/${file}` };
        });
      return fromSources(config, viteBuilt(vite, { base: vite.base, cleanUrls: true }), pages, isWanted);
    },
  };
}

function usualFile(route: string, dirStyle: SsgOptions['dirStyle']): string {
  const name = route.replace(/^\//, '');
  return dirStyle === 'nested'
    ? path.posix.join(name, 'index.html')
    : `${name.replace(/(?<=^|\/)$/, 'index')}.html`;
}

/** Lets a Markdown component say, on the server, which file it is. Markdown may also be imported as text. */
function nameVueComponent(code: string, id: string, file: string): string {
  const name = `Reflect.set(Object(__module.default), '__crawlmark', ${JSON.stringify(file)});`;
  return `${code}\nimport * as __module from ${JSON.stringify(id)};\n${name}`;
}

/** By root. Only vite-ssg's own builds see a `--base`, and they are made with other copies of the plugin. */
const builds = new Map<string, { base: string; disarm(): void }>();

/** A script that passes vite-ssg an `onFinished` of its own replaces ours without a word. */
function expectFinish({ root, base }: ResolvedConfig): void {
  const instead = "Move onFinished from the call of vite-ssg's build() to ssgOptions in the Vite config.";
  builds.get(foldPath(root))?.disarm();
  const disarm = failAtExit(unsupported('this vite-ssg build, which never called it', instead));
  builds.set(foldPath(root), { base, disarm });
}

/** They call the user's own. */
export function ssgHooks(config: Config, resolved: () => ResolvedConfig, given: SsgOptions): SsgHooks {
  const { onBeforePageRender, onFinished } = given;
  const pages = new Map<string, Omit<MarkdownPage, 'file'>>();
  return {
    onBeforePageRender(route, template, context) {
      const { app, router } = context as AppContext;
      const { matched = [], params = {} } = router?.currentRoute.value ?? {};
      const shown: string[] = [];
      app.mixin({
        beforeCreate() {
          if (this.$options.__crawlmark) shown.push(this.$options.__crawlmark);
        },
      });
      pages.set(route, {
        key: pageKey(decodePath(route)),
        route: matched.at(-1)?.path ?? '',
        params: Object.values(params).map((value) => [value].flat().join('/')),
        own: matched.at(-1)?.components?.default?.__crawlmark,
        shown,
      });
      return onBeforePageRender?.(route, template, context);
    },

    async onFinished() {
      const vite = resolved();
      builds.get(foldPath(vite.root))?.disarm();

      const built: MarkdownPage[] = [];
      for (const route of [...pages.keys()].sort()) {
        const usual = usualFile(route, given.dirStyle);
        built.push({
          ...(pages.get(route) as MarkdownPage),
          file: path.posix.normalize((await given.htmlFileName?.(usual)) || usual),
        });
      }
      const markdown = markdownSite(
        vite.root,
        withSourceFolder(vite.root, takeMarkdown(vite.root)),
        built,
        config.reader,
      );
      // index.html is the template of every page, and so no page's own file.
      const diagnostics = [...markdown.diagnostics];
      const { source } = readSourceFile(vite.root, 'index.html', config.reader, diagnostics);
      const template = { ...source, file: 'index.html (the template of all pages)', names: [] };
      // The router knows a page as /a, whichever file holds it.
      const site = viteBuilt(vite, { base: builds.get(foldPath(vite.root))?.base, cleanUrls: true });
      const dir = path.resolve(vite.root, vite.build.outDir);
      const entries = { ...markdown.entries, [source.file]: template };
      await runFor(vite, config, { ...site, dir, pages: markdown.pages, entries, diagnostics }, onFinished);
    },
  };
}
