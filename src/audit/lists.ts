// What the build still publishes of hidden pages.
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { disallowOrigin } from '../model/intent.js';
import { isCovered } from '../model/lists/twins.js';
import { type Audited, pathsOf } from './check.js';

export function* listsWithHiddenPages({ lists }: Audited): Generator<Diagnostic> {
  for (const { source: file, kind, held } of lists) {
    for (const [reason, some] of Map.groupBy(held, ({ reason }) => reason)) {
      const paths = [...new Set(some.map(({ path }) => path))];
      if (reason === 'pagefind' || reason === 'vitepress' || reason === 'json-index')
        yield diagnose('search-holds-hidden', { file }, paths, reason);
      else
        yield diagnose(
          kind === 'feeds' ? 'feed-holds-hidden' : 'llms-holds-hidden',
          { file, line: some[0]?.line },
          paths,
          reason,
        );
    }
  }
}

/** A site may have a feed for each tag, so a link is told only where it first stands. */
export function* deadItems({ lists, urls }: Audited): Generator<Diagnostic> {
  const told = new Set<string>();
  for (const { source: file, dead } of lists) {
    const fresh = dead.filter(({ link }) => !told.has(link) && told.add(link));
    for (const [lacksBase, some] of Map.groupBy(fresh, ({ lacksBase }) => lacksBase)) {
      const [place, links] = [{ file, line: some[0]?.line }, some.map(({ link }) => link)];
      yield lacksBase
        ? diagnose('item-lacks-base', place, links, urls.base)
        : diagnose('item-has-no-page', place, links);
    }
  }
}

export function* openTwins({ pages, robotsTxt }: Audited): Generator<Diagnostic> {
  const open = pages.filter((page) => page.original && page.verdict.crawl.yes && !isCovered(page));
  const { secret, others } = Object.groupBy(open, ({ intent }) =>
    disallowOrigin(intent) ? 'others' : 'secret',
  );
  if (secret) yield diagnose('twin-open', {}, pathsOf(secret), true);
  // Where robots.txt is ours, an Allow of the site's own has opened them, which another check tells.
  if (others && !robotsTxt.additions) yield diagnose('twin-open', {}, pathsOf(others), false);
}
