#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { setFlagsFromString } from 'node:v8';

enableCompileCache();
// By default the heap may grow to four times what is in use, and a large site's records are all in use.
setFlagsFromString('--heap-growing-percent=20');
process.exitCode = await (await import('./main.js')).runCommand();
