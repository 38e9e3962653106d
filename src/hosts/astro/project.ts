import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroConfig, IntegrationResolvedRoute } from 'astro';
import { decodePath } from '../../common/decode-path.js';
import { fromRoot } from '../../files/paths.js';
import type { Config } from '../../flags/config.js';
import { activeFlags } from '../../flags/source.js';
import type { Built, OnDemandRoute } from '../../model/built.js';
import { intentOf, leaves } from '../../model/intent.js';
import type { Locale } from '../../model/locales.js';
import { namedForAny } from '../../model/ownership/by-name.js';
import { isSitemapEndpoint } from '../../model/sitemaps/names.js';
import { pageKey, Urls } from '../../model/urls.js';
import type { Manifest } from '../../runtime/astro/bridge.js';
import type { EntryPlaces } from '../../runtime/astro/entry.js';
import type { ListRules } from '../../runtime/list-filter.js';
import { servedRoutesNote } from '../served-routes.js';
import { LoadedCollections } from './collections.js';
import { Sources } from './sources.js';

/** An Astro project in crawlmark's terms. */
export class AstroProject {
  readonly root: string;
  readonly srcDir: string;
  readonly publicDir: string;
  /** Astro's own base, decoded, between slashes. */
  readonly base: string;
  readonly collections: LoadedCollections;
  showsGitDates = false;
  /** As many segments as the base has, however they are escaped. */
  readonly #baseSegments: RegExp;
  #sources: Sources | undefined;

  constructor(
    readonly config: Config,
    readonly astro: AstroConfig,
    /** Astro resolves them before or after its config, by version, and again when a page is added in dev. */
    private readonly currentRoutes: () => readonly IntegrationResolvedRoute[],
  ) {
    this.root = fileURLToPath(astro.root).replaceAll(path.sep, '/').replace(/\/?$/, '/');
    this.srcDir = fromRoot(this.root, fileURLToPath(astro.srcDir));
    this.publicDir = fileURLToPath(astro.publicDir);
    this.base = decodePath(new Urls({ base: astro.base }).base);
    this.#baseSegments = new RegExp(`^(?:[^/]*(?:/|$)){${this.base.split('/').length - 1}}`);
    this.collections = new LoadedCollections(this.root, config.reader);
  }

  get routes(): readonly IntegrationResolvedRoute[] {
    return this.currentRoutes();
  }

  /** From Astro 7 on, this route is the template of redirect pages, and no page itself. */
  isRedirectTemplate(pattern: string): boolean {
    if (pattern !== '/3xx') return false;
    const { version } = createRequire(`${this.root}astro.config.js`)('astro/package.json');
    return Number.parseInt(version, 10) >= 7;
  }

  /** Whether another integration may read or move the built pages before we finish. */
  get sharesOutput(): boolean {
    return this.astro.integrations.some(
      ({ name, hooks }) =>
        name !== 'crawlmark' && (hooks['astro:build:generated'] || hooks['astro:build:done']),
    );
  }

  get sitemapRoutes(): string[] {
    const { sitemap } = this.config.options;
    return this.routes
      .filter(({ pattern, isPrerendered }) => !isPrerendered && isSitemapEndpoint(pattern, sitemap))
      .map(({ pattern }) => pattern);
  }

  get needsModelOnDemand(): boolean {
    const isRobotsTxt = ({ pattern, isPrerendered }: IntegrationResolvedRoute) =>
      pattern === '/robots.txt' && !isPrerendered;
    return this.sitemapRoutes.length > 0 || this.routes.some(isRobotsTxt);
  }

