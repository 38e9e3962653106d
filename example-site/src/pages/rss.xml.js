import { getCollection } from 'astro:content';
import rss from '@astrojs/rss';

// This lists every post. The build cuts the hidden ones.
export async function GET({ site }) {
  const items = (await getCollection('posts')).map(({ id, data }) => ({
    title: data.title,
    description: data.summary,
    pubDate: data.pubDate,
    link: `/blog/${id}/`,
  }));
  return rss({ title: 'Windowsill', description: 'Small gardens, indoors', site, items });
}
