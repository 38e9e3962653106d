import { existsSync } from 'node:fs';
import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import { openFolder } from '../../../files/folder.js';
import type { Config } from '../../../flags/config.js';
import type { BuiltPage } from '../../../model/built.js';
import { marker } from '../../../runtime/marker.js';
import { wrapDefaultExport } from '../../default-export.js';
import { cleanUpIfUnfinished, finished } from '../../failed-build.js';
import { takeMarkers } from '../../markers.js';
import type { Component, Generator } from '../generator.js';
import { isServerBuild, viteBuilt } from '../host.js';
import { fromSources, idOf, noteMarkdown, takeMarkdown, withSourceFolder } from '../markdown.js';
import { routedSite } from '../routed-site.js';
import { unsupported } from '../unsupported.js';
import { adapt } from './adapters.js';
import { KitRoutes } from './routes.js';
import { type Adapter, type Builder, findKit, hostChanged, type Kit } from './settings.js';

/** Set only while pages are prerendered. The same code may go on to serve visitors. */
const PRERENDERING = 'CRAWLMARK_PRERENDERING';

export async function svelteKit(config: Config, vite: ResolvedConfig): Promise<Generator> {
  const kit = await findKit(vite);
  if (!kit)
    return {
      buildStart() {
        throw hostChanged('its settings are neither on its plugin nor in svelte.config.js');
      },
    };

  return {
    sourcePages: (isWanted) =>
      fromSources(config, siteOf(vite, kit), new KitRoutes(vite.root, kit).fixedPages(), isWanted),
    isEndpoint: (file) => existsSync(path.join(kit.routesDir, file)),
    previews: 'copies',
    // No Vite hook knows the routes or the adapter's folder. So we wrap the adapter, after any other plugin has.
    buildStart(context) {
      if (!isServerBuild(context, vite)) return;
      if (!kit.adapter)
        throw unsupported('SvelteKit with no adapter', 'Add one: https://svelte.dev/docs/kit/adapters');
      kit.intercept((builder, adapter) => finish(config, vite, kit, builder, adapter));
    },
    markComponent,
    buildEnd(context) {
      noteMarkdown(vite.root, context.getModuleIds());
      if (!isServerBuild(context, vite)) return;
      process.env[PRERENDERING] = '1';
      cleanUpIfUnfinished({ dir: path.join(kit.outputDir, 'prerendered'), hasMarkers: true });
    },
  };
}

const siteOf = ({ root }: ResolvedConfig, { publicDir, site, base }: Kit) =>
  viteBuilt({ root, publicDir }, { site, base, cleanUrls: true });

/** Pages are prerendered in a worker, so there a Markdown component leaves a marker in the page. */
function markComponent({ code, file, parse }: Component): string | undefined {
  const isOn = `Reflect.get(globalThis, 'process')?.env?.${PRERENDERING}`;
  const comment = JSON.stringify(marker(idOf(file)));
  const svelte5 = (name: string) => `function (output, ...rest) {
    if (output.push) output.push(${comment});
    else if (output.out.push) output.out.push(${comment});
    else output.out += ${comment};
    return ${name}(output, ...rest);
  }`;
  const svelte4 = (name: string) =>
    `{ ...${name}, $$render: (...all) => ${comment} + ${name}.$$render(...all) }`;
  return wrapDefaultExport(
    code,
    parse(),
    (name) =>
      `!${isOn} ? ${name} : typeof ${name} === 'function' ? ${svelte5(name)} : ${name}?.$$render ? ${svelte4(name)} : ${name}`,
  );
}

function finish(
  config: Config,
  vite: ResolvedConfig,
  kit: Kit,
  builder: Builder,
  adapter: Adapter,
): Promise<void> {
  delete process.env[PRERENDERING];
  const prerendered = openFolder(path.join(kit.outputDir, 'prerendered'));
  const markers = takeMarkers<string>(prerendered, prerendered.files);
  finished(prerendered.dir ?? '');

  const imported = takeMarkdown(vite.root);
  const fileById = new Map(imported.map((file) => [idOf(file), file]));
  const shownOn = (file: string) =>
    (markers.get(`pages/${file}`) ?? markers.get(`dependencies/${file}`) ?? []).flatMap(
      (id) => fileById.get(id) ?? [],
    );
  const routes = new KitRoutes(vite.root, kit);
  const pages = routes.pages(builder, shownOn);
  const [live, markdown] = [routes.live(builder), withSourceFolder(vite.root, imported)];
  const hasServer = adapter.name !== '@sveltejs/adapter-static';

  const describe = (fallbacks: readonly string[]) => {
    const { built, ...rest } = routedSite(config, siteOf(vite, kit), {
      // A fallback answers for every route, so it must not take the flags of the page whose place it has.
      pages: pages.filter(({ file }) => !fallbacks.includes(file)),
      live: live.filter(({ isPage, segments }) =>
        segments.length === 0 && fallbacks.includes('index.html')
          ? false
          : hasServer || (isPage && fallbacks.length > 0),
      ),
      markdown,
      sharedCode: routes.sharedCode,
      hasServer,
    });
    // An app whose fallback is index.html has no other home page.
    const shells = fallbacks
      .filter((file) => file !== 'index.html')
      .map((file): BuiltPage => ({ file, sources: [], kind: 'shell' }));
    return { ...rest, built: { ...built, pages: [...(built.pages ?? []), ...shells] } };
  };
  return adapt({ vite, kit, builder, adapter, describe });
}
