import { describe, error, firstFew, notice, warning } from './wording.js';

/** Options, frontmatter, and flags on their way to a page. */
export const flagCodes = {
  'option-invalid': error((key: string, value: unknown, expected: string) => [
    `The option ${key} is ${value === undefined ? 'missing' : describe(value)}.`,
    `It must be ${expected}.`,
  ]),
  'option-unknown': error((key: string, known: readonly string[], meant: string | undefined) => [
    `There is no option ${key}.`,
    meant ? `Did you mean ${meant}?` : `Use one of: ${known.join(', ')}.`,
  ]),
  'frontmatter-syntax': error((reason: string) => [
    `The frontmatter can't be read: ${reason}.`,
    'Write one "key: value" to a line, and put quotes around a value that holds a colon.',
  ]),
  'frontmatter-unclosed': error((fence: string) => [
    'The frontmatter never ends.',
    `Add a line with only ${fence} after its last key.`,
  ]),
  'frontmatter-language': error((language: string) => [
    `The frontmatter is marked "${language}". Frontmatter is data, and is never run.`,
    'Write YAML between --- lines, or TOML between +++ lines.',
  ]),
  'frontmatter-too-large': error(() => [
    'The frontmatter is over 256 KiB.',
    'Move its data to a file of its own.',
  ]),
  'flag-value': error((key: string, value: unknown) => [
    `${key} is ${describe(value)}, which is neither true nor false.`,
    `Write "${key}: true" or "${key}: false".`,
  ]),
  'flag-conflict': error((first: string, second: string) => [
    `"${first}" and "${second}" are the same key, with different values.`,
    'Keep one of them.',
  ]),
  'flag-misspelt': warning((word: string, meant: string) => [
    `"${word}" does nothing.`,
    `Did you mean ${meant}?`,
  ]),
  'flag-misplaced': warning((key: string) => [
    `${key} stands outside the frontmatter, so it does nothing.`,
    'Put it between two lines of three hyphens (---), at the very top of the file.',
  ]),
  'value-unreadable': warning((key: string, value: unknown, expected: string) => [
    `${key} has a value that crawlmark can't read, and ignores: ${describe(value)}.`,
    `Use ${expected}.`,
  ]),
  'lastmod-invalid': error((value: unknown) => [
    `lastmod is ${describe(value)}, which is not a date, or could be two different ones.`,
    'Write year-month-day, such as 2026-05-06.',
  ]),
  'flag-reaches-no-page': warning((key: string) => [
    `${key} reaches no page: no built page is about this file.`,
    `If it has a page, flag that page in the options: pages: { '/its/path/': { ${key}: true } }.`,
  ]),
  'entry-owns-no-page': error((key: string, value: string, paths: readonly string[]) => [
    `${key} can't be placed: this entry is shown on ${firstFew(paths)}, but no page is clearly its own.`,
    `Settle each of those pages in the options: pages: { '${paths[0]}': { ${key}: ${value} } }, or false to leave it open.`,
  ]),
  'print-flag-on-entry': error((paths: readonly string[]) => [
    `printerFriendly would hide every page of this entry, the original too: ${firstFew(paths)}.`,
    "Move it to the print route: export const printerFriendly = true, or pages: { '/print/**': { printerFriendly: true } }.",
  ]),
  'glob-matches-nothing': warning((glob: string) => [
    `pages['${glob}'] matches nothing in the built site.`,
    'Write the path as it stands in the URL, without the host and the base, or remove the rule.',
  ]),
  'file-needs-header': warning((paths: readonly string[]) => [
    `Only HTML can hold a robots tag, so the rules for ${firstFew(paths)} have no effect.`,
    'Set headers: true (Netlify, Cloudflare), or send X-Robots-Tag from your server.',
  ]),
  'on-demand-unnamed': notice((sources: readonly string[]) => [
    `robots.txt can't name the on-demand pages of ${firstFew(sources)}. They get the tag and X-Robots-Tag.`,
    "To block one as well, prerender it or give its path in pages: { '/its/path/': { disallow: true } }.",
  ]),
  'no-flags-found': notice(() => [
    'No page is flagged. A generator has consumed its frontmatter by the time the folder is built.',
    "Give the flags by URL in a --config file: export default { pages: { '/print/**': { printerFriendly: true } } }.",
  ]),
};
