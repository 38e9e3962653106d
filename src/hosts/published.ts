import { openFolder } from '../files/folder.js';
import { configure } from '../flags/config.js';
import { buildModel } from '../model/build-model.js';
import type { Built } from '../model/built.js';
import { type Context, contextOf } from '../model/context.js';
import type { Options } from '../options/schema.js';
import { publishedFolder } from './folder.js';
import { servedFinder } from './served-routes.js';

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
  const isServed = servedFinder(dir);
  return { folder, isServed, model: await buildModel({ ...context, isServed, onProgress }) };
}
