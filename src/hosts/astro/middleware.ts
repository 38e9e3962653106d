// The entry that Astro bundles with the site.
import loadManifest from 'virtual:crawlmark';
import { createMiddleware } from './runtime.js';

export const onRequest = createMiddleware(loadManifest);
