import sitemap from 'vite-plugin-sitemap';

sitemap({ hostname: 'https://example.com', outDir: process.argv[2] }).closeBundle();
