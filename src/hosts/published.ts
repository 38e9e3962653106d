import { openFolder } from '../files/folder.js';
import { configure } from '../flags/config.js';
import { buildModel } from '../model/build-model.js';
import type { Built } from '../model/built.js';
import { type Context, contextOf } from '../model/context.js';
import type { Options } from '../options/schema.js';
import { publishedFolder } from './folder.js';

/** The model of a finished folder, as a crawler meets it. */
export async function readPublished(
  dir: string,
  { site, platform, onProgress }: Pick<Options, 'site' | 'platform'> & Pick<Context, 'onProgress'>,
  changes: Partial<Built> = {},
) {
  const folder = openFolder(dir);
  const context = contextOf(
    configure({ platform }),
    { ...publishedFolder(folder, site), ...changes },
    folder,
  );
  return { folder, served: context.built.served, model: await buildModel({ ...context, onProgress }) };
}
