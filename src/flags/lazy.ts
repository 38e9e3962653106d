import { createRequire } from 'node:module';

// Most sites have no glob and no TOML, and loading these would be a fair part of a small build.
const load = createRequire(import.meta.url);

export const picomatch = (): typeof import('picomatch/posix.js') => load('picomatch/posix');
export const toml = (): typeof import('smol-toml') => load('smol-toml');
