import { error, firstFew, warning } from './wording.js';

/** A flagged file whose page isn't known. */
export interface Lost {
  file: string;
  flags: Record<string, unknown>;
}

const namesOf = ({ flags }: Lost) => Object.keys(flags).join(', ');

function settle({ file, flags }: Lost, path = '/its/path/'): string {
  const values = Object.entries(flags).map(
    ([flag, value]) => `${flag}: ${Array.isArray(value) ? `'${value.join(', ')}'` : value}`,
  );
  return (
    `Flag its page in the --config file: pages: { '${path.replaceAll("'", "\\'")}': { ${values.join(', ')} } }.\n` +
    `Then leave this file out: --source '!${file.replaceAll("'", "'\\''")}'.`
  );
}

/** `apply --source`: flags on their way from another generator's sources to its pages. */
export const sourceCodes = {
  'source-unmatched': error((lost: Lost, namesake: string | undefined) => [
    `${namesOf(lost)} would be lost: ${
      namesake
        ? `${namesake} has this file's name, but too little of its text`
        : "no built page has both this file's name and its text, and is no other file's"
    }.`,
    `If the build is older than the file, build again. Otherwise:\n${settle(lost, namesake)}`,
  ]),
  'source-ambiguous': error((lost: Lost, paths: readonly string[], rivals: readonly string[]) => [
    `${namesOf(lost)} can't be placed: this file's name and text fit ${firstFew(paths)}${
      rivals.length > 0 ? `, which may also come from ${firstFew(rivals)}` : ''
    }.`,
    settle(lost, paths[0]),
  ]),
  'source-maybe-built': warning((lost: Lost, path: string) => [
    `This file says that it isn't built, so ${namesOf(lost)} was not applied to ${path}, which may be its page.`,
    `If it is: ${settle(lost, path).replace('Flag', 'flag')} If it isn't, do only that.`,
  ]),
  'flag-inherited': warning((key: string) => [
    `${key} stands in cascade, which crawlmark doesn't read, so it flags no page.`,
    `Flag those pages in the --config file, as in pages: { '/section/**': { ${key}: … } }, or each in its own frontmatter.`,
  ]),
};
