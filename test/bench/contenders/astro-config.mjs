import { timed } from './stopwatch.mjs';

const isOurs = process.env.CONTENDER === 'crawlmark';
const hasLocales = process.env.LOCALES === '3';
// By function, since Astro copies the integrations that hold them.
const timedHooks = new WeakSet();

function timeHooks(integration) {
  for (const [name, hook] of Object.entries(integration.hooks)) {
    if (!timedHooks.has(hook)) integration.hooks[name] = timed(hook);
    timedHooks.add(integration.hooks[name]);
  }
  return integration;
}

const integrations = await timed(async () => {
  if (isOurs) return [(await import('crawlmark')).default()];
  const i18n = hasLocales ? { defaultLocale: 'en', locales: { en: 'en', fr: 'fr', de: 'de' } } : undefined;
  return [(await import('@astrojs/sitemap')).default({ i18n }), (await import('astro-robots-txt')).default()];
})();

// crawlmark adds an integration of its own, which counts too. Its work on each rendered page is timed apart.
const counter = {
  name: 'counter',
  hooks: {
    'astro:config:done'({ config }) {
      config.integrations.filter(({ name }) => name === 'crawlmark').forEach(timeHooks);
      const listener =
        globalThis[
          Object.getOwnPropertySymbols(globalThis).find(({ description }) =>
            description.startsWith('crawlmark /'),
          )
        ];
      const watchPage = listener?.watchPage;
      if (watchPage) listener.watchPage = (...args) => timed(watchPage(...args), 'inMiddleware');
    },
  },
};

// An adapter or a search index may read the pages and add files, so crawlmark must run before it and after it.
const readers =
  process.env.HAS_READER === 'true' ? [{ name: 'reader', hooks: { 'astro:build:done'() {} } }] : [];

export default {
  site: 'https://example.com',
  i18n: hasLocales ? { defaultLocale: 'en', locales: ['en', 'fr', 'de'] } : undefined,
  integrations: [...integrations.map(timeHooks), ...readers, counter],
};
