// The site as far as a dev server knows it, through the build's own pipeline.
import { type Code, type Diagnostic, diagnose, distinct, withoutIgnored } from '../diagnostics/diagnostic.js';
import { readEdited } from '../files/edits.js';
import type { Config } from '../flags/config.js';
import { activeFlags, type FlagSource } from '../flags/source.js';
import type { Built, BuiltPage } from '../model/built.js';
import { contextOf } from '../model/context.js';
import type { KnownPage } from '../model/known-page.js';
import { plan } from '../pipeline.js';

/** These speak of what is missing, and a draft lacks much that a build will have. */
const NEEDS_A_BUILD: readonly Code[] = [
  'canonical-shared',
  'canonical-target',
  'content-out-of-search',
  'glob-matches-nothing',
  'item-has-no-page',
  'on-demand-unnamed',
  'sitemap-empty',
  'sitemap-lists-absent',
  'sitemap-missing',
  'sitemap-section-empty',
];

/** A mistake in a source is no reason to refuse a dev request. It is among the diagnostics. */
export async function planDraft(config: Config, { entries = {}, diagnostics = [], ...built }: Built) {
  const { options } = config;
  const context = contextOf({ ...config, options: { ...options, strict: false } }, built);
  const { model, edits, diagnostics: found } = await plan(context);
  const placed = new Set(built.pages?.flatMap(({ sources }) => sources.map(({ file }) => file)));
  const unplaced = Object.values(entries).filter(
    (entry) => !placed.has(entry.file) && activeFlags(entry).length > 0,
  );
  const all: Diagnostic[] = [
    ...diagnostics,
    ...Object.values(entries).flatMap(({ problems }) => problems ?? []),
    ...found.filter(({ code }) => !NEEDS_A_BUILD.includes(code)),
    ...(unplaced.length > 0
      ? [
          diagnose(
            'page-not-seen',
            {},
            unplaced.map(({ file }) => file),
          ),
        ]
      : []),
  ];
  return {
    model,
    diagnostics: withoutIgnored(distinct(all), options.ignore),
    read: (file: string) => readEdited(context.folder, edits, file),
  };
}

/** A page for a draft: what is known of its markup, and its flags as they are now. */
export type DraftPage = KnownPage & { sources: readonly FlagSource[] };

/** Of two pages with one file, the later counts. */
export function draftOf(given: readonly DraftPage[]): Pick<Built, 'pages' | 'unwritten'> {
  const pages = [...new Map(given.map((page) => [page.file, page])).values()].filter(
    ({ kind }) => kind !== 'absent' && kind !== 'fragment',
  );
  return {
    pages: pages.map(({ file, sources, kind }) => ({ file, sources, kind: kind as BuiltPage['kind'] })),
    unwritten: Object.fromEntries(pages.map(({ file, head = '' }) => [file, `<!doctype html>${head}`])),
  };
}
