// The pages that `astro dev` can speak for: the fixed routes, those of the last build, and those visited since.
import type { ServerResponse } from 'node:http';
import { toText } from '../../common/bytes.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { activeFlags } from '../../flags/source.js';
import { readFacts } from '../../formats/html/facts.js';
import type { Built } from '../../model/built.js';
import { headOf, type KnownPage } from '../../model/known-page.js';
import { isNamedFor } from '../../model/ownership/by-name.js';
import { lastBuiltPages } from '../../model/record.js';
import { pageKey } from '../../model/urls.js';
import { type DevPass, PASS_HEADER } from '../../runtime/astro/bridge.js';
import { keyOfPath } from '../../runtime/astro/trace.js';
import { type DraftPage, draftOf } from '../drafts.js';
import type { AstroProject } from './project.js';

interface Visit extends KnownPage {
  diagnostics?: Diagnostic[];
}

export class KnownPages {
  /** By their keys. */
  readonly #visits = new Map<string, Visit>();

  constructor(private readonly project: AstroProject) {}

  /** A page that wasn't there may be, after an edit. */
  forgetAbsent(): void {
    for (const [key, { kind }] of this.#visits) if (kind === 'absent') this.#visits.delete(key);
  }

  noteVisit({ origin, pathname }: URL, response: ServerResponse, html: string): void {
    const { project } = this;
    const { statusCode: status } = response;
    const key = keyOfPath(pathname, project.base);
    const header = response.getHeader(PASS_HEADER);
    // The innermost pass comes first, and tells what the page shows. The last is of the route that was asked for.
    const passes: DevPass[] = header
      ? `${header}`.split(/, ?/).map((pass) => JSON.parse(decodeURIComponent(pass)))
      : [];
    const route = project.routes.find(({ pattern }) => pattern === passes.at(-1)?.route);
    const file = project.fileOf(key, route?.entrypoint ?? '');
    // Astro also answers 404 for a page's address with the wrong slash.
    const isMisspelt = project.astro.trailingSlash === (pathname.endsWith('/') ? 'never' : 'always');
    if ((status === 404 || status === 410) && !isMisspelt) this.#visits.set(key, { file, kind: 'absent' });
    const location = status > 300 && status < 400 ? response.getHeader('Location') : undefined;
    if (route?.type !== 'page' || !(location || (status === 200 && html))) return;

    const facts = readFacts(html, toText);
    // A build has the site's origin where a request has the dev server's.
    const onSite = (link?: string) => (link?.startsWith(`${origin}/`) ? link.slice(origin.length) : link);
    const [{ owner } = {}] = passes;
    this.#visits.set(key, {
      file,
      kind: route.isPrerendered || route.pathname ? undefined : 'on-demand',
      route: route.pattern,
      source: owner && project.sources.entries.get(project.sources.keyOf(owner))?.file,
      computed: passes.flatMap(({ computed, route: pattern }) =>
        computed.concat((pattern !== route.pattern && project.sources.routes.get(pattern)?.source) || []),
      ),
      head:
        passes.map(({ replaced }) => replaced).join('') +
        headOf({
          ...facts,
          canonical: onSite(facts.canonical),
          refresh: onSite(location ? `${location}` : facts.refresh),
        }),
      diagnostics: passes.flatMap(({ diagnostics }) => diagnostics),
    });
  }

  /** With every flag as it stands now. A page whose route or entry is gone is left out. */
  draft(origin?: string): Built {
    const { project } = this;
    const { routes, entries, diagnostics } = project.sources;
    const fixed = project.routes.flatMap(
      ({ pattern, pathname, isPrerendered, entrypoint, type }): KnownPage | [] =>
        type === 'page' && pathname && isPrerendered
          ? { file: project.fileOf(keyOfPath(pathname, '/'), entrypoint), route: pattern }
          : [],
    );
    const built = new Map(lastBuiltPages(project.root).map((page) => [pageKey(page.file), page]));
    // Only a build finds the entry of a page whose slug a theme has changed.
    const visited = [...this.#visits].map(([key, visit]) => {
      const { source, route } = built.get(key) ?? {};
      return { ...visit, source: visit.source ?? (route === visit.route ? source : undefined) };
    });
    const entryByFile = new Map(entries.values().map((entry) => [entry.file, entry]));
    const known = [...fixed, ...built.values(), ...visited];
    // An entry with a new slug has left its old address.
    const isNamed = ({ file, source = '' }: KnownPage) =>
      isNamedFor(entryByFile.get(source)?.names ?? [], { key: pageKey(file), params: [] }, project.locales);
    const placeOf = ({ route, source }: KnownPage) => `${route} ${source}`;
    const named = new Set(known.filter(isNamed).map(placeOf));
    const pages = known.flatMap((page): DraftPage | [] => {
      if (named.has(placeOf(page)) && !isNamed(page)) return [];
      const [route, entry] = [routes.get(page.route ?? ''), entryByFile.get(page.source ?? '')];
      if (page.kind === 'absent') return { ...page, sources: [] };
      if (!route || (page.source && !entry && page.source !== route.file)) return [];
      return { ...page, sources: [entry ?? [], page.computed ?? [], route.source].flat() };
    });

    const site = project.built(origin);
    // As for an on-demand route, its flags give a rule before any of its pages is known.
    const unlisted = project.routes
      .filter(({ isPrerendered, pathname }) => isPrerendered && !pathname)
      .map((route) => project.asOnDemand(route))
      .filter(({ sources }) => sources.some((source) => activeFlags(source).length > 0));
    return {
      ...site,
      ...draftOf([...new Map(pages.map((page) => [pageKey(page.file), page])).values()]),
      dir: project.publicDir,
      onDemand: [...(site.onDemand ?? []), ...unlisted],
      entries: Object.fromEntries(entries),
      diagnostics: [...diagnostics, ...visited.flatMap((visit) => visit.diagnostics ?? [])],
    };
  }
}
