import fs from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from './files.js';

export const readDoc = (name) => fs.readFileSync(path.join(REPOSITORY, name), 'utf8');

/** The first code block of a page that opens with this file's name in a comment. */
export function docExample(name, file) {
  const blocks = [...readDoc(name).matchAll(/^```\w*\n([\s\S]*?)^```/gm)].map(([, code]) => code);
  const found = blocks.find((code) =>
    code.split('\n', 2).some((line) => line === `// ${file}` || line === `# ${file}`),
  );
  if (!found) throw new Error(`${name} has no example of ${file}`);
  return found;
}
