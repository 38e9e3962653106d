import { defineConfig } from 'astro/config';
import crawlmark from 'crawlmark';

export default defineConfig({
  site: 'https://example.com',
  integrations: [crawlmark()],
});
