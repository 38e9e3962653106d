// Reads each page of some folders, and looks at it.
import fs from 'node:fs';
import { lookAt } from './look-at.mjs';

let found = 0;

function visit(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) visit(`${folder}/${entry.name}`);
    if (!entry.name.endsWith('.html')) continue;
    const html = fs.readFileSync(`${folder}/${entry.name}`, 'latin1');
    found += lookAt(html);
  }
}

process.argv.slice(2).forEach(visit);
console.log(found);
