// npm run bench [-- astro vite hosts requests commands growth verdict]. ROUNDS and SIZES override the rounds and the page counts.
import os from 'node:os';
import { astro, requests, vite } from './builds.mjs';
import { commands, growth } from './commands.mjs';
import { hosts } from './hosts.mjs';
import { verdict } from './verdict.mjs';

// A process's peak memory is never below what its parent had, so the suites that make this one large come last.
const suites = { vite, verdict, commands, growth, requests, hosts, astro };
console.log(`Node ${process.versions.node}, ${os.availableParallelism()} cores of ${os.cpus()[0].model}\n`);
console.log('| Case | crawlmark | Beside | Ratio | Peak MB |\n|---|--:|--:|--:|--:|');
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(suites))
  await suites[name]();
