// What has become of one address in the new release.
import { pageFinder } from '../../model/find-page.js';
import { describeFlag, type Recorded } from '../../model/recorded.js';
import type { PageRecord, SiteModel } from '../../model/site-model.js';
import { type SiteRules, siteRulesOf } from '../../model/site-rules.js';
import { standingOf } from '../../model/standing.js';
import { isLoopback } from '../../model/urls.js';
import { verdictOf } from '../../model/verdict.js';
import type { Cause, Change } from './causes.js';

export interface NewRelease {
  model: SiteModel;
  /** Whether a server renders this decoded path below the base. */
  isServed(key: string): boolean;
  recorded: Recorded;
}

type Fate = Omit<Change, 'path' | 'cause'> & { cause: Cause | 'open'; page?: PageRecord };

const MOST_HOPS = 10;

export class Fates {
  readonly rules: SiteRules;
  readonly #find: (path: string) => PageRecord | undefined;
  readonly #listedWithoutFile: Set<string>;

  constructor(private readonly release: NewRelease) {
    const { pages, sitemaps } = release.model;
    this.rules = siteRulesOf(release.model);
    const { urls } = this.rules;
    this.#find = pageFinder(pages, urls);
    const absent = sitemaps.own.flatMap(({ items }) => items.filter(({ isAbsent }) => isAbsent));
    this.#listedWithoutFile = new Set(absent.map(({ path = '' }) => urls.keyOf(path)));
  }

  /** A redirect is followed to its end. */
  of(path: string): Fate {
    const first = this.#step(path);
    let last = first;
    for (let hop = 0; last.cause === 'redirected'; hop++) {
      const { urls } = this.rules;
      const next = urls.pathOnSite(last.detail ?? '');
      // Without `site`, any full URL may be another site's.
      const isElsewhere =
        next === undefined || (!urls.origin && !last.detail?.startsWith(urls.resolve('/')?.href ?? ''));
      const isLocal = isLoopback(last.detail) && !isLoopback(urls.origin);
      if (isElsewhere)
        return { ...first, cause: isLocal ? 'dead-redirect' : 'redirected', detail: last.detail };
      last = hop < MOST_HOPS ? this.#step(next) : { cause: 'gone' };
      if (last.cause !== 'redirected')
        return {
          ...first,
          cause: last.cause === 'gone' ? 'dead-redirect' : 'redirected',
          detail: last.page?.path ?? next,
          endsHidden: /^(flag|noindex|blocked)$/.test(last.cause) || undefined,
        };
    }
    return first;
  }

  #isBuilt(url = ''): boolean {
    const path = this.rules.urls.pathOnSite(url);
    return path !== undefined && (!!this.#find(path) || path.endsWith('.html'));
  }

  #step(path: string): Fate {
    const { urls, serving } = this.rules;
    const isInBase = `${path}/`.startsWith(urls.base);
    const found = isInBase ? this.#find(path) : undefined;
    // A host that serves `/a/` has nothing at `/a.html`.
    const isOtherFile =
      path.endsWith('.html') && urls.fileAddress(found?.file ?? '').toLowerCase() !== path.toLowerCase();
    const record = isOtherFile ? undefined : found;
    const leadsTo = (link = '') => urls.resolve(link, path)?.href;
    if (!record) {
      const endings = serving
        .serve({ kind: 'absent', path: serving.answering({ kind: 'absent', path }) })
        .flatMap(({ ending }) => ending ?? []);
      const rule = endings.find(({ end, endWithoutFile = end }) => endWithoutFile === 'redirect');
      if (rule) return { cause: 'redirected', detail: leadsTo(rule.to), file: rule.file, line: rule.line };
      const key = urls.keyOf(path);
      // A rewrite to a built page is an app's fallback. Any other leads to a function or to another server.
      const isProxied = endings.some(
        ({ end, endWithoutFile = end, to }) =>
          endWithoutFile === 'rewrite' && to && !this.#isBuilt(leadsTo(to)),
      );
      const isServed = isInBase && (this.#listedWithoutFile.has(key) || this.release.isServed(key));
      if (!isServed && !isProxied) return { cause: 'gone' };
    }
    const served = { kind: 'on-demand' as const, path, intent: { origins: [], robots: [] } };
    const page: PageRecord = record ?? { ...served, verdict: verdictOf(served, this.rules) };
    const [standing, { file, line, detail, text }] = standingOf(page);
    if (standing === 'open') return { cause: record ? 'open' : 'on-demand', page };
    if (standing === 'none') return { cause: 'gone', page };
    if (standing === 'redirect')
      return { cause: 'redirected', detail: line ? leadsTo(detail) : page.leadsTo, file, line, page };
    const [flag] = (standing === 'flag' && this.release.recorded(page.file)?.flags) || [];
    if (flag) return { cause: standing, detail: describeFlag(flag), page };
    return {
      cause: standing,
      page,
      file,
      line,
      detail: standing === 'canonical' ? detail : standing === 'blocked' ? text : undefined,
    };
  }
}
