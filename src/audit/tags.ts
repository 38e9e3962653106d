import { toText } from '../common/bytes.js';
import { isHreflangCode } from '../common/language.js';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { firstFew } from '../diagnostics/wording.js';
import { isKnownDirective, opposingRule } from '../flags/directives.js';
import { meantDirective } from '../flags/values.js';
import type { PageRecord } from '../model/site-model.js';
import { standingOf } from '../model/standing.js';
import { yandexPermit } from '../model/verdict.js';
import { type Audited, pathsOf } from './check.js';

/** A layout makes the same mistake on every page, and gets one warning for it. */
export function* robotsTags({ pages }: Audited): Generator<Diagnostic> {
  // Pages share their list of tags, and one that is sound on an open page is so on all.
  const sound = new Set<object | undefined>([undefined]);
  const found = pages.flatMap((page) => {
    const { robotsTags: tags, unreadTag, isDocument } = page.facts ?? {};
    const isOpen = page.verdict.index.yes && !page.isTagged && !unreadTag;
    if (isOpen && sound.has(tags)) return [];
    const mistakes = [...mistakesIn(page)].map((diagnostic) => ({ diagnostic, page }));
    if (isOpen && isDocument && mistakes.length === 0) sound.add(tags);
    return mistakes;
  });
  for (const [first, ...others] of Map.groupBy(found, ({ diagnostic }) => diagnostic.message).values()) {
    if (!first) continue;
    const paths = [...new Set(others.map(({ page }) => page.path))].filter(
      (path) => path !== first.page.path,
    );
    const more = paths.length > 0 ? ` So too on ${firstFew(paths, 3)}.` : '';
    yield { ...first.diagnostic, message: first.diagnostic.message + more };
  }
}

function* mistakesIn(page: PageRecord): Generator<Diagnostic> {
  const { file, facts, isTagged, verdict } = page;
  const placeOf = ({ line, markup }: { line: number; markup: string }) => ({
    file,
    line,
    text: toText(markup),
  });
  if (facts?.unreadTag && verdict.index.yes) yield diagnose('tag-unread', placeOf(facts.unreadTag));
  const permit = !verdict.index.yes && standingOf(page)[0] === 'flag' && yandexPermit(page);
  if (permit) yield diagnose('tag-overrides-flag', placeOf(permit));
  // A tag for one crawler may well differ from the general one.
  for (const [name, tags] of Map.groupBy(facts?.robotsTags ?? [], (tag) => tag.name)) {
    const together = [...new Set(tags.flatMap(({ rules }) => rules))];
    // A flag's tag takes the place of these.
    const isReplaced = isTagged && name === 'robots';
    for (const tag of tags) {
      const place = placeOf(tag);
      if (name === 'robot' || name === 'robots.txt') yield diagnose('tag-misspelt', place, name, 'robots');
      if (name !== 'robots' && name !== 'googlebot') continue;
      if (!tag.inHead && facts?.isDocument && !isReplaced) yield diagnose('tag-outside-head', place);
      for (const rule of tag.rules) {
        const meant = !isKnownDirective(rule) && meantDirective(rule);
        const opposite = !isReplaced && opposingRule(rule, together);
        if (meant) yield diagnose('tag-misspelt', place, rule, meant);
        else if (opposite) yield diagnose('tag-contradictory', place, rule, opposite);
      }
    }
  }
}

export function* expiredPages({ pages }: Audited): Generator<Diagnostic> {
  const expired = pages.filter(({ verdict }) => verdict.index.reason === 'expired' && verdict.list.yes);
  if (expired[0]) yield diagnose('page-expired', expired[0].verdict.index, pathsOf(expired));
}

export function* languageCodes({ pages }: Audited): Generator<Diagnostic> {
  const wrong = pages.flatMap(({ facts, path, source, verdict }) =>
    ((verdict.list.yes && facts?.alternates) || [])
      .filter(({ hreflang }) => !isHreflangCode(hreflang))
      .map(({ hreflang }) => ({ hreflang, path, source })),
  );
  for (const [code, alike] of Map.groupBy(wrong, ({ hreflang }) => hreflang))
    yield diagnose(
      'hreflang-invalid',
      { file: alike[0]?.source },
      code,
      alike.map(({ path }) => path),
    );
}
