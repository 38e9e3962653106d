import { type Diagnostic, diagnose, lineAt } from '../diagnostics/diagnostic.js';
import { isKnownDirective, opposingRule } from '../flags/directives.js';
import { meantDirective } from '../flags/values.js';
import { decodeUtf8 } from '../output/folder.js';
import type { BuiltPage } from './built-site.js';

export function checkTags({ file, html, facts }: BuiltPage): Diagnostic[] {
  const found: Diagnostic[] = [];
  const tags = facts.robotsTags ?? [];
  for (const tag of tags) {
    const place = () => ({
      file,
      line: lineAt(html, tag.start),
      text: decodeUtf8(html.slice(tag.start, tag.end)),
    });
    if (!tag.inHead && facts.isDocument) found.push(diagnose('tag-outside-head', place()));
    // A tag for one crawler may well differ from the general one.
    const together = tags.filter(({ name }) => name === tag.name).flatMap(({ rules }) => rules);
    for (const rule of tag.rules) {
      const meant = !isKnownDirective(rule) && meantDirective(rule);
      const opposite = opposingRule(rule, together);
      if (meant) found.push(diagnose('tag-misspelt', place(), rule, meant));
      else if (opposite) found.push(diagnose('tag-contradictory', place(), rule, opposite));
    }
  }
  return found;
}
