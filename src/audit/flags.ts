// Flags that reach their page, but can't do there what they ask.
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { saysNoindex } from '../flags/directives.js';
import { disallowOrigin } from '../model/intent.js';
import { meantFiles } from '../model/pages/meant-files.js';
import { type Audited, pathsOf } from './check.js';

export function* flagsWithoutEffect({
  pages,
  routes,
  headers,
  robotsTxt,
  urls,
}: Audited): Generator<Diagnostic> {
  const withRules = pages.filter(
    ({ intent, original }) => !original && intent.origins.some(({ robots }) => robots.length > 0),
  );
  const fragments = withRules.flatMap(({ facts, isTagged, file = '' }) => (facts && !isTagged ? file : []));
  if (fragments.length > 0) yield diagnose('fragment-untagged', {}, fragments);
  const unmarked = headers
    ? []
    : meantFiles(withRules).filter(({ intent, hasHeader }) => !hasHeader && !disallowOrigin(intent));
  if (unmarked.length > 0) yield diagnose('file-needs-header', {}, pathsOf(unmarked));

  const disallowed = pages.filter(({ intent, original }) => !original && disallowOrigin(intent));
  if (!robotsTxt.additions) {
    const exposed = disallowed.filter(({ intent }) => !saysNoindex(intent.robots));
    if (exposed.length > 0) yield diagnose('disallow-off', {}, pathsOf(exposed));
    return;
  }
  const unnamed = routes.filter(({ intent, isBlocked }) => disallowOrigin(intent) && !isBlocked);
  if (unnamed.length > 0)
    yield diagnose(
      'on-demand-unnamed',
      {},
      unnamed.map(({ source }) => source),
    );
  const shared = disallowed.filter(({ sharesAddress }) => sharesAddress).map(({ path }) => urls.urlOf(path));
  if (shared.length > 0) yield diagnose('disallow-other-domain', {}, shared);
  for (const { path, source } of disallowed)
    if (path.includes('%2A')) yield diagnose('star-in-path', { file: source ?? path });
}

/** `apply` sees no generator's frontmatter, keeps the blocks that it finds, and takes back what it is not asked for again. */
export function* whatApplyDid({ kind, pages, staging }: Audited): Generator<Diagnostic> {
  if (kind !== 'only-copy') return;
  const telling = pages.flatMap(({ file = '', keepsOtherKeys }) => (keepsOtherKeys ? file : []));
  if (telling.length > 0) yield diagnose('block-published', {}, telling);
  const lifted = pages.filter(
    ({ cleanup, intent, searchRoot }) => cleanup?.tags.length && intent.robots.length === 0 && !searchRoot,
  );
  if (lifted.length > 0)
    yield diagnose(
      'tags-lifted',
      {},
      lifted.map(({ file = '' }) => file),
    );
  if (!staging && pages.every(({ intent }) => intent.origins.length === 0))
    yield diagnose('no-flags-found', {});
}
