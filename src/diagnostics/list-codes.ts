import { firstFew, notice, warning } from './wording.js';

const AT_SOURCE = 'leave the page out where the file is made';

const WHY_NOT_CUT = {
  unreadable: [
    "the file can't be parsed",
    `Make it well-formed UTF-8, with every element and code fence closed, or ${AT_SOURCE}.`,
  ],
  'shared-link': [
    'several items share that link, as the episodes of a podcast do',
    `Give each item the address of its own page, or ${AT_SOURCE}. If the items should stay, give the page noindex, which keeps them.`,
  ],
  'unsure-address': [
    "nothing there is surely that page's own item",
    `Give the item the page's full address as its link, or ${AT_SOURCE}.`,
  ],
  'other-origin': [
    'its links are on another origin than the site',
    'Give the generator and crawlmark the same site URL.',
  ],
  'no-addresses': [
    'its text gives no addresses to cut by',
    `Leave the page out where the file is made. With starlight-llms-txt, move it out of the docs collection, to src/pages. To accept it, add 'llms-holds-hidden' to ignore.`,
  ],
};

const TO_LEAVE_SEARCH = {
  pagefind:
    'Delete this folder, and run Pagefind after crawlmark: a new run leaves the old text there. With a root selector below <body>, exclude the page in Pagefind too.',
  vitepress: "Build with crawlmark/vite, or add search: false to the page's frontmatter.",
  'json-index':
    'Leave the page out where the index is made: filter with isListed, or set search.exclude (Material for MkDocs), searchHidden (PaperMod) or search_exclude (Just the Docs).',
};

const stillHolds = warning((paths: readonly string[], reason: keyof typeof WHY_NOT_CUT) => [
  `This still holds the hidden ${firstFew(paths)}, since ${WHY_NOT_CUT[reason][0]}.`,
  `${WHY_NOT_CUT[reason][1]}`,
]);

/** Feeds, site search, llms files and Markdown twins. */
export const listCodes = {
  'feed-holds-hidden': stillHolds,
  'llms-holds-hidden': stillHolds,
  'search-holds-hidden': warning((paths: readonly string[], index: keyof typeof TO_LEAVE_SEARCH) => [
    `This search index holds the hidden ${firstFew(paths)}.`,
    TO_LEAVE_SEARCH[index],
  ]),
  'list-on-demand': notice(() => [
    'This list is rendered on demand, so no build can cut hidden pages from it.',
    "Filter its entries with isListed from 'crawlmark/lists'.",
  ]),
  'twin-open': warning((paths: readonly string[], hidesAddress: boolean) => [
    `Crawlers can read the Markdown of a hidden page at ${firstFew(paths)}.${hidesAddress ? ' A Disallow would publish its address.' : ''}`,
    `Delete the file, or have an X-Robots-Tag sent for it with platform or headers: true${hidesAddress ? '' : ', or turn robotsTxt on'}.`,
  ]),
  'item-has-no-page': warning((links: readonly string[]) => [
    `This lists ${firstFew(links)}, where the site has no page.`,
    "If it is a draft that isn't built, filter the list too, with isListed from 'crawlmark/lists'. Otherwise correct the link.",
  ]),
  'item-lacks-base': warning((links: readonly string[], base: string) => [
    `This lists ${firstFew(links)}, without the site's base. Such a link is broken, and its item is never cut.`,
    `Start each link with ${base}.`,
  ]),
};
