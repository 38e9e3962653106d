import { fileURLToPath } from 'node:url';

/** A file of the built package's runtime. This module is built into a file beside that folder. */
export const runtimeFile = (name: string): string =>
  fileURLToPath(new URL(`runtime/${name}.js`, import.meta.url)).replaceAll('\\', '/');
