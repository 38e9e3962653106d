import { describe, expect, test } from 'vitest';
import { astroPage, astroProject, BUILD, contentConfig, postRoute } from '../../support/astro.js';
import { markdown } from '../../support/files.js';
import { tagsOf } from '../../support/judges.js';
import { toolchains } from '../../support/toolchains.js';

const starlightPage = (script) =>
  astroPage(
    `const StarlightPage = 'div';${script}`,
    "<StarlightPage frontmatter={{ title: 'A', noindex: true }} />",
  );

describe.each(toolchains('astro'))('$name', (toolchain) => {
  test('names each flag that stands where it does nothing, from the cache too', async () => {
    const project = astroProject(toolchain, {
      'src/content.config.ts': contentConfig({ blog: '', unused: '' }),
      'src/pages/[slug].astro': postRoute('blog'),
      'src/data/blog/nested.md': markdown('seo:\n  noindex: true'),
      'src/data/blog/below.md': '---\ntitle: A\n---\nnoindex: true\n\nText.',
      'src/data/unused/a.md': markdown('nofollow: false\nnoindex: true'),
      'src/pages/prop.astro': starlightPage(''),
      'src/pages/prose.astro': astroPage(
        "const StarlightPage = 'div';\nif (!Astro.url) Astro.locals.crawlmark = { noindex: true };",
        "<StarlightPage frontmatter={{ title: 'A' }}>Write noindex: true</StarlightPage>",
      ),
      'src/pages/both.astro': starlightPage('\nexport const noindex = true;'),
    });
    for (const _ of ['fresh', 'cached']) {
      const { out, log } = await project.build(BUILD);
      const warnings = [...log.matchAll(/(src\/\S+): .*\[([\w-]+)\]$/gm)].map(
        ([, place, code]) => `${code} ${place}`,
      );
      expect(warnings.sort()).toEqual([
        'flag-misplaced src/data/blog/below.md:4',
        'flag-nested src/data/blog/nested.md:3',
        'flag-nested src/pages/prop.astro:6',
        'flag-reaches-no-page src/data/unused/a.md:4',
      ]);
      expect(tagsOf(out)).toEqual({ 'both/index.html': 'noindex' });
    }
  });
});
