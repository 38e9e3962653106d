// Finds pages in text that gives no addresses: by their title as a heading, and by how their sentences end.
import { toText } from '../../common/bytes.js';
import { readContent } from '../../formats/html/content.js';
import { contentOf } from '../pages/content.js';
import type { Page } from '../site-model.js';
import { isHiddenFrom, type ListedSite } from './listed-site.js';

const [SHORTEST_ENDING, LONGEST_ENDING] = [8, 20];
const MOST_ENDINGS = 20;
const SENTENCE_END = /[.!?。！？\n]/;

/** What HTML and Markdown of one text have in common. */
const lettersOf = (text: string) =>
  text
    .replace(/\]\([^()]*\)/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, '')
    .toLowerCase();

const endingsOf = (text: string) =>
  text
    .replace(/\]\([^()\s]*\)/g, '')
    .split(SENTENCE_END)
    .map((sentence) => lettersOf(sentence.slice(-LONGEST_ENDING * 5)).slice(-LONGEST_ENDING))
    .filter(({ length }) => length >= SHORTEST_ENDING);

/** Those of `wanted` that one of the texts starts with, or ends with. */
function foundAt(edge: 'start' | 'end', texts: Iterable<string>, wanted: ReadonlySet<string>): Set<string> {
  const lengths = new Set(wanted.values().map(({ length }) => length));
  const found = new Set<string>();
  for (const text of texts)
    for (const length of lengths) {
      const part = edge === 'start' ? text.slice(0, length) : text.slice(-length);
      if (wanted.has(part)) found.add(part);
    }
  return found;
}

export function pagesInText(site: ListedSite, hidden: readonly Page[], text: string): Page[] {
  const { folder } = site.context;
  // Only these two elements are parsed, since every page may have to be asked.
  const titlesOf = ({ file = '' }: Page) => {
    const html = folder.read(file) ?? '';
    const element = (name: string) => html.slice(html.indexOf(`<${name}`), html.indexOf(`</${name}`) + 1);
    const titles = [readContent(toText(element('h1'))).text, readContent(toText(element('title'))).title];
    return titles.map((title) => lettersOf(title.split(/ [|·•–—-] /)[0] ?? '')).filter(Boolean);
  };
  const sentencesOf = ({ file }: Page) => endingsOf(contentOf(folder, file).paragraphs.join('\n'));

  const titles = new Map(hidden.map((page) => [page, titlesOf(page)]));
  // Where white space is collapsed, a heading has no end.
  const headings = text
    .matchAll(/(?<=^|\s)(?:#{1,6} |title[:=])(?=([^\n]{1,200}))/g)
    .map(([, rest = '']) => lettersOf(rest));
  const headed = foundAt('start', headings, new Set([...titles.values()].flat()));
  const isHeaded = (some: readonly string[] = []) => some.some((title) => headed.has(title));
  const suspects = new Map(
    hidden
      .filter((page) => isHeaded(titles.get(page)))
      .map((page) => [page, sentencesOf(page).slice(0, MOST_ENDINGS)]),
  );
  const present =
    suspects.size > 0 ? foundAt('end', endingsOf(text), new Set([...suspects.values()].flat())) : new Set();
  const held = (shared: ReadonlySet<string>) =>
    [...suspects].flatMap(([page, endings]) => {
      const own = endings.filter((ending) => !shared.has(ending));
      const found = own.filter((ending) => present.has(ending)).length;
      return found > 0 && found * 3 >= own.length ? page : [];
    });
  if (held(new Set()).length === 0) return [];
  // A printer copy has the title and the text of its original, which belongs there.
  const namesakes = site.pages.filter(
    (page) => page.facts && !isHiddenFrom('llms', page) && isHeaded(titlesOf(page)),
  );
  return held(new Set(namesakes.flatMap(sentencesOf)));
}
