// A page's text as Markdown, at an address of its own: `/a.md` beside `/a/`.
import { mergeDirectives, saysNoindex } from '../../flags/directives.js';
import type { Context } from '../context.js';
import { pageFinder } from '../find-page.js';
import { disallowOrigin, leaves, type Origin } from '../intent.js';
import type { Page } from '../site-model.js';

/** The path of the page whose twin would stand at this one. */
export function originalPath(path: string): string | undefined {
  const bare = path.replace(/\.mdx?$/i, '');
  return bare === path ? undefined : bare.replace(/\/index$/, '/');
}

/** Gives each hidden page's twins its flags. */
export function flagTwins(pages: readonly Page[], { urls }: Context): void {
  const find = pageFinder(pages, urls);
  for (const twin of pages) {
    const path = twin.kind === 'file' && originalPath(twin.path);
    const page = path ? find(path) : undefined;
    if (!page || page.kind === 'file' || !leaves(page.intent, 'llms')) continue;
    const { origins, robots } = twin.intent;
    const inherited = page.intent.origins.filter(
      ({ flag, file }) => !origins.some((own) => own.flag === flag && own.file === file),
    );
    twin.original = page.path;
    twin.intent = {
      ...twin.intent,
      origins: [...origins, ...inherited],
      robots: mergeDirectives([...robots, ...page.intent.robots]),
    };
  }
}

/**
 * Once headers are decided: a twin that none keeps out of search gets a Disallow. Where that would publish a secret
 * address it gets none, and a build leaves it out. Gives those.
 */
export function closeTwins(pages: readonly Page[], { built, policy }: Context): Set<Page> {
  const dropped = new Set<Page>();
  for (const twin of pages) {
    const { original, intent } = twin;
    if (!original || isCovered(twin) || disallowOrigin(intent)) continue;
    if (!intent.origins.some(({ flag }) => policy.table[flag]?.hidesAddress)) {
      const blocking = (origin: Origin) =>
        origin.leaves.includes('llms') ? { ...origin, disallows: true, unlists: true } : origin;
      twin.intent = { ...intent, origins: intent.origins.map(blocking) };
    } else if (built.kind === 'build') dropped.add(twin);
  }
  return dropped;
}

export const isCovered = ({ hasHeader, intent }: Page): boolean => !!hasHeader && saysNoindex(intent.robots);
