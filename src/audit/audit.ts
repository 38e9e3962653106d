import type { Code, Diagnostic } from '../diagnostics/diagnostic.js';
import type { Folder } from '../files/folder.js';
import type { SiteModel } from '../model/site-model.js';
import { siteRulesOf } from '../model/site-rules.js';
import { contentOut, wholeFolder } from './accidents.js';
import { blockedAssets, hiddenNoindex, widePrefixes } from './blocking.js';
import { canonicalLinks } from './canonicals.js';
import type { Check } from './check.js';
import { flagsWithoutEffect, whatApplyDid } from './flags.js';
import { deadItems, listsWithHiddenPages, openTwins } from './lists.js';
import { otherOrigins } from './origins.js';
import { disputedRules, swallowedFiles } from './platform.js';
import { fileNames, linesForRoot, optionGroups, outrankedRules, ownLines } from './robots-txt.js';
import { missingSitemaps, ourSitemap, sitemapContents, unlistedPages } from './sitemaps.js';
import { expiredPages, languageCodes, robotsTags } from './tags.js';

const CHECKS: Check[] = [
  wholeFolder,
  contentOut,
  otherOrigins,
  canonicalLinks,
  fileNames,
  flagsWithoutEffect,
  whatApplyDid,
  listsWithHiddenPages,
  openTwins,
  deadItems,
  ourSitemap,
  ownLines,
  robotsTags,
  hiddenNoindex,
  widePrefixes,
  blockedAssets,
  optionGroups,
  outrankedRules,
  linesForRoot,
  sitemapContents,
  unlistedPages,
  missingSitemaps,
  languageCodes,
  expiredPages,
  disputedRules,
  swallowedFiles,
];

/** One cause gets one warning: each of these is left out beside one that explains it. */
const EXPLAINED_BY: Partial<Record<Code, Code[]>> = {
  'sitemap-empty': [
    'content-out-of-search',
    'canonical-other-origin',
    'canonical-other-host',
    'canonical-target',
    'site-blocked',
  ],
  'sitemap-all-excluded': ['content-out-of-search'],
  'sitemap-misses-pages': [
    'sitemap-other-site',
    'sitemap-invalid',
    'sitemap-missing',
    'sitemap-index-nested',
  ],
};

/** The mistakes and contradictions in a site. What the site itself wrote stops no build, so there they are warnings. */
export function audit(model: SiteModel, folder: Folder): Diagnostic[] {
  const rules = siteRulesOf(model);
  const site = { ...model, urls: rules.urls, rules, folder };
  const found = CHECKS.flatMap((check) => [...check(site)]);
  const codes = new Set(found.map(({ code }) => code));
  return found
    .filter(({ code }) => !EXPLAINED_BY[code]?.some((cause) => codes.has(cause)))
    .map((one) =>
      one.severity === 'error' && model.kind !== 'published' ? { ...one, severity: 'warning' } : one,
    );
}
