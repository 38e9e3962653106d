export const HELP = `crawlmark: robots.txt, the sitemap and robots tags that agree.

Usage
  crawlmark check <robots.txt or built folder>   Find mistakes and contradictions
  crawlmark why <url or path>                    May it be crawled? Indexed? Is it listed?
  crawlmark diff <before> [built folder]         Which pages does this release lose from search?
                                                 <before> is a live site's URL, a sitemap or a built folder
  crawlmark report [built folder]                Every page's verdict, as one HTML file
  crawlmark apply <built folder>                 Write the tags, robots.txt and the sitemap

Options
  --site URL      The site's public URL, with its path if it is below the origin's root
  --platform NAME netlify, cloudflare or vercel (default: the one whose config file is here)
  --json          Print JSON
  --strict        check, diff, apply: warnings fail too
  --ignore CODE   check: leave out the warnings with this code (may be repeated)
  --allow GLOB    diff: accept the loss of these pages (may be repeated)
  --markdown      diff: print for a pull request or a job summary
  --dir FOLDER    why: the built folder (default: that of the last build, else dist)
  --agent NAME    why: the crawler (default: Googlebot)
  --out FILE      report: where to write it (default: crawlmark-report.html)
  --config FILE   apply: a module whose default export is crawlmark's options
  --source DIR    apply: the generator's Markdown, for its flags and dates (may be repeated;
                  '!GLOB' leaves files out)
  --help, --version

Examples
  crawlmark check public/robots.txt
  crawlmark check dist --strict
  crawlmark why /print/hello/ --agent bingbot
  crawlmark diff https://example.com --allow '/old-shop/**'
  crawlmark apply _site --site https://example.com --config crawlmark.config.mjs
  crawlmark apply public --site https://example.com --source content

Exit status: 0 no errors, 1 errors or lost pages, 2 bad usage or nothing to compare with.`;
