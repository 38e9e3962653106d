import * as v from 'valibot';
import { CrawlmarkError, type Diagnostic, diagnose } from '../diagnostics/diagnostic.js';
import { nearestWord } from '../diagnostics/suggest.js';
import { type Options, optionsSchema } from './schema.js';

export function parseOptions(given: unknown): Options {
  const result = v.safeParse(optionsSchema, given ?? {}, { abortPipeEarly: true });
  if (!result.success) throw new CrawlmarkError(result.issues.map(explain));
  return result.output;
}

/** An option's place as the user would write it: `robotsTxt.groups[0].userAgent`. */
export function optionPath(keys: readonly unknown[]): string {
  const steps = keys.map((key) => {
    if (typeof key === 'number') return `[${key}]`;
    return /^\w+$/.test(`${key}`) ? `.${key}` : `['${key}']`;
  });
  return steps.join('').slice(1) || 'object';
}

function explain(issue: v.BaseIssue<unknown>): Diagnostic {
  const keys = issue.path?.map(({ key }) => key) ?? [];
  if (issue.type !== 'strict_object') {
    return diagnose('option-invalid', {}, optionPath(keys), issue.input, issue.message);
  }
  if (issue.expected !== 'never') return diagnose('option-invalid', {}, optionPath(keys), undefined, 'given');
  const known = issue.message.split(', ');
  return diagnose('option-unknown', {}, optionPath(keys), known, nearestWord(`${issue.input}`, known));
}
