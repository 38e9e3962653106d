// The floor for any tool that looks at every page: read it, search it for a robots tag, and tokenize its head.
import fs from 'node:fs';
import { timed } from './stopwatch.mjs';

const { Tokenizer } = await timed(() => import('htmlparser2'))();

let found = 0;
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
  }
}

timed(visit)(process.argv[2]);
console.log(found);
