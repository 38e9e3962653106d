import { mergeDirectives } from '../flags/directives.js';
import type { PageFacts } from './facts.js';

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
  const content = mergeDirectives([...rules, ...own.flatMap((tag) => tag.rules)]).join(', ');
  const home = own.find(({ inHead }) => inHead) ?? { start: facts.insertAt, end: facts.insertAt };

  let result = '';
  let copied = 0;
  for (const span of own.some((tag) => tag === home) ? own : [home, ...own]) {
    const replaced = stow(html.slice(span.start, span.end));
    result += html.slice(copied, span.start);
    if (span === home) {
      result += `<meta name="robots" content="${asAscii(content)}"${remember ? ` data-crawlmark="${replaced}"` : ''}>`;
    } else if (remember) {
      result += `<!--crawlmark replaced "${replaced}"-->`;
    }
    copied = span.end;
  }
  return result + html.slice(copied);
}

const REMEMBERED =
  /<meta name="robots" content="[^"]*" data-crawlmark="([^"]*)">|<!--crawlmark replaced "([^"]*)"-->/g;

export function restoreTags(html: string): string {
  return html.replace(REMEMBERED, (_, inTag?: string, inComment?: string) =>
    unstow(inTag ?? inComment ?? ''),
  );
}

/** ASCII reads the same in whatever encoding the page has. */
const asAscii = (text: string) =>
  text.replace(/[^ -~]|[&"<>]/gu, (character) => `&#${character.codePointAt(0)};`);

// These two leave every other byte alone, so that a tag in any encoding comes back as it was.
const stow = (markup: string) => markup.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const unstow = (text: string) => text.replace(/&#(\d\d);/g, (_, code) => String.fromCharCode(Number(code)));
