// The attribute by which Pagefind leaves a page out. It reads no robots tag.
import { detached, type Span, type Splice } from '../../common/splices.js';
import { SEARCH_MEMORY as MEMORY } from './facts.js';
import { stow } from './robots-tag.js';
import { type Tag, visitTags } from './tags.js';

const IGNORE = 'data-pagefind-ignore';

/** Where the attribute belongs: in place of the element's own, or else after its name. */
export interface SearchRoot extends Span {
  markup: string;
  isIgnored: boolean;
}

/** Undefined if the page spells out neither `<body>` nor `<html>`. Pagefind then finds nothing in it. */
export function findSearchRoot(html: string): SearchRoot | undefined {
  const found: Partial<Record<string, SearchRoot>> = {};
  let isBodyUnfit = false;
  const { bodyStart } = visitTags(html, { wanted: /<body[\s>/]/gi }, (tag) => {
    if (!/^(html|body)$/.test(tag.name) || found[tag.name]) return;
    const afterName = tag.start + tag.name.length + 1;
    const { start, end } = tag.spanOf(IGNORE) ?? { start: afterName, end: afterName };
    const markup = detached(html.slice(start, end));
    // On the very element that marks what to index, the attribute does nothing.
    const marksContent = !!tag.spanOf('data-pagefind-body');
    if (tag.name === 'body') isBodyUnfit = marksContent;
    found[tag.name] = { start, end, markup, isIgnored: tag.attribute(IGNORE) === 'all' };
  });
  const { html: outer, body } = found;
  // What stands before or after the body's tags is outside it for Pagefind, though not for a browser.
  const isLate = (body?.start ?? 0) > html.indexOf('>', bodyStart);
  if (!outer) return isLate ? undefined : body;
  return outer.isIgnored || isBodyUnfit || isLate || hasContentAfterBody(html) ? outer : (body ?? outer);
}

function hasContentAfterBody(html: string): boolean {
  const lower = html.lastIndexOf('</body');
  const end = lower < 0 ? html.lastIndexOf('</BODY') : lower;
  return (
    end >= 0 &&
    /[^\s]/.test(html.slice(end).replace(/<script.*?(<\/script>|$)|<!--.*?(-->|$)|<\/\w+\s*>/gis, ''))
  );
}

/** With `remember`, `restoreSearchRoot` can undo it. */
export function leaveSearch({ start, end, markup, isIgnored }: SearchRoot, remember: boolean): Splice[] {
  const memory = remember ? ` ${MEMORY}="${stow(markup)}"` : '';
  return isIgnored ? [] : [{ start, end, text: `${markup ? '' : ' '}${IGNORE}="all"${memory}` }];
}

export function restoreSearchRoot(html: string): Splice[] {
  const splices: Splice[] = [];
  const replace = (tag: Tag, name: string, text = '') => {
    const span = tag.spanOf(name);
    const takesSpace = !text && span && /\s/.test(html[span.start - 1] ?? '');
    if (span) splices.push({ start: span.start - (takesSpace ? 1 : 0), end: span.end, text });
  };
  visitTags(html, { wanted: new RegExp(MEMORY, 'g') }, (tag) => {
    if (!/^(html|body)$/.test(tag.name) || !tag.spanOf(MEMORY)) return;
    replace(tag, IGNORE, tag.attribute(MEMORY));
    replace(tag, MEMORY);
  });
  return splices;
}
