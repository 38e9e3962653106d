// All that crawlmark takes from Astro beyond its public API. The middleware imports this file too.
import type { APIContext, AstroConfig, AstroIntegration } from 'astro';
import type { LoaderContext } from 'astro/loaders';
import { cached } from '../../maps.js';
import { changeIn } from '../host-changed.js';

export const hostChanged = changeIn('Astro');

export const CONTENT_MODULE = '\0astro:content';

/**
 * Astro tells nobody which entries a page shows, so we wrap `render` and the legacy `entry.render()`.
 * We edit the module in place: in dev, a module that stands in for it loses an MDX entry's CSS.
 */
export function patchContentModule(code: string, runtime: string): string {
  const pure = '/* @__PURE__ */';
  const patched = code
    // Astro 5 and 6
    .replace(
      /\brenderEntry as render,?([^}]*\}\s*from\s*(["'][^"']+["']);?)/,
      (_, rest: string, from: string) => {
        return `${rest} import { renderEntry as __render } from ${from}; export const render = ${pure} __watchRender(__render);`;
      },
    )
    // Astro 7, which needs the annotation to keep unrendered entries out of a server bundle
    .replace(
      /(export const render = )((?:\/\* @__PURE__ \*\/ )?createRenderEntry\(\{[^}]*\}\))/,
      `$1${pure} __watchRender($2)`,
    );
  if (patched === code) throw hostChanged('astro:content has no render function that we know');
  const getters = /(export const (?:getCollection|getEntry|getEntryBySlug) = )(createGet\w+\(\{[^}]*\}\))/g;
  const imports = `import { watchRender as __watchRender, watchGetter as __watchGetter } from ${JSON.stringify(runtime)};`;
  return `${patched.replace(getters, `$1${pure} __watchGetter($2)`)}\n${imports}`;
}

/**
 * A component's first argument is the render's result, which shares its cookies with the middleware's
 * context, through rewrites too. That links the two without AsyncLocalStorage, which edge runtimes lack.
 */
export function renderKey(contextOrResult: unknown): object {
  const { cookies } = contextOrResult as { cookies?: object };
  if (!cookies) throw hostChanged("a component's render is not linked to its request");
  return cookies;
}

export const isAstroComponent = (value: unknown): value is (...args: unknown[]) => unknown =>
  typeof value === 'function' && 'isAstroComponentFactory' in value;

/** Astro 7 gives entries getters for their former fields, which log an error when they are read. */
export const plainField = (object: object | undefined, key: string): unknown =>
  object && Object.getOwnPropertyDescriptor(object, key)?.value;

/** The props from getStaticPaths are on the middleware's context, though only an endpoint's is documented to have them. */
export function propsOf(context: APIContext): Record<string, unknown> {
  if (!context.props) throw hostChanged("the middleware can't see a page's props");
  return context.props;
}

/**
 * The build takes a page's bytes by this method, and then waits for the disk, which leaves `take` some time for free.
 * If it stops doing so, we read the file.
 */
export function onBodyRead(response: Response, take: (bytes: ArrayBuffer) => void): void {
  const read = response.arrayBuffer.bind(response);
  response.arrayBuffer = async () => {
    const bytes = await read();
    setImmediate(take, bytes);
    return bytes;
  };
}

/** Astro 6 gives the status 404 or 500 to any route that ends in that number, such as `/shop/404`. */
export const isErrorResponse = ({ routePattern }: APIContext, { status }: Response): boolean =>
  status >= 400 && /.\/(404|500)$/.exec(routePattern)?.[1] !== `${status}`;

/** Astro 5 has loaded the code that chains middlewares, but would bundle it and load it again. */
export const isMiddlewareChain = (id: string, importer: string | undefined): boolean =>
  importer === '\0astro-internal:middleware' && id === 'astro/virtual-modules/middleware.js';

/** Astro clears its content cache when its config changes, and we must see every entry that we haven't seen loaded. */
export function tieContentCacheTo(config: AstroConfig, value: unknown): void {
  Object.assign(config, { crawlmark: value });
}

type EntryTypes = Map<string, { getEntryInfo(file: { contents: string; fileUrl: URL }): unknown }>;

/**
 * In Astro 5 and 6, `glob()` keeps an entry's old path if a file is renamed and its id and text stay. Another post may
 * stand there now. Only the parsers of its `entryTypes` are told where it has read a text.
 */
export function forgettingMoved(context: LoaderContext): LoaderContext {
  const {
    store,
    config,
    generateDigest,
    entryTypes = [],
  } = context as LoaderContext & { entryTypes?: EntryTypes };
  const placesByDigest = new Map<string | number | undefined, Set<string>>();
  const watched: EntryTypes = new Map();
  for (const [extension, type] of entryTypes) {
    watched.set(extension, {
      ...type,
      getEntryInfo(file) {
        cached(placesByDigest, generateDigest(file.contents), () => new Set()).add(`${file.fileUrl}`);
        return type.getEntryInfo(file);
      },
    });
  }
  // Only when the loader first asks, which it does to learn whether it must store the entry.
  const asked = new Set<string>();
  const get: typeof store.get = (id) => {
    const { digest, filePath } = (!asked.has(id) && store.get(id)) || {};
    asked.add(id);
    const places = placesByDigest.get(digest);
    if (filePath && places && !places.has(new URL(encodeURI(filePath), config.root).href)) store.delete(id);
    return store.get(id);
  };
  return { ...context, entryTypes: watched, store: { ...store, get } } as LoaderContext;
}

/** A page restored from this cache is not rendered again, so only a marker in it can speak for it. */
export const restoresPages = (config: AstroConfig): boolean =>
  !!(config.experimental as Record<string, unknown>).incrementalBuild;

/**
 * Puts an integration after all others, so that what they write to robots.txt or a sitemap is there when we
 * run; but ahead of Vercel's copy of the output, which no public hook precedes.
 */
export function runLast(config: AstroConfig, integration: AstroIntegration): void {
  const others = config.integrations.filter((other) => other !== integration);
  const copy = others.findIndex(({ name }) => name === 'astro:copy-vercel-output');
  config.integrations = others.toSpliced(copy < 0 ? others.length : copy, 0, integration);
}

/** Adapters pack the server bundle in their own last hook, so we can change it only if they wait for us. */
export function runAdapterAfter(config: AstroConfig, ours: AstroIntegration): void {
  const adapter = config.integrations.find((integration) => integration.name === config.adapter?.name);
  if (!adapter) return;
  const others = config.integrations.filter((integration) => integration !== adapter);
  config.integrations = others.toSpliced(others.indexOf(ours) + 1, 0, adapter);
}

/**
 * Starlight adds @astrojs/sitemap unless the user has. It splices its own integrations in right after itself,
 * and the last of them restores directives.
 */
export function dropStarlightSitemap(config: AstroConfig): void {
  const names = config.integrations.map(({ name }) => name);
  const starlight = names.indexOf('@astrojs/starlight');
  const sitemap = names.indexOf('@astrojs/sitemap');
  const lastOwn = names.indexOf('starlight-directives-restoration');
  if (starlight >= 0 && starlight < sitemap && sitemap < lastOwn)
    config.integrations = config.integrations.toSpliced(sitemap, 1);
}
