// Reads each page of a folder and looks at it. With `rewrite`, it also replaces one page in twenty by way of a
// second file, as a tool that tags a site's only copy must.
import fs from 'node:fs';
import { lookAt } from './look-at.mjs';

let found = 0;
let pages = 0;

function visit(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) visit(`${folder}/${entry.name}`);
    if (!entry.name.endsWith('.html')) continue;
    const html = fs.readFileSync(`${folder}/${entry.name}`, 'latin1');
    found += lookAt(html);
    if (process.argv[3] !== 'rewrite' || ++pages % 20 > 0) continue;
    fs.writeFileSync(`${folder}/staged`, html, 'latin1');
    fs.renameSync(`${folder}/staged`, `${folder}/${entry.name}`);
  }
}

visit(process.argv[2]);
console.log(found);