  /** By the folder of each locale that has a domain of its own. */
  get #domains(): Record<string, string> | undefined {
    const { domains = {}, locales = [] } = this.astro.i18n ?? {};
    const byFolder = Object.entries(domains).map(([code, url]) => {
      const locale = locales.find((one) => typeof one !== 'string' && one.codes.includes(code));
      return [typeof locale === 'object' ? locale.path : code, new URL(`${url}`).origin];
    });
    return byFolder.length > 0 ? Object.fromEntries(byFolder) : undefined;
  }

  get sources(): Sources {
    const { root, srcDir, routes } = this;
    this.#sources ??= new Sources(
      { root, srcDir, routes, loaded: this.collections.entries() },
      this.config.reader,
    );
    return this.#sources;
  }

  /** For a build, once its content is loaded. */
  readSources(): Sources {
    this.forgetSources();
    return this.sources;
  }

  forgetSources(): void {
    this.#sources = undefined;
  }

  get locales(): Locale[] {
    const { locales = [], defaultLocale, routing } = this.astro.i18n ?? {};
    const isDefaultAtRoot = typeof routing !== 'object' || !routing.prefixDefaultLocale;
    return locales.flatMap((locale) => {
      const { path: folder, codes } = typeof locale === 'string' ? { path: locale, codes: [locale] } : locale;
      const isDefault = folder === defaultLocale || codes.includes(defaultLocale ?? '');
      const named = { folder, lang: codes[0] ?? folder, isDefault };
      // Entries of the default locale may stand in its folder even when its pages don't.
      return isDefault && isDefaultAtRoot ? [{ ...named, folder: '' }, named] : named;
    });
  }

  /** The built file of the page with this key, as Astro names it. */
  fileOf(key: string, routeFile: string): string {
    const { format } = this.astro.build;
    const isIndex =
      format === 'directory'
        ? !/^\/(404|500)$/.test(key)
        : format === 'preserve' && /(^|\/)index\.\w+$/.test(routeFile);
    return key === '/' ? 'index.html' : `${key.slice(1)}${isIndex ? '/index' : ''}.html`;
  }

  /** The names that the built file of the page at a request's path may have, the likeliest first. */
  *namesFor(requestPath: string, routeFile: string): Generator<string> {
    const below = requestPath.replace(this.#baseSegments, '');
    // Astro keeps some escapes of a URL in the file's name, and which ones differs between versions.
    const spellings = below.includes('%')
      ? [decodePath(below.replace(/%(23|3F|2F)/gi, '%25$1')), decodePath(below), below]
      : [below];
    for (const spelling of spellings) {
      const key = pageKey(spelling);
      yield this.fileOf(key, routeFile);
      // A rewrite is rendered by one route and named by another, and a route's name may itself end in .html.
      for (const ending of ['/index.html', '.html', '.html/index.html']) yield key.slice(1) + ending;
    }
  }

  /** What a build and a dev server have in common. */
  built(fallbackOrigin?: string): Built {
    const { site = fallbackOrigin, base, trailingSlash, build, adapter } = this.astro;
    return {
      kind: 'build',
      root: this.root,
      projectDir: this.root,
      adapter: adapter && { name: adapter.name },
      showsGitDates: this.showsGitDates,
      publicDir: this.publicDir,
      locales: this.locales,
      urls: {
        site,
        base,
        cleanUrls: true,
        domains: this.#domains,
        // Netlify and Cloudflare redirect to the slash. A server of the site's own, or Vercel, answers without it too.
        answersWithoutSlash:
          !!adapter && trailingSlash !== 'always' && !/netlify|cloudflare/.test(adapter.name),
        folderSlash: trailingSlash !== 'never',
        fileSlash: trailingSlash === 'always' && build.format !== 'directory',
      },
      onDemand: this.routes
        .filter(
          (route) =>
            !route.isPrerendered && route.origin !== 'internal' && !this.isRedirectTemplate(route.pattern),
        )
        .map((route) => this.asOnDemand(route)),
    };
  }

  asOnDemand({ pattern, segments, patternRegex, entrypoint, type }: IntegrationResolvedRoute): OnDemandRoute {
    const flags = type === 'page' ? this.sources.routes.get(pattern) : undefined;
    const parts = segments.map((segment) =>
      segment.map(({ dynamic, content }) => (dynamic ? '*' : content)).join(''),
    );
    const key = `/${parts.join('/')}`;
    const { hides, leadsAway, showsEntries, collections = [] } = flags?.habits ?? {};
    const mayBeFlaggedEntry = () => {
      const flagged = [...this.sources.entries.values()].filter((entry) => activeFlags(entry).length > 0);
      return namedForAny(
        flagged.flatMap(({ names }) => names),
        this.locales,
      )({ key, params: [] });
    };
    return {
      pattern: key,
      regex: patternRegex.source,
      file: fromRoot(this.root, entrypoint),
      isPage: type === 'page',
      sources: flags ? [flags.source] : [],
      isUncertain: hides || leadsAway || (showsEntries && mayBeFlaggedEntry()),
      entries: showsEntries ? this.sources.flaggedIn(collections) : [],
    };
  }

  get #places(): EntryPlaces {
    return { root: this.root, contentDir: path.posix.join(this.srcDir, 'content/') };
  }

  unlistedEntries(): ListRules['astro'] {
    const unlisted = [...this.sources.entries].flatMap(([key, entry]) =>
      leaves(intentOf([entry], this.config.policy), 'feeds') ? key : [],
    );
    return { ...this.#places, unlisted };
  }

  manifest(isDev: boolean, decided: Manifest['decided']): Manifest {
    const { base, locales, sources } = this;
    const routes = [...sources.routes].filter(
      ([, { source, file }]) => file.endsWith('.astro') || activeFlags(source).length > 0,
    );
    // A site with nothing on demand has no use for them, and they can be many.
    const isLive =
      isDev ||
      this.routes.some(
        ({ type, isPrerendered, origin }) => type === 'page' && !isPrerendered && origin !== 'internal',
      );
    const entries = [...(isLive ? sources.entries : [])].filter(([, entry]) => activeFlags(entry).length > 0);
    return {
      ...this.#places,
      base,
      locales,
      policy: this.config.policy,
      isDev,
      routes: Object.fromEntries(
        routes.map(([pattern, { file, source, computed }]) => [pattern, { file, source, computed }]),
      ),
      entries: Object.fromEntries(entries),
      endpoints: this.routes.filter(({ type }) => type === 'endpoint').map(({ pattern }) => pattern),
      decided,
      served: isDev ? undefined : servedRoutesNote(this.built().onDemand ?? []),
    };
  }
}
