import { expect, test } from 'vitest';
import { configure } from '../../src/flags/config.js';
import { shareListRules } from '../../src/hosts/lists-module.js';
import { isListed } from '../../src/runtime/lists.js';

test('isListed takes frontmatter as each host hands it over', () => {
  const wrappers = [
    (data) => data,
    (data) => ({ id: 'a', collection: 'posts', data }),
    (frontmatter) => ({ url: '/a', frontmatter }),
    (data) => ({ inputPath: './a.md', data }),
    (metadata) => ({ default: () => {}, metadata }),
  ];
  const hidden = [
    { unlisted: true },
    { draft: 'yes' },
    { 'Draft Design': 1 },
    { seo: { printerFriendly: true } },
  ];
  const listed = [
    {},
    { noindex: true },
    { draft: false },
    { draft: 'second' },
    { sitemap: false },
    { data: { draft: true } },
  ];
  for (const wrap of wrappers)
    expect([...hidden, ...listed].map(wrap).filter(isListed)).toHaveLength(listed.length);
  expect(hidden.filter(isListed)).toEqual([]);
});

test('isListed follows flags and aliases, and staging empties no list', () => {
  const flags = { unlisted: { feeds: true }, internal: { feeds: false }, draft: false };
  shareListRules(configure({ flags, aliases: { shown: '!internal' }, staging: true }));
  const posts = [{ unlisted: true }, { draft: true }, { shown: true }, { internal: true }, { shown: false }];
  expect(posts.filter(isListed)).toEqual(posts.slice(0, 3));
});
