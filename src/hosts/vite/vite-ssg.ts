import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import { decodePath } from '../../common/decode-path.js';
import { foldPath } from '../../common/paths.js';
import { diagnose, formatDiagnostic } from '../../diagnostics/diagnostic.js';
import type { Config } from '../../flags/config.js';
import { pageKey } from '../../model/urls.js';
import { atExit } from '../at-exit.js';
import { readSourceFile } from '../source-files.js';
import { runFor, viteBuilt } from './host.js';
import { type MarkdownPage, markdownSite, takeMarkdown, withSourceFolder } from './markdown.js';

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

export interface SsgOptions {
  dirStyle?: 'flat' | 'nested';
  htmlFileName?(file: string): string | undefined | Promise<string | undefined>;
  onBeforePageRender?(route: string, template: string, context: AppContext): unknown;
  onFinished?(): unknown;
}

/** vite-ssg's client build looks like any app's, but for the input and the manifest that it asks for. */
export function isViteSsg({ build }: ResolvedConfig): boolean {
  const input = build.rollupOptions?.input as Record<string, string> | undefined;
  return build.ssr
    ? process.env.VITE_SSG === 'true'
    : !!build.ssrManifest && !!input?.app?.endsWith('index.html');
}

/** Lets a Markdown component say, on the server, which file it is. Markdown may also be imported as text. */
export function nameVueComponent(code: string, id: string, file: string): string {
  const name = `Reflect.set(Object(__module.default), '__crawlmark', ${JSON.stringify(file)});`;
  return `${code}\nimport * as __module from ${JSON.stringify(id)};\n${name}`;
}

/** By root. Only vite-ssg's own builds see a `--base`, and they are made with other copies of the plugin. */
const builds = new Map<string, { base: string; disarm(): void }>();

/** A script that passes vite-ssg an `onFinished` of its own replaces ours without a word. */
export function expectFinish({ root, base }: ResolvedConfig): void {
  const instead = "Move onFinished from the call of vite-ssg's build() to ssgOptions in the Vite config.";
  builds.get(foldPath(root))?.disarm();
  const disarm = atExit((exitCode) => {
    if (exitCode !== 0) return;
    console.error(
      formatDiagnostic(
        diagnose('host-unsupported', {}, 'this vite-ssg build, which never called it', instead),
      ),
    );
    process.exitCode = 1;
  });
  builds.set(foldPath(root), { base, disarm });
}

/** Hooks that vite-ssg finds in the Vite config. They call the user's own. Any other host ignores them. */
export function ssgHooks(config: Config, resolved: () => ResolvedConfig, given: SsgOptions = {}): SsgOptions {
  const { onBeforePageRender, onFinished } = given;
  const pages = new Map<string, Omit<MarkdownPage, 'file'>>();
  return {
    onBeforePageRender(route, template, context) {
      const { matched = [], params = {} } = context.router?.currentRoute.value ?? {};
      const shown: string[] = [];
      context.app.mixin({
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
        const name = route.replace(/^\//, '');
        const usual =
          given.dirStyle === 'nested'
            ? path.posix.join(name, 'index.html')
            : `${name.replace(/(?<=^|\/)$/, 'index')}.html`;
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
