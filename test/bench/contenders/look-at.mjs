// What any tool must do with a page to know its tags: search it for a robots tag, and tokenize its head.
import { Tokenizer } from 'htmlparser2';

let html = '';
const nothing = () => {};
const names =
  'attribdata attribend attribname comment declaration end opentagend opentagname selfclosingtag text';
const tokenizer = new Tokenizer(
  { decodeEntities: false },
  {
    ...Object.fromEntries(names.split(' ').map((name) => [`on${name}`, nothing])),
    onclosetag: (start, end) => html.slice(start, end) === 'head' && tokenizer.pause(),
  },
);

export function lookAt(page) {
  html = page;
  tokenizer.reset();
  tokenizer.write(html);
  return html.match(/name=["']?robots/gi)?.length ?? 0;
}
