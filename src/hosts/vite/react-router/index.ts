import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import { decodePath } from '../../../common/decode-path.js';
import { foldPath } from '../../../common/paths.js';
import { type Diagnostic, diagnose } from '../../../diagnostics/diagnostic.js';
import { openFolder } from '../../../files/folder.js';
import { fromRoot } from '../../../files/paths.js';
import type { Config } from '../../../flags/config.js';
import { activeFlags } from '../../../flags/source.js';
import type { Built, BuiltPage } from '../../../model/built.js';
import { isHtmlFile, isIndexFile, pageKey } from '../../../model/urls.js';
import { wrapDefaultExport } from '../../default-export.js';
import { cleanUp, cleanUpIfUnfinished, failAtExit, finished } from '../../failed-build.js';
import { LIST_NAME } from '../../live-lists.js';
import { readSourceFile } from '../../source-files.js';
import type { Component, Context, Generator } from '../generator.js';
import { isServerBuild, runFor, viteBuilt } from '../host.js';
import { fromSources, idOf, noteMarkdown, takeMarkdown, withSourceFolder } from '../markdown.js';
import { routedSite } from '../routed-site.js';
import { RouterRoutes } from './routes.js';
import { countServerBundles, hostChanged, settingsOf, wrapBuildEnd } from './settings.js';

/** The name of a global function that exists only during a build. */
const REPORT = 'crawlmark shown';
const SHELL = '__spa-fallback.html';

interface Underway {
  /** The ids of the Markdown that each page has shown, by the page's key. */
  shown: Map<string, string[]>;
  writtenBundles: number;
  disarm(): void;
}

/** By root, since version 7 makes a new plugin for each of its builds. */
const underway = new Map<string, Underway>();

export function reactRouter(config: Config, vite: ResolvedConfig): Generator {
  const finish = (buildEnd?: () => unknown) => finishBuild(config, vite, buildEnd);
  const isWrapped = vite.command === 'build' && wrapBuildEnd(vite, finish);
  const routes = () => new RouterRoutes(vite.root, settingsOf(vite));
  const prerendersLast = () => settingsOf(vite).future?.unstable_previewServerPrerendering;
  /** Other plugins may add servers of their own, such as workers. */
  const isOwnServer = (context: Context) =>
    isServerBuild(context, vite) && /^ssr($|Bundle_)/.test(context.environment?.name ?? 'ssr');

  return {
    sourcePages: (isWanted) =>
      fromSources(
        config,
        siteOf(vite),
        routes().fixedPages(settingsOf(vite)),
        isWanted,
        settingsOf(vite).appDirectory,
      ),
    isEndpoint: (file) => routes().has(`/${file}`),
    buildStart(context) {
      if (!isServerBuild(context, vite))
        cleanUpIfUnfinished({ dir: clientDirOf(vite), publicDir: vite.publicDir });
      // Every server bundle starts before any is written.
      if (isOwnServer(context)) begin(vite);
    },
    markComponent,
    buildEnd: (context) => noteMarkdown(vite.root, context.getModuleIds()),

    async writeBundle(context) {
      const build = underway.get(foldPath(vite.root));
      if (build && isOwnServer(context)) build.writtenBundles++;
    },
    async closeBundle() {
      const isLast = underway.get(foldPath(vite.root))?.writtenBundles === countServerBundles(vite);
      if (isLast && !isWrapped && !prerendersLast()) await finish();
    },
    async buildApp() {
      if (!isWrapped && prerendersLast()) await finish();
    },
  };
}

const clientDirOf = (vite: ResolvedConfig) =>
  path.resolve(vite.root, settingsOf(vite).buildDirectory, 'client');

function siteOf(vite: ResolvedConfig): Built {
  const base = settingsOf(vite).basename;
  const publicDir = vite.publicDir && path.join(vite.publicDir, base);
  return viteBuilt({ ...vite, publicDir }, { base, answersWithoutSlash: true });
}

/** Pages are prerendered in this process, so a Markdown component can tell the build where it renders. */
function markComponent({ code, file, parse }: Component): string | undefined {
  const wrapped = wrapDefaultExport(
    code,
    parse(),
    (name) => `typeof ${name} !== 'function' ? ${name} : Object.assign((props) => {
      globalThis[Symbol.for('${REPORT}')]?.('${idOf(file)}', __useLocation);
      return ${name}(props);
    }, ${name})`,
  );
  return wrapped && `${wrapped}\nimport { useLocation as __useLocation } from 'react-router';`;
}

