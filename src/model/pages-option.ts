import { remembering } from '../common/maps.js';
import type { PagesRule } from '../flags/policy.js';
import type { FlagSource } from '../flags/source.js';
import { isHtmlFile, isIndexFile, pageKey, twinOf } from './urls.js';

interface IndexedRule extends PagesRule {
  order: number;
  regex?: RegExp;
}

const NONE: readonly FlagSource[] = [];

/** The `pages` option, indexed by folder so that a file meets only the rules that could match it. */
export class PagesOption {
  readonly #rules: IndexedRule[];
  readonly #matched = new Set<PagesRule>();
  readonly #sharedSources = remembering<readonly FlagSource[]>();
  readonly #longestFolder: number;
  readonly #byKey: Map<string, IndexedRule[]>;
  readonly #byFolder: Map<string | undefined, IndexedRule[]>;

  constructor(
    rules: readonly PagesRule[],
    private readonly exists: (file: string) => boolean = () => false,
  ) {
    this.#rules = rules.map((rule, order) => ({
      ...rule,
      order,
      regex: rule.glob && new RegExp(rule.glob.regex, 's'),
    }));
    this.#longestFolder = rules.reduce((most, { glob }) => Math.max(most, glob?.folder.length ?? 0), 0);
    this.#byKey = Map.groupBy(this.#rules, ({ path }) => pageKey(path));
    this.#byFolder = Map.groupBy(this.#rules, ({ glob }) => glob?.folder);
  }

  /** The flags of the rules that speak of this file or path. Where two set the same key, only the later one keeps it. */
  sourcesFor(fileOrPath: string): readonly FlagSource[] {
    const rules = this.#rulesFor(fileOrPath).sort((a, b) => b.order - a.order);
    // All the pages below a glob share one list.
    return rules.length === 0
      ? NONE
      : this.#sharedSources(rules.map(({ order }) => order).join(), () => this.#sourcesOf(rules));
  }

  #sourcesOf(rules: readonly IndexedRule[]): FlagSource[] {
    const sources: FlagSource[] = [];
    for (const rule of rules) {
      this.#matched.add(rule);
      const { source, glob } = rule;
      const flags = Object.entries(source.flags).filter(([key]) =>
        sources.every((later) => !(key in later.flags)),
      );
      sources.push({ ...source, flags: Object.fromEntries(flags), isGlob: !!glob });
    }
    return sources;
  }

  /** Whether a rule that names this file's extension asks for it in the sitemap. */
  listsFile(file: string): boolean {
    const extension = /\.(\w+)$/.exec(file)?.[1] ?? '';
    const namesIt = (path: string) => /\.[^/]*$/.exec(path)?.[0].split(/\W/).includes(extension);
    return this.#rulesFor(file).some(
      ({ path, source }) => extension && (source.flags.sitemap === true || source.listing) && namesIt(path),
    );
  }

  /** The rules that have spoken of nothing so far. */
  unmatched(): PagesRule[] {
    return this.#rules.filter((rule) => !this.#matched.has(rule));
  }

  #rulesFor(fileOrPath: string): IndexedRule[] {
    if (this.#rules.length === 0) return [];
    const name = fileOrPath.normalize();
    const key = pageKey(name);
    const matched = new Set(this.#byKey.get(key));
    for (let end = 0; end >= 0 && end <= this.#longestFolder; end = `${key}/`.indexOf('/', end + 1)) {
      for (const rule of this.#byFolder.get(key.slice(0, end)) ?? []) {
        if (matches(rule, key, name)) matched.add(rule);
      }
    }
    return [...matched].filter((rule) => !namesTwin(rule, key, name) || !this.exists(twinOf(name)));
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
