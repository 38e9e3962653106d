import { createRequire } from 'node:module';

// Many runs need few of these, and loading them is a fair part of a small one.
const load = createRequire(import.meta.url);

function lazy<Library>(name: string): () => Library {
  let library: Library | undefined;
  return () => (library ??= load(name) as Library);
}

export const babel = lazy<typeof import('@babel/parser')>('@babel/parser');
export const grayMatter = lazy<typeof import('gray-matter')>('gray-matter');
export const jsonc = lazy<typeof import('jsonc-parser')>('jsonc-parser');
export const picomatch = lazy<typeof import('picomatch/posix.js')>('picomatch/posix');
export const toml = lazy<typeof import('smol-toml')>('smol-toml');
export const vercelRouting = lazy<typeof import('@vercel/routing-utils')>('@vercel/routing-utils');
export const childProcess = lazy<typeof import('node:child_process')>('node:child_process');
export const v8 = lazy<typeof import('node:v8')>('node:v8');
export const zlib = lazy<typeof import('node:zlib')>('node:zlib');
