// The floor for any tool that looks at every page: read it, search it for a robots tag, and tokenize its head.
// With `rewrite`, it also replaces one page in twenty, as a tool that tags them must, by way of a second file.
import fs from 'node:fs';
import { timed } from './stopwatch.mjs';

const { Tokenizer } = await timed(() => import('htmlparser2'))();

let found = 0;
let pages = 0;
let html = '';
const nothing = () => {};
const names =
  'attribdata attribend attribname comment declaration end opentagend opentagname selfclosingtag text'.split(
    ' ',
  );
const tokenizer = new Tokenizer(
  { decodeEntities: false },
  {
    ...Object.fromEntries(names.map((name) => [`on${name}`, nothing])),
    onclosetag: (start, end) => html.slice(start, end) === 'head' && tokenizer.pause(),
  },
);

function visit(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) visit(`${folder}/${entry.name}`);
    if (!entry.name.endsWith('.html')) continue;
    html = fs.readFileSync(`${folder}/${entry.name}`, 'latin1');
    found += html.match(/name=["']?robots/gi)?.length ?? 0;
    tokenizer.reset();
    tokenizer.write(html);
    if (process.argv[3] !== 'rewrite' || ++pages % 20 > 0) continue;
    fs.writeFileSync(`${folder}/staged`, html, 'latin1');
    fs.renameSync(`${folder}/staged`, `${folder}/${entry.name}`);
  }
}

timed(visit)(process.argv[2]);
console.log(found);
