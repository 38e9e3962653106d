import type { APIContext } from 'astro';
import { decodePath } from '../../common/decode-path.js';
import { isMap } from '../../common/maps.js';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import type { FlagSource } from '../../flags/source.js';
import { exportsAsData } from '../../flags/values.js';
import { isNamedFor } from '../../model/ownership/by-name.js';
import { pageKey } from '../../model/urls.js';
import type { Trace } from './bridge.js';
import type { AstroEntry } from './entry.js';
import { entryUsesOf, namesOf, useOf } from './entry-uses.js';
import { hostChanged, propsOf, renderKey } from './internals.js';
import { watchLocals } from './locals.js';
import type { Site } from './site.js';
import { shared, type Watch } from './watch.js';

/** A request's path as a page key. */
export function keyOfPath(pathname: string, base: string): string {
  const path = decodePath(pathname);
  return pageKey(`${path}/`.startsWith(base) ? path.slice(base.length) : path);
}

const bodyOf = ({ rendered }: AstroEntry) => rendered?.html?.trim() ?? '';

/** Watches one pass through the middleware, until it is closed. */
export class Tracer {
  readonly #watch: Watch = { shown: new Set(), frontmatters: [], fetched: [] };
  readonly #locals: readonly unknown[];

  constructor(
    private readonly context: APIContext,
    private readonly site: Site,
  ) {
    shared.watches.set(renderKey(context), this.#watch);
    shared.open.add(this.#watch);
    this.#locals = watchLocals(context.locals, renderKey(context));
  }

  close(): void {
    shared.open.delete(this.#watch);
  }

  /** What has been seen so far. With the whole page's text, that takes in bodies that were output as plain HTML. */
  trace(text?: () => string): Trace {
    const { context, site } = this;
    const diagnostics: Diagnostic[] = [];
    const shown = [...this.#watch.shown, ...(text ? this.#shownAsHtml(text) : [])];
    return {
      ...this.#place(),
      route: context.routePattern,
      uses: entryUsesOf(propsOf(context), shown, (entry) => useOf(entry, site.manifest, site.reader)),
      sources: this.#sources(diagnostics).map((source) => ({ ...source, isComputed: true })),
      diagnostics,
    };
  }

  /** The fetched entries that the page is named for. A list is searched only if that may find a flag. */
  namesakes({ inLists = true } = {}): AstroEntry[] {
    const place = this.#place();
    const isWorthIt = (list: AstroEntry[]) =>
      inLists && (list[0]?.isLive || this.site.isNamedForFlagged(place));
    return this.#watch.fetched
      .flatMap((found) => (!Array.isArray(found) || isWorthIt(found) ? found : []))
      .filter((entry) => isNamedFor(namesOf(entry), place, this.site.manifest.locales));
  }

  #place(): Pick<Trace, 'key' | 'params'> {
    const { url, params } = this.context;
    return {
      key: keyOfPath(url.pathname, this.site.manifest.base),
      params: Object.values(params).map((value) => decodePath(`${value ?? ''}`)),
    };
  }

  /** Whether the page's text could add to its trace. */
  needsText(): boolean {
    return this.#mayShowAsHtml().length > 0;
  }

  /** `set:html={entry.rendered.html}` passes through no code of ours. */
  #mayShowAsHtml(): AstroEntry[] {
    const { shown, fetched } = this.#watch;
    if (fetched.length === 0) return [];
    const collections = new Set([...shown].map(({ collection }) => collection));
    return this.namesakes().filter((entry) => bodyOf(entry) && !collections.has(entry.collection));
  }

  /** One more body is enough to show that the page is a list. */
  #shownAsHtml(text: () => string): AstroEntry[] {
    const { fetched } = this.#watch;
    const candidates = this.#mayShowAsHtml();
    const page = candidates.length > 0 ? text() : '';
    return candidates
      .filter((entry) => page.includes(bodyOf(entry)))
      .flatMap((entry) => {
        const isAnother = (other: AstroEntry) =>
          other.collection === entry.collection &&
          !bodyOf(entry).includes(bodyOf(other)) &&
          page.includes(bodyOf(other));
        return [entry, fetched.flat().find(isAnother) ?? []].flat();
      });
  }

  /** The flags that the page has set as it rendered. */
  #sources(diagnostics: Diagnostic[]): FlagSource[] {
    const { routePattern, isPrerendered } = this.context;
    const { manifest, reader } = this.site;
    const route = manifest.routes[routePattern];
    const file = route?.file ?? routePattern;
    for (const given of this.#locals.filter((value) => value && !isMap(value)))
      diagnostics.push(
        diagnose(
          'option-invalid',
          { file },
          'Astro.locals.crawlmark',
          given,
          'flags, such as { noindex: true }',
        ),
      );
    // Of two sitemap values, the one that was given last counts.
    const sources = [...this.#watch.frontmatters, ...this.#locals]
      .reverse()
      .filter(isMap)
      .map((data) => reader.read(data, file, diagnostics));
    if (!route?.computed.length) return sources;

    const module = shared.modules.get(file);
    // On demand, a middleware may answer before the page's module is loaded.
    if (!module && isPrerendered && !manifest.isDev)
      diagnostics.push(...hostChanged(`the exports of ${file} are out of sight`).diagnostics);
    const exported = exportsAsData(Object.fromEntries(route.computed.map((name) => [name, module?.[name]])));
    const { lines = {} } = route.source;
    return [
      ...sources,
      reader.read(exported, file, diagnostics, ([name = '']) => lines[name] ?? lines.frontmatter),
    ];
  }
}
