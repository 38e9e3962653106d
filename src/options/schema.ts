import * as v from 'valibot';
import { isMap } from '../common/maps.js';
import { type Code, catalogue } from '../diagnostics/diagnostic.js';
import { REQUEST_RATE, VISIT_TIME } from './pacing.js';
import type { PageFlags, SitemapEntry } from './page-types.js';
import { PLATFORM_NAMES } from './platform-names.js';
import { listOf, mapOf, onOff, orOff, settings, shaped } from './shapes.js';

// Every message completes the sentence "It must be …".

const A_SITE = "the site's public URL, such as 'https://example.com'";
const siteUrl = v.pipe(
  v.union([v.string(), v.instance(URL)], A_SITE),
  v.transform((given) => `${given}`.trim().replace(/^(?![a-z]+:\/|\/[^/])(\/\/)?/i, 'https://')),
  v.check((url) => /^https?:\/\/[^\s/?#@]+(\/[^?#]*)?$/i.test(url) && URL.canParse(url), A_SITE),
);

const rulePath = shaped(/^([/*]\P{Cc}*)?$/u, "a path from the origin's root on one line, such as '/drafts/'");
const oneLine = (example: string) => shaped(/^[^#\p{Cc}]+$/u, `one line without #, such as '${example}'`);

const paced = (shape: RegExp, example: string) =>
  v.pipe(oneLine(example), v.regex(shape, `written like '${example}'`));

const SECONDS = 'a number of seconds';
const group = settings({
  /** The crawlers that the group is for: `'*'`, a name such as `'bingbot'`, or a list of names. */
  userAgent: v.pipe(
    listOf(shaped(/^(\*|\w[\w.-]*)$/, "'*' or one crawler's name, with no space; give several as a list")),
    v.nonEmpty('at least one name'),
  ),
  /** Paths these crawlers may fetch. `'/'` also frees a named group from the `*` rules. */
  allow: v.optional(listOf(rulePath), []),
  /** Paths these crawlers may not fetch, from the origin's root. Each is a prefix; `*` and `$` work. */
  disallow: v.optional(listOf(rulePath), []),
  /** A comment to write above the group. */
  comment: v.optional(v.string('text')),
  /** Seconds between requests. Bing obeys it; Google does not. */
  crawlDelay: v.optional(v.pipe(v.number(SECONDS), v.minValue(0, SECONDS), v.maxValue(86_400, SECONDS))),
  /** Pages per period, such as `'1/10s'`. No major crawler obeys it. */
  requestRate: v.optional(paced(REQUEST_RATE, '1/10s')),
  /** Hours to crawl in, UTC, such as `'0100-0600'`. No major crawler obeys it. */
  visitTime: v.optional(paced(VISIT_TIME, '0100-0600')),
  /** Query parameters that don't change a page, such as `'ref&utm_source /blog/'`. For Yandex. */
  cleanParam: v.optional(listOf(oneLine('ref&utm_source /blog/')), []),
  /** Cloudflare's usage signals, such as `'search=yes, ai-train=no'`. */
  contentSignal: v.optional(listOf(oneLine('search=yes, ai-train=no')), []),
  /** Usage preferences of the IETF draft, such as `'train-ai=n'`. */
  contentUsage: v.optional(listOf(oneLine('train-ai=n')), []),
});

const A_URL = "a full URL, such as 'https://example.com/shop/sitemap.xml'";
const robotsTxt = settings({
  /** Groups of your own rules. They join a robots.txt that the site already has. */
  groups: v.optional(listOf(group), []),
  /** Refuse AI crawlers by purpose. Only `false` writes anything. */
  ai: v.optional(
    settings({
      /** `false` refuses crawling to train models. Search engines and link previews stay. */
      training: v.optional(onOff),
      /** `false` refuses the crawlers of AI search products. */
      search: v.optional(onOff),
      /** `false` refuses fetches that an assistant makes for a user. */
      assistants: v.optional(onOff),
    }),
    {},
  ),
  /** Further sitemaps to name, as full URLs. */
  sitemaps: v.optional(listOf(v.pipe(shaped(/^https?:\/\/[^#\p{Cc}]+$/iu, A_URL), v.url(A_URL))), []),
});

type Transform = (entry: SitemapEntry) => SitemapEntry | undefined | Promise<SitemapEntry | undefined>;

const A_LIMIT = 'a whole number from 1 to 50000';
const sitemap = settings({
  /** The sitemap's name in the output folder. Default: `'sitemap.xml'`. */
  filename: v.optional(
    shaped(/^\w[\w.-]*\.xml$/, "a file name that ends in .xml, such as 'sitemap.xml'"),
    'sitemap.xml',
  ),
  /** Use the last commit of a page's source as `lastmod` when nothing better is known. Default: Starlight's `lastUpdated`, else `false`. */
  gitDates: v.optional(onOff),
  /** A sitemap for each part of the site: `{ blog: '/blog/**' }` writes sitemap-blog.xml. The rest go to sitemap-pages.xml. */
  sections: v.optional(
    v.pipe(
      mapOf(
        shaped(/^(?!index$)[a-z][a-z\d_-]*$/, "a name of small letters, digits, - and _, other than 'index'"),
        listOf(shaped(/\S/, "a glob, such as '/blog/**'")),
        "globs by name, such as { blog: '/blog/**' }",
      ),
      v.check(
        (globs) =>
          !Object.keys(globs).some((name) =>
            Object.hasOwn({ ...globs, pages: [] }, /^(.*)-\d{1,3}$/.exec(name)?.[1] ?? ''),
          ),
        "free of names such as 'blog-1' beside 'blog', whose numbered files take those",
      ),
    ),
    {},
  ),
  /** List the site's own images that stand in a page's main content. Default: `false`. */
  discoverImages: v.optional(onOff, false),
  /** List a locale's untranslated fallback pages. Default: `true`. */
  fallbacks: v.optional(onOff, true),
  /** Pages that the build doesn't make: paths below the base, or full URLs of this site. */
  extraUrls: v.optional(listOf(shaped(/^\P{Cc}+$/u, "a path such as '/shop/', or a full URL")), []),
  /** URLs to a file. Past it, the sitemap becomes an index of numbered files. Default: `50000`. */
  entryLimit: v.optional(
    v.pipe(v.number(A_LIMIT), v.integer(A_LIMIT), v.minValue(1, A_LIMIT), v.maxValue(50_000, A_LIMIT)),
    50_000,
  ),
  /** Changes each entry before it is written. May be async; `undefined` drops the entry. */
  transform: v.optional(v.custom<Transform>((given) => typeof given === 'function', 'a function')),
});

const flagDefinition = settings({
  /** Rules for the robots tag, such as `'noindex, nofollow'`. */
  robots: v.optional(listOf(v.string("robots rules, such as 'noindex, nofollow'"))),
  /** Whether robots.txt blocks the page. */
  disallow: v.optional(onOff),
  /** `false` leaves the page out of the sitemap. `noindex` and `disallow` always do. */
  sitemap: v.optional(onOff),
  /** Whether the page stays in RSS, Atom and JSON feeds, and in lists that use `isListed`. */
  feeds: v.optional(onOff),
  /** Whether the page stays in Pagefind and in VitePress's local search. */
  search: v.optional(onOff),
  /** Whether the page stays in llms.txt and its like, and its Markdown twin open. Default: unless it is noindex or disallowed. */
  llms: v.optional(onOff),
});

export const optionsSchema = settings({
  /** The site's public URL. Default: the host's own setting. Its path counts if there is no base. */
  site: v.optional(siteUrl),
  /** Whether `/a.html` is served as `/a`. Default: the host's own setting; `true` on Astro. */
  cleanUrls: v.optional(onOff),
  /** Flags by URL glob, below the base: `{ '/print/**': { printerFriendly: true } }`. Later rules win. */
  pages: v.optional(
    mapOf(
      shaped(/\S/, 'a path or a glob'),
      v.custom<PageFlags>(isMap, 'flags, such as { noindex: true }'),
      "flags by path, such as { '/print/**': { printerFriendly: true } }",
    ),
    {},
  ),
  /** Change a flag (`noindex: { disallow: true }`), add one, or turn one off (`draft: false`). */
  flags: v.optional(
    mapOf(
      shaped(/^[a-z][\w -]*$/i, 'a name of letters, digits, - and _'),
      orOff(flagDefinition),
      'flags by name, such as { draft: false }',
    ),
    {},
  ),
  /** The site's own keys, each with the flag that it means: `{ hidden: 'unlisted', 'seo.metaRobots': 'robots', index: '!noindex' }`. */
  aliases: v.optional(
    mapOf(
      shaped(/^[^.\s][^.]*(\.[^.]+)*$/, "a key, or keys joined by dots, such as 'seo.hide'"),
      v.string("a flag's name, with ! in front to invert it"),
      "flags' names by key, such as { hidden: 'unlisted' }",
    ),
    {},
  ),
  /** Settings for robots.txt, or `false` to leave it alone. */
  robotsTxt: v.optional(orOff(robotsTxt), {}),
  /** Settings for the sitemap, or `false` to write none. */
  sitemap: v.optional(orOff(sitemap), {}),
  /** Where the site is deployed. Default: the adapter's, else the only one whose config file is in the project. */
  platform: v.optional(v.picklist(PLATFORM_NAMES, "'netlify', 'cloudflare' or 'vercel'")),
  /** X-Robots-Tag rules: `true` for all that is flagged, `false` for none. Default: on a known platform, for files that can't carry a tag. */
  headers: v.optional(onOff),
  /** Mark every page `noindex, nofollow` and write no sitemap. The site stays crawlable. Default: `false`. */
  staging: v.optional(onOff, false),
  /** Fail the build on warnings. Default: `false`. */
  strict: v.optional(onOff, false),
  /** Codes of warnings and notices to leave out. */
  ignore: v.optional(
    listOf(v.picklist(Object.keys(catalogue) as Code[], 'the code that a warning shows in brackets')),
    [],
  ),
});

export type CrawlmarkOptions = v.InferInput<typeof optionsSchema>;
export type Options = v.InferOutput<typeof optionsSchema>;
export type RobotsTxtOptions = Exclude<Options['robotsTxt'], false>;
export type SitemapOptions = Exclude<Options['sitemap'], false>;
