import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import { CrawlmarkError, diagnose } from '../../diagnostics/diagnostic.js';
import { DiskFolder } from '../../output/disk-folder.js';
import { pageKey } from '../../pages/urls.js';
import { type Config, Run } from '../../pipeline.js';
import { marker } from '../marker.js';
import { fromRoot } from '../source-files.js';
import { takeMarkers } from '../take-markers.js';
import { baseSite, isFirstVisit, reportTo } from './host.js';
import { type MarkdownPage, takeMarkdown, translateMarkdown } from './markdown.js';
import { unsupported } from './unsupported.js';

interface Builder {
  routes: { id: string; pattern: RegExp }[];
  prerendered: { pages: Map<string, { file: string }> };
  writePrerendered(dir: string): unknown;
  generateFallback(file: string): unknown;
}

interface Kit {
  adapter?: { name: string; adapt(builder: Builder): unknown };
  paths: { base: string; origin?: string };
  prerender: { origin?: string };
  files: { routes: string; assets: string };
}

const hostChanged = (what: string) => new CrawlmarkError([diagnose('host-changed', {}, 'SvelteKit', what)]);

export const isSvelteKit = ({ plugins }: ResolvedConfig): boolean =>
  plugins.some(({ name }) => name.startsWith('vite-plugin-sveltekit'));

/** Pages are prerendered in a worker, so on the server a Markdown component writes its file's name into the page. */
export function markSvelteComponent(code: string, file: string): string {
  const [declaration, name] = /export default (?:function )?([\w$]+)/.exec(code) ?? [];
  if (!declaration) return code;
  const comment = JSON.stringify(marker(file));
  const svelte5 = `function (output, ...rest) {
    if (output.push) output.push(${comment});
    else if (output.out.push) output.out.push(${comment});
    else output.out += ${comment};
    return ${name}(output, ...rest);
  }`;
  const svelte4 = `{ ...${name}, $$render: (...all) => ${comment} + ${name}.$$render(...all) }`;
  const unexported = code.replace(declaration, () => declaration.replace('export default', ' '.repeat(14)));
  return `${unexported}\nexport default typeof ${name} === 'function' ? ${svelte5} : ${svelte4};`;
}

/** No Vite hook comes after the adapter in both SvelteKit 2 and 3, and none knows its folder. So we wrap it. */
export function joinSvelteKit(config: Config, vite: ResolvedConfig): void {
  const options = vite.plugins.find(({ name }) => name === 'vite-plugin-sveltekit-setup')?.api?.options;
  const kit: Kit | undefined = options?.paths ? options : options?.kit;
  if (!kit) throw hostChanged('its options are not where we look');
  const { adapter } = kit;
  if (adapter?.name !== '@sveltejs/adapter-static')
    throw unsupported(`SvelteKit with ${adapter?.name ?? 'no adapter'}`);
  if (!isFirstVisit(adapter)) return;

  const adapt = adapter.adapt.bind(adapter);
  adapter.adapt = async (builder) => {
    let dir: string | undefined;
    let shown = new Map<string, string[]>();
    const fallbacks: string[] = [];
    const watched: Builder = Object.create(builder);
    watched.writePrerendered = (to) => {
      const written = builder.writePrerendered(to);
      dir = path.resolve(to);
      shown = takeMarkers(dir);
      return written;
    };
    watched.generateFallback = (file) => {
      fallbacks.push(path.resolve(file));
      return builder.generateFallback(file);
    };
    await adapt(watched);
    if (!dir) throw hostChanged('its adapter wrote no pages that we could see');

    const markdown = takeMarkdown(vite.root);
    const pages = pagesOf(builder, kit, vite.root, markdown, shown);
    const origin = [kit.paths.origin, kit.prerender.origin].find(
      (url) => url && !url.includes('sveltekit-prerender'),
    );
    const files = { root: vite.root, publicDir: path.resolve(kit.files.assets) };
    const site = baseSite(config, files, new DiskFolder(dir), {
      site: origin,
      base: kit.paths.base,
      cleanUrls: true,
    });
    // An app whose fallback is index.html has no other home page.
    const shells = fallbacks.map((file) => fromRoot(dir ?? '', file)).filter((file) => file !== 'index.html');
    reportTo(
      vite,
      await new Run(config, {
        ...site,
        ...translateMarkdown(vite.root, markdown, pages, config.reader),
        shells,
      }).finish(),
    );
  };
}

function pagesOf(
  builder: Builder,
  kit: Kit,
  root: string,
  markdown: string[],
  shown: Map<string, string[]>,
): MarkdownPage[] {
  const routePages = new Map(
    markdown
      .filter((file) => /(^|\/)\+page(@[^/]*)?\.\w+$/.test(file))
      .map((file) => [path.posix.dirname(file), file]),
  );
  const fixed = new Map(
    builder.routes
      .filter(({ id }) => !id.includes('['))
      .map((route) => [pageKey(route.id.replace(/\/\([^/]*\)/g, '')), route]),
  );
  const dynamic = builder.routes.filter(({ id }) => id.includes('['));
  const pages = [...builder.prerendered.pages].map(([url, { file }]): MarkdownPage => {
    const below = url.slice(kit.paths.base.length) || '/';
    const key = pageKey(below);
    const bodies = shown.get(file) ?? [];
    const pageOf = ({ id }: { id: string }) =>
      routePages.get(fromRoot(root, path.join(kit.files.routes, id)));
    // A pattern doesn't know what a route's matcher (`[id=number]`) says, but a rendered page does.
    const fits = (route: Builder['routes'][number]) =>
      route.pattern.test(below) &&
      (!route.id.includes('=') || !pageOf(route) || bodies.includes(pageOf(route) ?? ''));
    const fitting = fixed.has(key) ? [fixed.get(key)] : dynamic.filter(fits);
    const route = fitting.find((one) => one && bodies.includes(pageOf(one) ?? '')) ?? fitting[0];
    const own = route && pageOf(route);
    const params =
      route?.pattern
        .exec(below)
        ?.slice(1)
        .map((value) => value ?? '') ?? [];
    return { file, key, route: route?.id ?? key, params, own, shown: bodies };
  });
  return pages.sort((a, b) => (a.file < b.file ? -1 : 1));
}
