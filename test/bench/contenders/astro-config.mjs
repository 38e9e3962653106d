const hasLocales = process.env.LOCALES === '3';

async function integrations() {
  if (process.env.CONTENDER === 'crawlmark') return [(await import('crawlmark')).default()];
  if (process.env.CONTENDER === 'none') return [];
  if (process.env.CONTENDER === 'empty') {
    const entrypoint = new URL('empty-middleware.mjs', import.meta.url);
    const setup = ({ addMiddleware }) => addMiddleware({ order: 'pre', entrypoint });
    return [{ name: 'empty', hooks: { 'astro:config:setup': setup } }];
  }
  const i18n = hasLocales ? { defaultLocale: 'en', locales: { en: 'en', fr: 'fr', de: 'de' } } : undefined;
  return [(await import('@astrojs/sitemap')).default({ i18n }), (await import('astro-robots-txt')).default()];
}

/** It does nothing, but crawlmark must take it for one that reads the pages. */
const other = { name: 'other', hooks: { 'astro:build:done'() {} } };

export default {
  site: 'https://example.com',
  i18n: hasLocales ? { defaultLocale: 'en', locales: ['en', 'fr', 'de'] } : undefined,
  adapter: process.env.ADAPTER && (await import('@astrojs/node')).default({ mode: 'standalone' }),
  integrations: [...(await integrations()), ...(process.env.HAS_OTHER === 'true' ? [other] : [])],
};
