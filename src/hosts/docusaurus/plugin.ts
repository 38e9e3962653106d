import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { changeIn } from '../../diagnostics/host-changed.js';
import { type Config, configure } from '../../flags/config.js';
import type { Built } from '../../model/built.js';
import { run, tagEarly } from '../../pipeline.js';
import { type Middleware, serveDrafts } from '../dev-server.js';
import { draftOf } from '../drafts.js';
import { listsModule, shareListRules } from '../lists-module.js';
import { named, report } from '../log.js';
import type { AllContent, BuildProps, LoadContext } from './context.js';
import { type Place, pickedLocales, placeOf } from './locales.js';
import { IDLE_SECONDS, otherHooksDone } from './other-hooks.js';
import { loadedIn, pagesOf, routesOf } from './pages.js';
import { leaveBundledConfig, leaveBundledVersions } from './unbundled.js';

const changed = changeIn('Docusaurus');

type Loaded = ReturnType<typeof loadedIn>;

interface Site {
  config: Config;
  built: Built;
  /** The locales that are built. */
  done: string[];
  isFinished?: boolean;
}

/** By their folders. A finished one stays, since a script may build one more locale into it. */
const sites = new Map<string | undefined, Site>();
/** The dev server outlives the plugin, which is made anew when the config changes. */
let drafts: Middleware | undefined;

/** webpack-merge adds our result to that of Docusaurus's own function, so only a change in place comes first. */
function setupMiddlewares(middlewares: Middleware[]): Middleware[] {
  middlewares.unshift((request, response, next) => (drafts ? drafts(request, response, next) : next()));
  return middlewares;
}

export function createPlugin(context: LoadContext, options: unknown) {
  // Docusaurus adds an id to every plugin's options.
  const { id: _, ...ours } = (options ?? {}) as { id?: string };
  const config = configure(ours);
  shareListRules(config);
  leaveBundledConfig(context);
  process.off('beforeExit', finishAll);
  let loaded: Loaded | undefined;
  let listsFile = '';

  return {
    name: 'crawlmark',

    loadContent(this: { version?: object }) {
      leaveBundledVersions(this);
    },

    async contentLoaded({
      actions,
    }: {
      actions: { createData(name: string, text: string): Promise<string> };
    }) {
      const { table, aliases } = config.policy;
      listsFile = await actions.createData('lists.js', listsModule({ table, aliases }));
    },

    allContentLoaded({ allContent }: { allContent: AllContent }) {
      const content = loadedIn(allContent);
      loaded = content;
      drafts = serveDrafts(config, {
        base: context.siteConfig.baseUrl,
        caveat: "It has this locale's docs, posts and pages. A build keeps Docusaurus's own sitemap.",
        draft: () => localeDraft(config, context, content),
      });
    },

    configureWebpack: () => ({
      resolve: { alias: { 'crawlmark/lists$': listsFile } },
      devServer: { setupMiddlewares },
    }),

    async postBuild(props: BuildProps) {
      if (!loaded) throw changed('it has no allContentLoaded hook');
      const place = placeOf(context, pickedLocales());
      // Nothing is awaited before this, so the other hooks, once they wait for anything, meet tagged pages.
      const site = addLocale(config, context, place, props, loaded);
      if (place.members.every((locale) => site.done.includes(locale))) await finish(site, otherHooksDone());
      // A script may have picked locales in a way that we can't see.
      process.once('beforeExit', finishAll);
    },
  };
}

/** Adds this locale's pages to its site, and tags them. */
function addLocale(
  given: Config,
  context: LoadContext,
  place: Place,
  props: BuildProps,
  loaded: Loaded,
): Site {
  const { built, folder, hasOwnDomain } = place;
  const { currentLocale } = context.i18n;
  const config = hasOwnDomain ? { ...given, options: { ...given.options, site: undefined } } : given;
  const known = sites.get(built.dir);
  // A locale at the top of the folder has emptied it.
  const earlier = folder === '' || known?.done.includes(currentLocale) ? undefined : known;
  const diagnostics = [...(earlier?.built.diagnostics ?? [])];
  const pages = pagesOf(context, { routes: props.routes, loaded, folder }, config.reader, diagnostics);
  if (loaded.size > 0 && pages.every(({ sources }) => sources.length === 0))
    throw changed('no route names its source file');
  const sitemaps = props.plugins.flatMap(({ name, options }) =>
    name === 'docusaurus-plugin-sitemap' ? folder + options.filename : [],
  );
  const tagged = tagEarly(config, {
    ...built,
    pages: [...(earlier?.built.pages ?? []), ...pages],
    sitemaps: [...(earlier?.built.sitemaps ?? []), ...sitemaps],
    taken: earlier?.built.taken,
    diagnostics,
  });
  const site = { config, built: tagged, done: [...(earlier?.done ?? []), currentLocale] };
  sites.set(built.dir, site);
  return site;
}

async function finish(site: Site, areOthersDone: Promise<boolean> | true): Promise<void> {
  const { config, built } = site;
  site.isFinished = true;
  const doubt = (await areOthersDone) ? [] : [diagnose('hooks-unfinished', {}, IDLE_SECONDS)];
  report(
    await run(config, { ...built, diagnostics: [...(built.diagnostics ?? []), ...doubt] }),
    named(console),
  );
}

async function finishAll(): Promise<void> {
  for (const site of sites.values()) if (!site.isFinished) await finish(site, true);
}

/** The dev server renders in the browser, so each page is a blank with its source's flags. */
function localeDraft({ reader }: Config, context: LoadContext, loaded: Loaded): Built {
  const { built } = placeOf(context, [context.i18n.currentLocale]);
  const diagnostics: Diagnostic[] = [];
  const pages = pagesOf(context, { routes: routesOf(loaded), loaded, folder: '' }, reader, diagnostics);
  return {
    ...built,
    dir: built.publicDir,
    urls: { ...built.urls, base: context.siteConfig.baseUrl },
    ...draftOf(pages),
    diagnostics,
  };
}
