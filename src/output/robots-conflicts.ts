import { diagnose } from '../diagnostics/diagnostic.js';
import { saysNoindex } from '../flags/directives.js';
import { groupBy } from '../maps.js';
import type { Page } from '../pages/page.js';
import { toText } from '../robots-txt/bytes.js';
import { lint, placeOfLine } from '../robots-txt/lint.js';
import { Matcher } from '../robots-txt/match.js';
import type { OptionGroup } from '../robots-txt/option-groups.js';
import { agentToken, parse, type Rule } from '../robots-txt/parse.js';
import type { SiteRules } from './robots.js';
import type { Plan } from './site.js';

/** Names a rule's line in the site's own file, or else the option that it came from. */
function placeOfRule({ site }: Plan, { own }: SiteRules, { allow, pattern, line }: Rule) {
  const ownRule = own.groups
    .flatMap(({ rules }) => rules)
    .find((rule) => rule.allow === allow && rule.pattern === pattern);
  return ownRule
    ? placeOfLine(site.sourceOf('robots.txt'), ownRule.line)
    : { file: 'robotsTxt.groups', text: line?.text };
}

export function reportSiteRules(plan: Plan, rules: SiteRules): void {
  const { site, diagnostics } = plan;
  const found = lint(rules.own, { file: site.sourceOf('robots.txt'), origin: site.urls.origin });
  const siteBlocker = rules.matcher.siteBlocker();
  // The options may have opened a site that its own file blocks, or the other way round.
  const findings = found.filter(({ code }) => code !== 'site-blocked');
  if (siteBlocker) findings.push(diagnose('site-blocked', placeOfRule(plan, rules, siteBlocker)));
  // The site's own lines keep their meaning, so their mistakes stop no build.
  for (const finding of findings) diagnostics.push({ ...finding, severity: 'warning' });
  if (siteBlocker || plan.options.staging) return;

  const tagged = plan.pages.filter(({ verdict, unlisted }) => {
    return (
      !verdict.disallowedBy &&
      unlisted !== 'no document' &&
      (saysNoindex(verdict.robots) || unlisted === 'noindex')
    );
  });
  for (const [rule, pages] of groupBy(tagged, ({ path }) => rules.matcher.searchBlocker(path))) {
    diagnostics.push(
      diagnose(
        'noindex-hidden',
        placeOfRule(plan, rules, rule),
        pages.map(({ path }) => path),
      ),
    );
  }
}

export function reportOutrankedRules(plan: Plan, rules: SiteRules, blocked: Page[], joined: string): void {
  const allowing = rules.withOptions.groups.filter((group) =>
    group.rules.some(({ allow, pattern }) => allow && pattern !== '/'),
  );
  if (allowing.length === 0 || blocked.length === 0) return;
  const matcher = new Matcher(parse(joined));
  const reported = new Set<string>();
  for (const [agent] of allowing.map(({ agents }) => agents)) {
    const ruleSet = matcher.rulesFor(agent ? agentToken(agent) : '*');
    for (const [rule, pages] of groupBy(blocked, ({ path }) => ruleSet.match(path))) {
      if (!rule.allow || reported.has(rule.pattern)) continue;
      reported.add(rule.pattern);
      const who = !agent || agent.value === '*' ? 'crawlers' : toText(agent.value);
      plan.diagnostics.push(
        diagnose(
          'allow-wins',
          placeOfRule(plan, rules, rule),
          pages.map(({ path }) => path),
          who,
        ),
      );
    }
  }
}

/** Groups from the options that the site's other rules turn into something else. */
export function reportOptionGroups(plan: Plan, rules: SiteRules, groups: readonly OptionGroup[]): void {
  const { diagnostics } = plan;
  const closesSite = rules.matcher.rulesFor('*').blockerOfAll();
  for (const { agents, rules: asked } of groups) {
    for (const value of agents) {
      const ruleSet = rules.matcher.rulesFor(agentToken({ value }));
      const who = value === '*' ? 'crawlers' : value;
      if (closesSite && !ruleSet.match('/') && !asked.some(({ allow }) => allow)) {
        diagnostics.push(diagnose('group-escapes', { file: 'robotsTxt.groups' }, who, '/'));
      }
      // The option's Disallow merges with the site's own group for that crawler, where the same path may be allowed.
      for (const { pattern } of asked.filter(({ allow }) => !allow)) {
        const winner = ruleSet.match(pattern.replace(/\$$/, ''));
        if (winner?.allow)
          diagnostics.push(diagnose('allow-wins', placeOfRule(plan, rules, winner), [pattern], who));
      }
    }
  }
}
