import { defineCollection, z } from 'astro:content';
import { glob } from 'astro/loaders';

// The schema knows nothing of crawlmark's flags, and needn't.
const posts = defineCollection({
  loader: glob({ pattern: '*.md', base: './src/content/posts' }),
  schema: z.object({ title: z.string(), summary: z.string(), pubDate: z.coerce.date() }),
});

export const collections = { posts };