function begin(vite: ResolvedConfig): void {
  underway.get(foldPath(vite.root))?.disarm();
  const disarm = failAtExit(hostChanged('its build ended, and no hook of ours saw its pages'));
  const shown: Underway['shown'] = new Map();
  underway.set(foldPath(vite.root), { shown, writtenBundles: 0, disarm });
  Reflect.set(globalThis, Symbol.for(REPORT), (id: string, locate: () => { pathname: string }) => {
    try {
      shown.getOrInsert(pageKey(decodePath(locate().pathname)), []).push(id);
    } catch {
      // It renders outside the router, as for a feed.
    }
  });
}

async function finishBuild(config: Config, vite: ResolvedConfig, buildEnd?: () => unknown): Promise<void> {
  const { shown, disarm } = underway.get(foldPath(vite.root)) ?? {};
  disarm?.();
  underway.delete(foldPath(vite.root));
  Reflect.deleteProperty(globalThis, Symbol.for(REPORT));

  const [settings, site, clientDir] = [settingsOf(vite), siteOf(vite), clientDirOf(vite)];
  const dir = path.resolve(clientDir, `./${settings.basename}`);
  const isNested = dir !== clientDir;
  mkdirSync(dir, { recursive: true });
  const [folder, copied] = [openFolder(dir), openFolder(site.publicDir)];
  const hasServer = settings.ssr === true;
  // Where the home page isn't prerendered, the shell has its place. It answers for every route, so it takes no flags.
  const shell = hasServer || isNested ? undefined : folder.has(SHELL) ? SHELL : 'index.html';

  const imported = takeMarkdown(vite.root);
  const fileById = new Map(imported.map((file) => [idOf(file), file]));
  const routes = new RouterRoutes(vite.root, settings);
  const rendered = folder.files.filter((file) => isIndexFile(file) && file !== shell && !copied.has(file));
  // With a basename, a site's hook often moves the pages, and we would lose sight of them.
  const ownHook = settings.buildEnd && !isNested ? buildEnd : undefined;
  const diagnostics = [
    ...(isNested ? reportOutside(config, vite, site) : []),
    ...(settings.buildEnd && !ownHook ? [diagnose('hook-runs-later', {})] : []),
  ];
  const { built, ...routed } = routedSite(
    config,
    { ...site, diagnostics },
    {
      pages: routes.pages(rendered, (key) => shown?.get(key)?.flatMap((id) => fileById.get(id) ?? []) ?? []),
      live: routes.live(folder.has).filter(({ isPage }) => isPage || settings.ssr),
      markdown: withSourceFolder(vite.root, imported, settings.appDirectory),
      sharedCode: routes.sharedCode,
      hasServer,
    },
  );
  const shells: BuiltPage[] = shell === SHELL ? [{ file: SHELL, sources: [], kind: 'shell' }] : [];
  // Vite's base says where the client folder is served.
  const originRoot = isNested && vite.base === '/' ? `${fromRoot(dir, clientDir)}/` : undefined;
  if (isNested) cleanUp({ dir: clientDir, publicDir: vite.publicDir });
  await runFor(
    vite,
    routed.config,
    { ...built, dir, originRoot, pages: [...(built.pages ?? []).map(unlessMisnamed), ...shells] },
    ownHook,
  );
  finished(clientDir);
  if (!ownHook) await buildEnd?.();
}

/** Version 8 names a folder by the percent-encoded path, and no server finds it at the page's address. */
const unlessMisnamed = (page: BuiltPage): BuiltPage =>
  decodePath(page.file) === page.file ? page : { ...page, kind: 'shell' };

/** The public folder is copied to the top of the output, beside the folder of the pages. */
function reportOutside({ reader }: Config, { root, publicDir }: ResolvedConfig, site: Built): Diagnostic[] {
  const inside = fromRoot(root, site.publicDir ?? '');
  const files = openFolder(publicDir)
    .files.map((file) => [file, fromRoot(root, path.join(publicDir, file))] as const)
    .filter(([, source]) => !source.startsWith(`${inside}/`))
    .filter(([file, source]) =>
      isHtmlFile(file)
        ? activeFlags(readSourceFile(root, source, reader, []).source).length > 0
        : LIST_NAME.test(file) && /\.(xml|rss|atom|json|txt)$/.test(file),
    );
  return files.length > 0
    ? [
        diagnose(
          'outside-basename',
          {},
          files.map(([, source]) => source),
          `${inside}/`,
        ),
      ]
    : [];
}
