import type { PagesRule, Policy } from '../flags/policy.js';
import type { Source } from '../flags/source.js';
import { append, cached } from '../maps.js';
import { isHtmlFile, isIndexFile, pageKey, twinOf } from './urls.js';
import { decide, type Verdict } from './verdict.js';

interface IndexedRule extends PagesRule {
  order: number;
  regex?: RegExp;
}

export interface Decision {
  sources: readonly Source[];
  verdict: Verdict;
}

const NONE: readonly Source[] = [];

/** The `pages` option, indexed by folder so that a file meets only the rules that could match it. */
export class PagesRules {
  readonly #byKey = new Map<string, IndexedRule[]>();
  readonly #byFolder = new Map<string, IndexedRule[]>();
  readonly #unmatched = new Set<IndexedRule>();
  /** Files that match the same rules get the same array, so that they can share a verdict too. */
  readonly #sources = new Map<string, readonly Source[]>();
  readonly #decisions = new Map<readonly Source[], Decision>();

  constructor(
    private readonly policy: Policy,
    private readonly exists: (file: string) => boolean = () => false,
  ) {
    policy.rules.forEach((given, order) => {
      const rule = { ...given, order, regex: given.glob && new RegExp(given.glob.regex, 's') };
      this.#unmatched.add(rule);
      append(this.#byKey, pageKey(rule.path), rule);
      if (rule.glob) append(this.#byFolder, rule.glob.folder, rule);
    });
  }

  /** Adds the rules that speak of this file or path to its own sources. */
  decide(fileOrPath: string, own: readonly Source[] = NONE): Decision {
    const ofRules = this.sourcesFor(fileOrPath);
    if (own.length === 0) return cached(this.#decisions, ofRules, this.#decision);
    return this.#decision(ofRules.length > 0 ? own.concat(ofRules) : own);
  }

  readonly #decision = (sources: readonly Source[]): Decision => ({
    sources,
    verdict: decide(sources, this.policy),
  });

  /** The rules that speak of this file or path. Where two set the same key, only the later one keeps it. */
  sourcesFor(fileOrPath: string): readonly Source[] {
    if (this.#byKey.size === 0) return NONE;
    const name = fileOrPath.normalize();
    const key = pageKey(name);
    const matched = new Set(this.#byKey.get(key));
    for (let end = 0; end >= 0 && this.#byFolder.size > 0; end = `${key}/`.indexOf('/', end + 1)) {
      for (const rule of this.#byFolder.get(key.slice(0, end)) ?? []) {
        if (matches(rule, key, name)) matched.add(rule);
      }
    }
    const rules = [...matched]
      .filter((rule) => !namesTwin(rule, key, name) || !this.exists(twinOf(name)))
      .sort((a, b) => b.order - a.order);
    return cached(this.#sources, rules.map(({ order }) => order).join(), () => this.#sourcesOf(rules));
  }

  #sourcesOf(lastFirst: readonly IndexedRule[]): Source[] {
    const sources: Source[] = [];
    for (const rule of lastFirst) {
      this.#unmatched.delete(rule);
      const asks = Object.entries(rule.source.asks).filter(([ask]) =>
        sources.every((later) => !(ask in later.asks)),
      );
      sources.push({ ...rule.source, asks: Object.fromEntries(asks) });
    }
    return sources;
  }

  unmatched(): PagesRule[] {
    return [...this.#unmatched];
  }
}

function matches({ path, regex }: IndexedRule, key: string, name: string): boolean {
  const fits = (spelling: string) => !!regex?.test(spelling.replace(/^\//, ''));
  if (path === '/**') return true;
  const isFolder = isIndexFile(name) || !/\.\w+$/.test(name);
  if (!isHtmlFile(path))
    return key !== '/' && (fits(key) || (isFolder && path.endsWith('/**') && fits(`${key}/`)));
  // `/blog/*.html` means the files of that name, and not the list at `/blog/`.
  return fits(name) && (!isIndexFile(name) || /(\/index|\*\*\/\*)\.html?$/.test(path));
}

/** Whether the rule spells this page as its twin: `/a.html` for `a/index.html`, or `/a/` for `a.html`. */
function namesTwin({ path }: IndexedRule, key: string, name: string): boolean {
  if (!isHtmlFile(name)) return false;
  return isIndexFile(name) ? path === `${key}.html` : path === `${key}/**` || path === `${key}/index.html`;
}
