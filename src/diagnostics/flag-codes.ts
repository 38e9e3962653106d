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
    'Write one "key: value" to a line, each key once, and put quotes around a value that holds a colon.',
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
  'flag-nested': warning((key: string, table: string) => [
    `${key} stands below [${table}], so TOML makes it ${table}.${key}, which does nothing.`,
    'Move it above the first table.',
  ]),
  'flag-computed': warning((name: string) => [
    `${name} is computed as the page runs, where crawlmark can't see it, so it flags nothing.`,
    `Write export const ${name} = …, or set Astro.locals.crawlmark = { ${name} }.`,
  ]),
  'flag-not-exported': warning((name: string) => [
    `${name} is not exported, so it is the page's own variable, and hides nothing.`,
    `Write export const ${name} = true to hide the page, or else rename the variable.`,
  ]),
  'script-unreadable': warning((reason: string) => [
    `The script may hold a flag, but crawlmark can't parse it: ${reason}.`,
    'Flag the page with Astro.locals.crawlmark, or in the pages option.',
  ]),
  'block-published': notice((files: readonly string[]) => [
    `The frontmatter of ${firstFew(files)} holds more than flags. It stays in a comment, where visitors can read it.`,
    'Take out any key that is private. The block is kept because this folder may hold its only copy.',
  ]),
  'value-unreadable': warning((key: string, value: unknown, expected: string) => [
    `${key} has a value that crawlmark can't read, and ignores: ${describe(value)}.`,
    `Use ${expected}.`,
  ]),
  'lastmod-invalid': error((value: unknown) => [
    `lastmod is ${describe(value)}, which is not a date, or could be two different ones.`,
    'Write year-month-day, such as 2026-05-06.',
  ]),
  'flag-reaches-no-page': warning((key: string, value: string, paths: readonly string[], file: string) => [
    paths.length > 0
      ? `${key} reaches no page: ${firstFew(paths)} may be about this file, but crawlmark can't be sure.`
      : `${key} reaches no page: no built page is about this file.`,
    file.endsWith('.astro') && !file.includes('/pages/')
      ? `A layout or component flags its page with Astro.locals.crawlmark = { ${key}: ${value} }.`
      : `Flag its page in the options: pages: { '${paths[0] ?? '/its/path/'}': { ${key}: ${value} } }.`,
  ]),
  'page-not-seen': notice((files: readonly string[]) => [
    `The dev server knows no page of the flagged ${firstFew(files)}.`,
    'Build the site once, to see those pages here too. On Astro, a visit is enough.',
  ]),
  'flag-not-applied': warning((key: string, path: string) => [
    `${key} was not applied to ${path}: it came after the page had begun to stream, or that page is not clearly its entry's own.`,
    `Set Astro.locals.crawlmark = { ${key}: … } in the page's own script or its layout's.`,
  ]),
  'page-missing': error((page: string) => [
    `This file's page, ${page}, is not in the output, so its flags would be lost. Another plugin may have moved it.`,
    'Flag it by its final path in the pages option instead.',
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
    "Set platform: 'netlify', 'cloudflare' or 'vercel' and leave headers on, or send X-Robots-Tag from your server.",
  ]),
  'fragment-untagged': notice((paths: readonly string[]) => [
    `A glob takes in ${firstFew(paths)}, which is no whole page and gets no tag.`,
    'To tag one all the same, give its exact path in the pages option.',
  ]),
  'on-demand-unnamed': notice((sources: readonly string[]) => [
    `No exact rule in robots.txt can name the on-demand pages of ${firstFew(sources)}. They get the tag and X-Robots-Tag.`,
    "To block one as well, prerender it or give its path in pages: { '/its/path/': { disallow: true } }.",
  ]),
  'entry-on-demand': notice((sources: readonly string[]) => [
    `No built page is about ${firstFew(sources)}, and robots.txt can't name on-demand entries.`,
    "An on-demand page gets the tag and X-Robots-Tag if its path ends in the entry's id, and it shows that body and no other of the collection.\nElsewhere, set Astro.locals.crawlmark on the page.",
  ]),
  'on-demand-listed': notice((files: readonly string[]) => [
    `${firstFew(files)} sets flags or a robots tag for each request, which a build can't see, so the sitemap may list on-demand pages that it hides.`,
    'Give those routes export const noindex = true, or export const sitemap = false.',
  ]),
  'tags-lifted': notice((paths: readonly string[]) => [
    `An earlier run tagged ${firstFew(paths)}. No flag asks for that now, so the tag is gone.`,
    'If that is a mistake, run again with the same --config and --source.',
  ]),
  'no-flags-found': notice(() => [
    'No page is flagged. A generator has consumed its frontmatter by the time the folder is built.',
    "Name the folder of its Markdown with --source, or give the flags by URL in a --config file: export default { pages: { '/print/**': { printerFriendly: true } } }.",
  ]),
};
