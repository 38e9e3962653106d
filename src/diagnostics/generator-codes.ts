import { error, firstFew, notice, warning } from './wording.js';

/** What only Eleventy and Docusaurus bring about. */
export const generatorCodes = {
  'output-holds-sources': error(() => [
    "The output folder holds the site's sources, and crawlmark can't tell them from its pages.",
    'Build into a folder of its own, such as _site.',
  ]),
  'page-stale': notice((files: readonly string[]) => [
    `No source makes ${firstFew(files)} any more, but an earlier build has left it in the output. It keeps its flags, and crawlmark doesn't list it.`,
    'Delete the output folder before a build that you publish.',
  ]),
  'build-partial': warning(() => [
    "This build made only a part of the site, and crawlmark doesn't know the flags of the rest under these options. It wrote robots tags alone, so robots.txt, the sitemap and feeds may be wrong.",
    'Build the whole site once before you publish it.',
  ]),
  'export-computed': warning((name: string) => [
    `${name} is computed as the page runs, where crawlmark can't see it, so it flags nothing.`,
    `Write export const ${name} = true, or flag the page in the pages option.`,
  ]),
  'hooks-unfinished': warning((seconds: number) => [
    `Something keeps the build's process open, so crawlmark can't tell whether other plugins have finished. It went on after ${seconds} idle seconds, and hidden pages stay in any sitemap or feed that is written later.`,
    'Close the timer or connection that a plugin leaves open, or run crawlmark check on the finished folder.',
  ]),
};
