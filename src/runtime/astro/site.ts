import { FlagReader } from '../../flags/read.js';
import { namedForAny } from '../../model/ownership/by-name.js';
import { PagesOption } from '../../model/pages-option.js';
import { siteRulesOf } from '../../model/site-rules.js';
import { type UrlJudge, urlJudge } from '../../model/sitemaps/judge.js';
import type { AstroEntryUse, Decided, JudgedSite, Manifest } from './bridge.js';

/** The manifest, made ready once, so that what a request costs doesn't grow with the site. */
export function siteOf(manifest: Manifest) {
  const { policy, entries, locales } = manifest;
  const decided: Decided = typeof manifest.decided === 'string' ? {} : manifest.decided;
  const pagesOption = new PagesOption(policy.rules);
  let judge: UrlJudge | undefined;
  return {
    manifest,
    decided,
    judge() {
      const site: JudgedSite | undefined = judge || !decided.site ? undefined : JSON.parse(decided.site);
      judge ??= site && urlJudge(site, siteRulesOf(site), { policy, pagesOption });
      return judge;
    },
    reader: new FlagReader(policy.table, policy.aliases),
    pagesOption,
    /** Empty for an entry that has none. */
    flagsOf: (use: AstroEntryUse) => use.live ?? entries[use.entry] ?? entries[use.file] ?? [],
    /** Whether a flagged entry that the build knows would own the page, if the page showed it. */
    isNamedForFlagged: namedForAny(
      Object.values(entries).flatMap(({ names }) => names),
      locales,
    ),
  };
}

export type Site = ReturnType<typeof siteOf>;
