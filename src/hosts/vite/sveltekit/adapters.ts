// Does the job around an adapter: after it where it makes one folder that we know, and otherwise before it.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import { decodePath } from '../../../common/decode-path.js';
import { readIfThere } from '../../../files/access.js';
import { commit } from '../../../files/commit.js';
import { openFolder } from '../../../files/folder.js';
import { fromRoot } from '../../../files/paths.js';
import type { Config } from '../../../flags/config.js';
import { buildModel } from '../../../model/build-model.js';
import type { Built } from '../../../model/built.js';
import { contextOf } from '../../../model/context.js';
import type { SiteModel } from '../../../model/site-model.js';
import { steeringFiles } from '../../../model/sitemaps/names.js';
import { Urls } from '../../../model/urls.js';
import type { Result } from '../../../pipeline.js';
import { cleanUpIfUnfinished } from '../../failed-build.js';
import { ignoring, runFor } from '../host.js';
import { type Adapter, type Builder, hostChanged, type Kit } from './settings.js';

export interface Adapting {
  vite: ResolvedConfig;
  kit: Kit;
  builder: Builder;
  adapter: Adapter;
  /** The site, if the adapter writes its fallback page to these files. */
  describe(fallbacks: readonly string[]): { config: Config; built: Built };
}

/** Where an adapter finds the files. A new one goes to the first, like the answer of a prerendered endpoint. */
const PARTS = ['prerendered/pages', 'prerendered/dependencies', 'prerendered/data', 'client'];

export function adapt(adapting: Adapting): Promise<void> {
  const known = /^@sveltejs\/adapter-(static|vercel|netlify|cloudflare)$/.exec(adapting.adapter.name)?.[1];
  return known ? runAfter(adapting, known) : runBefore(adapting);
}

/** A server may note each file's size and hash, so all must be final before its adapter runs. */
async function runBefore(adapting: Adapting): Promise<void> {
  const { vite, kit, builder, adapter, describe } = adapting;
  const { config, built } = describe([]);
  const dir = gather(adapting);
  const result = await runFor(vite, config, { ...built, dir });
  handBack(kit, dir, result, true);
  register(adapting, result.model);
  await adapter.adapt(builder);
}

/** The platform's own files, which we read and join, exist only once the adapter has run. */
async function runAfter(adapting: Adapting, name: string): Promise<void> {
  const { vite, kit, builder, adapter, describe } = adapting;
  // These adapters nest the site in its base.
  const originRoot = name === 'static' ? undefined : '../'.repeat(kit.base.split('/').length - 1);
  // Their functions catch every path that they weren't told of.
  if (name === 'cloudflare' || name === 'netlify') {
    const { config, built } = describe([]);
    register(adapting, await buildModel(contextOf(config, { ...built, dir: gather(adapting), originRoot })));
  }

  let written: string | undefined;
  const fallbacks: string[] = [];
  const watched: Builder = Object.create(builder);
  watched.writePrerendered = (to) => {
    written = path.resolve(to);
    cleanUpIfUnfinished({ dir: written, publicDir: kit.publicDir });
    return builder.writePrerendered(to);
  };
  watched.generateFallback = (file) => {
    fallbacks.push(path.resolve(file));
    return builder.generateFallback(file);
  };
  await adapter.adapt(watched);
  const dir = written;
  if (!dir) throw hostChanged('its adapter wrote no pages that we could see');

  const { config, built } = describe(fallbacks.map((file) => fromRoot(dir, file)));
  const deployed = { ...built, dir, originRoot, adapter: { name: adapter.name, wroteTo: process.cwd() } };
  // Cloudflare's worker passes files on with their headers, so it does no harm if `_routes.json` has no room for them.
  const result = await runFor(vite, ignoring(config, 'routes-full', 'header-behind-function'), deployed);
  handBack(kit, dir, result, false);
}

/** Copies the site into one folder, which SvelteKit empties with each build. The commands read it too. */
function gather({ kit, builder }: Adapting): string {
  const dir = path.join(kit.outputDir, 'crawlmark');
  mkdirSync(dir, { recursive: true });
  builder.writeClient(dir);
  builder.writePrerendered(dir);
  return dir;
}

/** Makes the same changes in SvelteKit's own output, for the adapter or only for `vite preview`. */
function handBack(
  { outputDir, base }: Kit,
  dir: string,
  { edits, model }: Result,
  isForAdapter: boolean,
): void {
  mkdirSync(path.join(outputDir, 'prerendered/pages'), { recursive: true });
  const folders = PARTS.map((part) => openFolder(path.join(outputDir, part)));
  const steering = new Set(steeringPaths(model));
  const files = [...new Set(edits.map(({ file }) => file))].filter((file) => !file.startsWith('../'));
  const isNew = (file: string) =>
    !folders.some(({ has }) => has(file)) && (isForAdapter || steering.has(`${base}/${file}`));
  for (const [index, folder] of folders.entries()) {
    const own = files.filter((file) => folder.has(file) || (index === 0 && isNew(file)));
    commit(
      folder,
      own.map((file) => ({ file, content: readIfThere(path.join(dir, file), 'latin1') ?? null })),
    );
  }
}

/** Those of robots.txt and the sitemaps, decoded, as SvelteKit has its paths. */
function steeringPaths(model: SiteModel): string[] {
  const urls = new Urls(model.urls);
  const { additions, isAtRoot } = model.robotsTxt;
  const belowBase = additions && !isAtRoot ? [urls.fileAddress('robots.txt')] : [];
  return [...steeringFiles(model, urls), ...belowBase].map(decodePath);
}

/** Tells the adapter of the files that we add or leave out, so that its server answers for just those that exist. */
function register({ kit, builder: { prerendered } }: Adapting, model: SiteModel): void {
  const isStatic = openFolder(kit.publicDir).has;
  const known = new Set(prerendered.paths);
  const added = steeringPaths(model).filter(
    (address) =>
      !known.has(address) &&
      !(address.startsWith(`${kit.base}/`) && isStatic(address.slice(kit.base.length + 1))),
  );
  for (const address of added)
    prerendered.assets.set(address, { type: address.endsWith('.xml') ? 'application/xml' : 'text/plain' });
  const dropped = new Set(model.droppedTwins.map((file) => `${kit.base}/${file}`));
  for (const address of dropped) prerendered.assets.delete(address);
  // First, since Cloudflare's adapter keeps only so many of them from the worker.
  prerendered.paths = [...added, ...prerendered.paths.filter((address) => !dropped.has(address))];
}
