// The bare loop as a Vite plugin. It looks at the pages in memory, writes one in twenty again, and lists the output
// in a sitemap. It reads no frontmatter and writes no robots.txt.
import fs from 'node:fs';
import { lookAt } from './look-at.mjs';

export default ({ site }) => ({
  name: 'bare',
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
