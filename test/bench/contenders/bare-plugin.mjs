// The bare loop as a Vite plugin. It parses the entries' frontmatter, looks at the built pages in memory, writes the
// flagged share again, and lists the output in a sitemap. It decides nothing and writes no robots.txt.
import fs from 'node:fs';
import matter from 'gray-matter';
import { lookAt } from './look-at.mjs';

export default ({ site }) => ({
  name: 'bare',
  transformIndexHtml: {
    order: 'pre',
    handler: (html) => (html.startsWith('<!--\n---') ? matter(html.slice(5), {}).content.slice(4) : html),
  },
  writeBundle({ dir }, bundle) {
    const pages = Object.values(bundle).filter(({ fileName }) => fileName.endsWith('.html'));
    for (const [index, { fileName, source }] of pages.entries()) {
      if (lookAt(source) && index % 20 === 0) fs.writeFileSync(`${dir}/${fileName}`, source, { flag: 'r+' });
    }
    const below = (folder) =>
      fs
        .readdirSync(dir + folder, { withFileTypes: true })
        .flatMap((entry) => (entry.isDirectory() ? below(`${folder}${entry.name}/`) : folder + entry.name));
    const urls = below('/')
      .filter((file) => file.endsWith('.html'))
      .map((file) => `<url><loc>${site}${file}</loc></url>`);
    fs.writeFileSync(`${dir}/sitemap.xml`, `<urlset>${urls.join('')}</urlset>`);
  },
});
