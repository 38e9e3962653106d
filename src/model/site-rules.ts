import type { Place } from '../diagnostics/diagnostic.js';
import { saysNoindex } from '../flags/directives.js';
import { headerRulesFor } from '../formats/headers.js';
import { ourLineFinder } from '../formats/our-lines.js';
import { placeOfLine } from '../formats/robots-txt/lint.js';
import { Matcher } from '../formats/robots-txt/match.js';
import { parse, type RobotsFile, type Rule } from '../formats/robots-txt/parse.js';
import { type Crawler, crawlerNamed, searchCrawler } from './crawlers.js';
import { type Requested, Serving } from './platforms/serving.js';
import type { Answer, SiteModel } from './site-model.js';
import { Urls } from './urls.js';

/** A rule of the platform's that takes a page out of search. */
export type Removal = Answer<'redirect' | 'error-page' | 'header'>;

/** A model's robots.txt and platform, made ready to be asked about many pages, for one crawler. */
export interface SiteRules {
  urls: Urls;
  serving: Serving;
  robots: RobotsFile;
  matcher: Matcher;
  crawler: Crawler;
  /** Whether flags are written to robots.txt. */
  blocksFlagged: boolean;
  /** Where the owner can change a rule. `isOurs` if that is not known, since an earlier run wrote it. */
  placeOf(rule: Rule): Place & { isOurs?: boolean };
  /** One answer for each way in which the site may be served. */
  removals(page: Requested): (Removal | undefined)[];
}

/** With no agent, the rules are those for search as a whole. */
export function siteRulesOf(
  { kind, urls: style, robotsTxt, platform }: Pick<SiteModel, 'kind' | 'urls' | 'robotsTxt' | 'platform'>,
  agent?: string,
): SiteRules {
  const urls = new Urls(style);
  const serving = new Serving(platform, urls);
  const robots = parse(robotsTxt.text);
  const matcher = new Matcher(robots);
  const crawler = agent ? crawlerNamed(agent, matcher) : searchCrawler(matcher);
  const isOurLine = ourLineFinder(robotsTxt.text);
  const nameOf = ({ allow, pattern }: Rule) => `${allow} ${pattern}`;
  const ownRules = Map.groupBy(
    parse(robotsTxt.own).groups.flatMap(({ rules }) => rules),
    nameOf,
  );
  return {
    urls,
    serving,
    robots,
    matcher,
    crawler,
    blocksFlagged: !!robotsTxt.additions,

    placeOf(rule) {
      const { line } = rule;
      if (kind === 'published') {
        const isOurs = !!line && isOurLine(line.end);
        return { ...placeOfLine(robotsTxt.source, line), isOurs };
      }
      const [own] = ownRules.get(nameOf(rule)) ?? [];
      return own ? placeOfLine(robotsTxt.source, own.line) : { file: 'robotsTxt.groups', text: line?.text };
    },
    removals: (page) =>
      serving.serve(page).map(({ ending, robots: sent }) => {
        const reason =
          ending?.end === 'redirect' ? 'redirect' : ending?.end === 'error' ? 'error-page' : 'header';
        const rule =
          reason === 'header'
            ? sent.find(({ robots = '' }) => saysNoindex(headerRulesFor(robots, crawler.names)))
            : ending;
        return (
          rule && {
            yes: false,
            reason,
            file: rule.file,
            line: rule.line,
            text: rule.text,
            detail: rule.isOurs ? 'our-rule' : rule.to,
          }
        );
      }),
  };
}
