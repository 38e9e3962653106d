import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isNamedFor, namedForAny } from '../../src/model/ownership/by-name.js';
import { createMiddleware } from '../../src/runtime/astro/handler.js';
import { page } from '../support/files.js';
import { generatedSite, seeded } from '../support/generated-sites.js';
import { build, configOf } from '../support/pipeline.js';

const MANIFEST = {
  root: '/',
  contentDir: '',
  base: '/',
  locales: [],
  policy: configOf().policy,
  routes: {},
  entries: {},
  endpoints: [],
  decided: '',
};

/** One request through the middleware. The page sets `flags`, and arrives a few bytes at a time. */
async function request(middleware, html, flags = undefined) {
  const context = {
    url: new URL('https://example.com/a'),
    routePattern: '/a',
    params: {},
    props: {},
    locals: {},
    cookies: {},
  };
  const chunks = html.match(/.{1,7}/gs).map((piece) => new TextEncoder().encode(piece));
  return middleware(context, async () => {
    context.locals.crawlmark = flags;
    return new Response(ReadableStream.from(chunks), { headers: { 'Content-Type': 'text/html' } });
  });
}

test('a page that is served on demand has the bytes that a build would give it', () => {
  const middleware = createMiddleware(() => MANIFEST);
  const property = fc.asyncProperty(generatedSite, async ({ files, options, pages }) => {
    const { out } = await build(files, options);
    for (const { file, html, flags } of pages.slice(0, 3)) {
      const data = Object.fromEntries(flags.map((line) => /^(\w+): (.*)/.exec(line).slice(1)));
      expect(await (await request(middleware, html, data)).text()).toBe(
        // Pagefind reads only files.
        out[file].replace(' data-pagefind-ignore="all"', ''),
      );
    }
  });
  return fc.assert(property, seeded(40));
});

test('a request looks at no flagged entry that it has nothing to do with', async () => {
  let looks = 0;
  const counted = (entry) => new Proxy(entry, { get: (target, key) => ++looks && target[key] });
  const entries = Array.from({ length: 1000 }, (_, n) => [
    `${n}.md`,
    counted({ file: `${n}.md`, flags: { noindex: true }, names: [`post-${n}`] }),
  ]);
  const manifest = { ...MANIFEST, entries: Object.fromEntries(entries) };
  const middleware = createMiddleware(() => manifest);
  await request(middleware, page());
  looks = 0;
  expect(await (await request(middleware, page())).text()).toBe(page());
  expect(looks).toBe(0);
});

test("the index of entries' names misses no page that an entry is named for", () => {
  const name = fc
    .array(fc.constantFrom('a', 'B', 'fr', 'index', 'home', '2026-01-02-a', 'é', 'a.md'), { maxLength: 3 })
    .map((parts) => parts.join('/'));
  const locales = [{ folder: 'fr', lang: 'fr' }];
  return fc.assert(
    fc.property(
      fc.array(name, { maxLength: 3 }),
      name,
      fc.array(name.filter(Boolean), { maxLength: 2 }),
      (names, path, params) => {
        const place = { key: `/${path}`, params };
        const isNamed = names.some((one) => isNamedFor([one], place, locales));
        expect(namedForAny(names, locales)(place) || !isNamed).toBe(true);
        expect(namedForAny(names, locales)({ key: '/other', params: [] })).toBe(false);
      },
    ),
    seeded(500),
  );
});
