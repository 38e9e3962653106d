// `vite preview` shows what the last build has made.
import path from 'node:path';
import type { ResolvedConfig } from 'vite';
import { toByteString } from '../../common/bytes.js';
import { readIfThere } from '../../files/access.js';
import type { Config } from '../../flags/config.js';
import { lastBuiltPages, recordedFolder } from '../../model/record.js';
import { pageKey } from '../../model/urls.js';
import { reportPage } from '../../views/report/page.js';
import { publishedReport } from '../../views/report/published.js';
import { isReport, isSiteFile, type Middleware, mayBePage, requestedFile, send } from '../dev-server.js';
import { readPublished } from '../published.js';
import { viteBuilt } from './host.js';

/** Serves the site files at the origin's root too, whatever the base. A generator may preview its pages from copies that have no tags. */
export function previewMiddleware(config: Config, vite: ResolvedConfig, isOutput: boolean): Middleware {
  const { root, base, build } = vite;
  const { projectDir = root } = viteBuilt(vite, {});
  const dir = (!isOutput && recordedFolder(projectDir)) || path.resolve(root, build.outDir);
  const pages = new Map(
    (isOutput ? [] : lastBuiltPages(projectDir)).map(({ file }) => [pageKey(file), file]),
  );
  const read = (file: string) => readIfThere(path.resolve(dir, file), 'latin1');
  const report = async () => {
    const { model, folder } = await readPublished(dir, config.options, { projectDir });
    return toByteString(reportPage(publishedReport(model, folder, projectDir)));
  };
  return (request, response, next) => {
    const file = requestedFile(request, base);
    const page = mayBePage(file, request) && pages.get(pageKey(file));
    // The other spelling is the generator's to redirect.
    const isAsBuilt = page && (!file || file.endsWith('/')) === /(^|\/)index\.html$/.test(page);
    const built = isSiteFile(file, config) ? file : isAsBuilt && page;
    const bytes = built ? read(built) : undefined;
    if (isReport(file)) report().then((html) => send(response, file, html), next);
    else if (built && (isOutput || bytes !== undefined)) send(response, built, bytes);
    else next();
  };
}
