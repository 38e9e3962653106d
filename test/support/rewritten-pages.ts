// What another plugin may do to built pages, and what must come of it on any host.
import { expect } from 'vitest';
import { disallowLines, listedPaths, tagsOf } from './judges.js';

const MINIFIED_TAG = '<meta content=noindex,nofollow name=robots>';

/** Code for a hook, with `fs` in scope. */
export const REWRITE_PAGES = `
const change = (name, edit) => fs.writeFileSync('dist/' + name + '/index.html', edit(fs.readFileSync('dist/' + name + '/index.html', 'utf8')));
const untag = (html) => html.replace(/<meta name="robots"[^>]*>/, '');
change('closed', (html) => html.replace('</head>', '<meta name="robots" content="noindex">$&'));
change('minified', (html) => untag(html).replace('</head>', '${MINIFIED_TAG}$&'));
for (const name of ['opened', 'remade', 'copied']) change(name, untag);`;

export function expectRewrittenPages(out) {
  expect(tagsOf(out)).toEqual({
    'closed/index.html': 'noindex',
    'copied/index.html': 'noindex',
    'minified/index.html': 'noindex,nofollow',
    'remade/index.html': 'noindex, nofollow',
  });
  expect(out['minified/index.html']).toContain(MINIFIED_TAG);
  expect(listedPaths(out['sitemap.xml'])).toEqual(['/', '/opened/']);
  expect(disallowLines(out['robots.txt']).sort()).toEqual(['/copied/', '/minified/', '/remade/']);
}
