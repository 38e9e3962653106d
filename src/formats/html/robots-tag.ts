import { decodeHTMLAttribute } from 'entities/decode';
import type { Span, Splice } from '../../common/splices.js';
import { isPermission, mergeDirectives, saysNoindex, splitDirectives } from '../../flags/directives.js';
import type { RobotsTag } from './facts.js';
import type { Placement } from './placement.js';
import { visitTags } from './tags.js';

export interface TagStyle {
  /** The page keeps what was replaced, so that `restoreTags` can undo the change. */
  remember?: boolean;
  isXml?: boolean;
  isStaging?: boolean;
}

/** Gives the page one robots tag, in its head, that joins `rules` with what its own tags said. */
export function setRobotsTag(
  { insertAt, hydratedHeadEnd, own }: Placement,
  rules: readonly string[],
  { remember, isXml, isStaging }: TagStyle = {},
): Splice[] {
  const merged = mergeDirectives([...rules, ...own.flatMap((tag) => tag.rules)]);
  // Commands must be able to tell a flag's noindex from an accident.
  const mark = isStaging ? 'staging' : saysNoindex(merged) && !saysNoindex(rules) ? 'other' : 'flag';
  const marking = mark !== 'flag' ? ` data-flagged="${mark}"` : remember ? '' : ' data-flagged';
  // A minifier may have respelled our tag, and another plugin hashed the page since.
  const isAsWanted =
    (own.length === 1 || !!hydratedHeadEnd) && own.every((tag) => saysJust(merged, tag) && tag.mark === mark);
  if (isAsWanted && !remember) return [];

  const content = asAscii(merged.join(', '));
  const ours = ({ start, end, markup }: Span & { markup: string }): Splice => {
    const replaced = markup && ` data-crawlmark-replaced="${stow(markup)}"`;
    const memory = remember ? ` data-crawlmark="${content}"${replaced}` : '';
    return {
      start,
      end,
      text: `<meta name="robots" content="${content}"${memory}${isXml ? `${marking.replace(/d$/, 'd=""')}/` : marking}>`,
    };
  };
  const added = (at: number) => ({ start: at, end: at, markup: '' });
  // The scripts expect each of the page's tags where it was, and write it back. They leave one more alone.
  if (hydratedHeadEnd && !isAsWanted) return [...own, added(hydratedHeadEnd)].map(ours);
  if (hydratedHeadEnd) return own.map(ours);

  const home = own.find(({ inHead }) => inHead) ?? added(insertAt);
  const removed = ({ start, end, markup }: RobotsTag & Span) => ({
    start,
    end,
    text: remember ? `<!--crawlmark replaced "${stow(markup)}"-->` : '',
  });
  return [ours(home), ...own.filter((tag) => tag !== home).map(removed)];
}

/** We also read rules that spaces or semicolons part, but not every crawler does. So the markup must have commas. */
function saysJust(wanted: readonly string[], { rules, inHead, markup }: RobotsTag): boolean {
  const list = wanted.join(',');
  return inHead && rules.join(',') === list && markup.replaceAll(', ', ',').includes(list);
}

/** Undoes a remembering `setRobotsTag`, even after a formatter. A rule that someone has since added to our tag stays. */
export function restoreTags(html: string): Splice[] {
  const splices: Splice[] = [];
  visitTags(html, { wanted: /data-crawlmark/g }, (tag) => {
    const written = tag.name === 'meta' ? tag.attribute('data-crawlmark') : undefined;
    if (written === undefined) return;
    const ours = new Set(splitDirectives(written));
    const added = splitDirectives(tag.attribute('content') ?? '').filter(
      (rule) => !ours.has(rule) && !isPermission(rule),
    );
    const kept = added.length > 0 ? `<meta name="robots" content="${asAscii(added.join(', '))}">` : '';
    splices.push({
      start: tag.start,
      end: tag.end,
      text: (tag.attribute('data-crawlmark-replaced') ?? '') + kept,
    });
  });
  if (splices.length === 0) return splices;
  for (const { 0: whole, 1: markup = '', index } of html.matchAll(
    /<!--\s*crawlmark replaced "([^"]*)"\s*-->/g,
  ))
    splices.push({ start: index, end: index + whole.length, text: decodeHTMLAttribute(markup) });
  return splices;
}

/** ASCII reads the same in whatever encoding the page has. */
const asAscii = (text: string) =>
  text.replace(/[^ -~]|[&"<>]/gu, (character) => `&#${character.codePointAt(0)};`);

/** Leaves every other byte alone, so that a tag in any encoding comes back as it was. */
export const stow = (markup: string) =>
  markup.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
