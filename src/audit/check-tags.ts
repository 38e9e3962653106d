import { type Diagnostic, diagnose, lineAt } from '../diagnostics/diagnostic.js';
import { isKnownDirective, opposingRule } from '../flags/directives.js';
import { meantDirective } from '../flags/values.js';
import { decodeUtf8 } from '../output/folder.js';
import type { BuiltPage } from './built-site.js';

export function checkTags({ file, html, facts }: BuiltPage): Diagnostic[] {
  const found: Diagnostic[] = [];
  const tags = facts.robotsTags ?? [];
  const place = ({ start, end }: { start: number; end: number }) => ({
    file,
    line: lineAt(html(), start),
    text: decodeUtf8(html().slice(start, end)),
  });
  if (facts.misnamedTag)
    found.push(diagnose('tag-misspelt', place(facts.misnamedTag), facts.misnamedTag.name, 'robots'));
  for (const tag of tags) {
    if (!tag.inHead && facts.isDocument) found.push(diagnose('tag-outside-head', place(tag)));
    // A tag for one crawler may well differ from the general one.
    const together = tags.filter(({ name }) => name === tag.name).flatMap(({ rules }) => rules);
    for (const rule of tag.rules) {
      const meant = !isKnownDirective(rule) && meantDirective(rule);
      const opposite = opposingRule(rule, together);
      if (meant) found.push(diagnose('tag-misspelt', place(tag), rule, meant));
      else if (opposite) found.push(diagnose('tag-contradictory', place(tag), rule, opposite));
    }
  }
  return found;
}
