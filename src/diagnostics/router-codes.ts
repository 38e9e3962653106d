// For SvelteKit and React Router, where only prerendered pages are within reach.
import { firstFew, notice, warning } from './wording.js';

export const routerCodes = {
  'on-demand-untagged': warning((pages: readonly string[]) => [
    `No robots tag can be written to what is not prerendered: ${firstFew(pages)}. A Disallow is written only where a rule can name the path.`,
    "Prerender it. Or have it render the tag itself, and add ignore: ['on-demand-untagged'].",
  ]),
  'prerendered-only': notice((routes: readonly string[]) => [
    `Of ${firstFew(routes)}, only the prerendered pages have the tag.`,
    'Make sure that the route answers 404 for any other path, or prerender that too.',
  ]),
  'entry-untagged': warning((sources: readonly string[]) => [
    `No prerendered page is about ${firstFew(sources)}. Where a route renders it on demand, it has no tag and no Disallow.`,
    "Prerender its page. Or have the route render the tag itself, and add ignore: ['entry-untagged'].",
  ]),
  'draft-on-demand': notice((sources: readonly string[]) => [
    `No prerendered page is about the draft ${firstFew(sources)}. If a route renders it on demand, it has no tag.`,
    'Make sure that the route answers 404 for a draft, or prerender its page.',
  ]),
  'robots-on-demand': warning(() => [
    'This robots.txt is rendered on demand, so it gets no Disallow for flagged pages, and no Sitemap line.',
    'Prerender it, or make it a static file. To keep it as it is, set robotsTxt: false.',
  ]),
  'sitemap-unpruned': notice(() => [
    'This sitemap is rendered on demand, so no build can take hidden pages out of it.',
    "Prerender it, or remove it to get crawlmark's.",
  ]),
  'on-demand-unchecked': notice((files: readonly string[]) => [
    `${firstFew(files)} may redirect a request or say noindex, which a build can't see, so the sitemap may list on-demand pages that it hides.`,
    "Give those pages a rule: pages: { '/account/**': { sitemap: false } }.",
  ]),
  'outside-basename': warning((files: readonly string[], folder: string) => [
    `Flags have no effect on ${firstFew(files)}, which is published outside the basename.`,
    `Move it to ${folder}.`,
  ]),
  'hook-runs-later': notice(() => [
    "React Router's buildEnd runs after crawlmark here. It meets finished pages, but a page, feed or sitemap that it writes is not seen.",
    'Make such a file in a prerendered resource route.',
  ]),
};
