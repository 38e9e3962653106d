import { decodeHTMLAttribute } from 'entities/decode';
import { isPermission, mergeDirectives, splitDirectives } from '../flags/directives.js';
import type { PageFacts, RobotsTag } from './facts.js';
import { visitTags } from './tags.js';

/**
 * Gives the page one robots tag, in its head, that joins `rules` with what its own tags said.
 * With `remember`, the page keeps what was replaced, so that `restoreTags` can undo the change.
 */
export function setRobotsTag(
  html: string,
  facts: PageFacts,
  rules: readonly string[],
  remember = false,
): string {
  const own = facts.robotsTags?.filter(({ name }) => name === 'robots') ?? [];
  const merged = mergeDirectives([...rules, ...own.flatMap((tag) => tag.rules)]);
  // A minifier may have respelled our tag, and another plugin hashed the page since.
  if (!remember && own.length === 1 && saysJust(merged, own[0] as RobotsTag, html)) return html;
  const content = asAscii(merged.join(', '));
  const home = own.find(({ inHead }) => inHead) ?? { start: facts.insertAt, end: facts.insertAt };

  let result = '';
  let copied = 0;
  for (const span of own.some((tag) => tag === home) ? own : [home, ...own]) {
    const replaced = stow(html.slice(span.start, span.end));
    result += html.slice(copied, span.start);
    if (span === home) {
      const memory = ` data-crawlmark="${content}"${replaced && ` data-crawlmark-replaced="${replaced}"`}`;
      result += `<meta name="robots" content="${content}"${remember ? memory : ''}>`;
    } else if (remember) {
      result += `<!--crawlmark replaced "${replaced}"-->`;
    }
    copied = span.end;
  }
  return result + html.slice(copied);
}

/** We also read rules that spaces or semicolons part, but not every crawler does. So the markup must have commas. */
function saysJust(
  wanted: readonly string[],
  { rules, inHead, start, end }: RobotsTag,
  html: string,
): boolean {
  const list = wanted.join(',');
  return inHead && rules.join(',') === list && html.slice(start, end).replaceAll(', ', ',').includes(list);
}

/** Undoes a remembering `setRobotsTag`, even after a formatter. A rule that someone has since added to our tag stays. */
export function restoreTags(html: string): string {
  let result = '';
  let copied = 0;
  visitTags(html, { wanted: /data-crawlmark/g }, (tag) => {
    const written = tag.name === 'meta' ? tag.attribute('data-crawlmark') : undefined;
    if (written === undefined) return;
    const ours = splitDirectives(written);
    const added = splitDirectives(tag.attribute('content') ?? '').filter(
      (rule) => !ours.includes(rule) && !isPermission(rule),
    );
    result += html.slice(copied, tag.start) + (tag.attribute('data-crawlmark-replaced') ?? '');
    if (added.length > 0) result += `<meta name="robots" content="${asAscii(added.join(', '))}">`;
    copied = tag.end;
  });
  return (result + html.slice(copied)).replace(/<!--\s*crawlmark replaced "([^"]*)"\s*-->/g, (_, tag) =>
    decodeHTMLAttribute(tag),
  );
}

/** ASCII reads the same in whatever encoding the page has. */
const asAscii = (text: string) =>
  text.replace(/[^ -~]|[&"<>]/gu, (character) => `&#${character.codePointAt(0)};`);

/** Leaves every other byte alone, so that a tag in any encoding comes back as it was. */
const stow = (markup: string) => markup.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
