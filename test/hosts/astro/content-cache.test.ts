// A build over Astro's content cache must flag the pages that a first build would.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { astroProject, BUILD, contentConfig, postRoute } from '../../support/astro.js';
import { markdown } from '../../support/files.js';
import { listedPaths, tagsOf } from '../../support/judges.js';
import { toolchains } from '../../support/toolchains.js';

const loaderThatStores = (entry) => `{ name: 'own', async load({ store, parseData }) {
  for (const row of [{ id: 'a', title: 'A', noindex: true }, { id: 'b', title: 'B' }]) {
    const data = await parseData({ id: row.id, data: row });
    store.set(${entry});
  }
} }`;

describe.each(toolchains('astro'))('$name', (toolchain) => {
  test('flags follow posts that are renamed, swapped or replaced and keep their ids', async () => {
    const posts = {
      '1.md': markdown('slug: open'),
      '2.md': markdown('slug: swapped\nrobots: noindex'),
      '3.md': markdown('slug: other'),
      '4.md': markdown('slug: replaced\nnoindex: true'),
      'moved.md': markdown('noindex: true'),
    };
    const inBlog = (files) =>
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`src/data/blog/${name}`, text]));
    const project = astroProject(toolchain, {
      'src/content.config.ts': contentConfig({ blog: '' }),
      'src/pages/[slug].astro': postRoute('blog'),
      ...inBlog(posts),
    });
    await project.build(BUILD);
    fs.rmSync(path.join(project.dir, 'src/data/blog/moved.md'));
    project.write(
      inBlog({
        '1.md': markdown('slug: secret\nnoindex: true'),
        '2.md': posts['3.md'],
        '3.md': posts['2.md'],
        '4.md': markdown('slug: fresh'),
        '5.md': posts['1.md'],
        '6.md': posts['4.md'],
        'moved/index.md': posts['moved.md'],
      }),
    );
    for (const _ of ['changed', 'cached']) {
      const { out, codes } = await project.build(BUILD);
      expect([codes, Object.keys(tagsOf(out)).sort(), listedPaths(out['sitemap.xml'])]).toEqual([
        [],
        ['moved', 'replaced', 'secret', 'swapped'].map((id) => `${id}/index.html`),
        ['/fresh/', '/open/', '/other/'],
      ]);
    }
  });

  test("a flag follows an entry that a loader stores under another id, and is reported where it can't", async () => {
    const { out, log } = await astroProject(toolchain, {
      'src/content.config.ts': contentConfig({
        same: loaderThatStores("{ id: 'post-' + row.id, data }"),
        copied: loaderThatStores("{ id: 'post-' + row.id, data: { ...data } }"),
      }),
      'src/pages/same/[slug].astro': postRoute('same'),
      'src/pages/copied/[slug].astro': postRoute('copied'),
    }).build(BUILD);
    expect(tagsOf(out)).toEqual({ 'same/post-a/index.html': 'noindex' });
    expect(log.match(/\w+ \(\w+\)(?=.*\[flag-reaches-no-page\])/g)).toEqual(['copied (a)']);
  });
});
