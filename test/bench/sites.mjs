// The sites that the benchmark runs on.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

export const SITE = 'https://example.com';
export const isFlagged = (n) => n % 20 === 7;
export const openPages = (pages) =>
  Array.from({ length: pages }, (_, n) => n).filter((n) => !isFlagged(n)).length;
const flagOf = (n) => (n % 40 === 7 ? 'noindex' : 'draftDesign');
const dayOf = (n) => new Date(Date.UTC(2020, 0, 1 + (n % 2000))).toISOString().slice(0, 10);

const WORDS = 'sow water turn feed cut pick dry store label thin plant move shade cover open warm'.split(' ');
/** No other post has these words. */
const textOf = (n) => {
  const words = [...hash('sha1', `${n}`)].map((digit) => WORDS[Number.parseInt(digit, 16)]);
  return `${words.slice(0, 20).join(' ')}. Then ${words.slice(20).join(' ')}.`;
};

export const post = (n, flagged = isFlagged) =>
  `---\ntitle: Post ${n}\npubDate: ${dayOf(n)}\ncategory: plants\ndraft: false\n${flagged(n) ? `${flagOf(n)}: true\n` : ''}---\n\n${textOf(n)}\n`;

const head = (title, url) => `<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} | A site</title>
<meta name="description" content="${title} is a post of ordinary length, with the tags that a theme puts in every head.">
<meta name="robots" content="index, follow">
<link rel="canonical" href="${url}">
<link rel="icon" type="image/svg+xml" href="/favicon.svg">
<link rel="alternate" type="application/rss+xml" title="A site" href="${SITE}/rss.xml">
<meta property="og:type" content="article">
<meta property="og:title" content="${title}">
<meta property="og:url" content="${url}">
<meta property="og:image" content="${SITE}/images/cover.png">
<meta name="twitter:card" content="summary_large_image">
<link rel="preload" href="/fonts/text.woff2" as="font" type="font/woff2" crossorigin>
<script type="application/ld+json">{"@context":"https://schema.org","@type":"BlogPosting","headline":"${title}"}</script>
<script>document.documentElement.dataset.theme = localStorage.theme ?? 'light';</script>`;

const SECTION = `<h2 id="part">A part of the post</h2>
<p class="text">Sow the seed thinly in damp compost, cover it lightly, and keep the tray somewhere warm until the first leaves show. Café owners swear by <a href="/blog/">a north window</a>, though <em>most</em> plants want more light than that, and all of them want less water than they get.</p>
<ul class="list"><li>Water from below</li><li>Turn the pot each week</li><li>Feed in summer only</li></ul>
`;
const BODY = SECTION.repeat(42);

/** Page shapes: about 20 kB as a theme makes it; a stub; and one with a large inline style that talks of robots. */
const SHAPES = {
  usual: (title, url) =>
    `<!doctype html>\n<html lang="en">\n<head>\n${head(title, url)}\n</head>\n<body>\n${BODY}</body>\n</html>\n`,
  tiny: (title) => `<!doctype html><title>${title}</title><p>Short.`,
  heavy: (title, url) =>
    SHAPES.usual(title, url)
      .replace('</head>', `<style>${'.card>a:hover{color:#123;margin:0 auto}'.repeat(1000)}</style>$&`)
      .replace('</body>', `${BODY.repeat(2)}<p>See <a href="/robots.txt">robots.txt</a> on robots.</p>$&`),
};

export function write(dir, file, content) {
  fs.mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
  fs.writeFileSync(path.join(dir, file), content);
}

/** Writes the pages that `only` picks. Writing the flagged ones again undoes a run. */
export function writePages(
  dir,
  { pages, shape = 'usual', flagged = isFlagged, name = (n) => `blog/post-${n}/`, hasOwnText = false },
  only = () => true,
) {
  for (let n = 0; n < pages; n++) {
    if (!only(n)) continue;
    const block = flagged(n) ? `<!--\n---\n${flagOf(n)}: true\n---\n-->\n` : '';
    const html = SHAPES[shape](`Post ${n}`, `${SITE}/${name(n)}`);
    write(
      dir,
      `${name(n)}index.html`,
      block + (hasOwnText ? html.replace('<body>', `<body><p>${textOf(n)}</p>`) : html),
    );
  }
}

const PRERENDERED = `export async function getStaticPaths() {
  return (await getCollection('posts')).map((post) => ({ params: { slug: post.id }, props: { post } }));
}
const { post } = Astro.props;`;
const ON_DEMAND = `export const prerender = false;
const post = await getEntry('posts', Astro.params.slug);`;

/** A blog on a Markdown collection. With locales, each post is in all three. */
export function writeAstroSite(dir, { pages, locales = [''], flagged = isFlagged, isOnDemand = false }) {
  for (let n = 0; n < pages; n++) {
    const id = `${locales[n % locales.length]}blog/post-${Math.floor(n / locales.length)}`;
    write(dir, `src/posts/${id}.md`, post(n, flagged));
  }
  write(
    dir,
    'src/content.config.ts',
    `import { defineCollection, z } from 'astro:content';
import { glob } from 'astro/loaders';
export const collections = { posts: defineCollection({ loader: glob({ pattern: '**/*.md', base: './src/posts' }), schema: z.object({ title: z.string() }) }) };`,
  );
  write(
    dir,
    'src/pages/[...slug].astro',
    `---
import { getCollection, getEntry, render } from 'astro:content';
${isOnDemand ? ON_DEMAND : PRERENDERED}
const { Content } = await render(post);
const head = ${JSON.stringify(head('TITLE', 'ADDRESS'))}.replaceAll('TITLE', post.data.title).replaceAll('ADDRESS', Astro.url.href);
---
<html lang="en"><head><Fragment set:html={head} /></head><body><Content />${BODY}</body></html>`,
  );
}
