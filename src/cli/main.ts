import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { CrawlmarkError } from '../diagnostics/diagnostic.js';
import { nearestWord } from '../diagnostics/suggest.js';
import { type Outcome, readPlatform, readSite, UsageError } from './command.js';
import { HELP } from './help.js';
import { fitHeapTo } from './memory.js';
import { annotationOf, showDiagnostic, startProgress } from './terminal.js';

const OPTIONS = {
  site: { type: 'string' },
  platform: { type: 'string' },
  dir: { type: 'string' },
  out: { type: 'string' },
  agent: { type: 'string' },
  config: { type: 'string' },
  source: { type: 'string', multiple: true },
  allow: { type: 'string', multiple: true },
  ignore: { type: 'string', multiple: true },
  json: { type: 'boolean' },
  markdown: { type: 'boolean' },
  strict: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

const COMMANDS = {
  check: {
    takes: ['site', 'platform', 'json', 'strict', 'ignore'],
    example: 'dist',
    load: () => import('./check.js'),
  },
  why: {
    takes: ['site', 'platform', 'json', 'dir', 'agent'],
    example: '/blog/hello/',
    load: () => import('./why.js'),
  },
  diff: {
    takes: ['site', 'platform', 'json', 'markdown', 'strict', 'allow'],
    example: 'https://example.com dist',
    load: () => import('./diff.js'),
  },
  report: { takes: ['site', 'platform', 'json', 'out'], example: 'dist', load: () => import('./report.js') },
  apply: {
    takes: ['site', 'platform', 'json', 'strict', 'config', 'source'],
    example: '_site --site https://example.com',
    load: () => import('./apply.js'),
  },
};

function readArguments() {
  try {
    return parseArgs({ options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError(
      `${(error as Error).message.split(/\.\s|\n/, 1)}. The options are --${Object.keys(OPTIONS).join(', --')}.`,
    );
  }
}

async function main(): Promise<number> {
  const { values, positionals } = readArguments();
  const [name = '', target = '', ...extra] = positionals;
  if (values.help || values.version || name === 'help') {
    console.log(
      values.version
        ? JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version
        : HELP,
    );
    return 0;
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    const meant = nearestWord(name, Object.keys(COMMANDS));
    const problem = name ? `There is no command "${name}".` : 'A command is missing.';
    throw new UsageError(
      `${problem} ${meant ? `Did you mean ${meant}?` : 'Use check, why, diff, report or apply; --help has examples.'}`,
    );
  }
  const { takes, example, load } = COMMANDS[name as keyof typeof COMMANDS];
  const stray = Object.keys(values).find((option) => !takes.includes(option));
  if (stray) throw new UsageError(`${name} takes no --${stray}. It takes --${takes.join(', --')}.`);
  if ((!target && name !== 'report') || extra.length > (name === 'diff' ? 1 : 0))
    throw new UsageError(
      `${name} takes ${name === 'diff' ? 'one or two arguments' : 'one argument'}, as in: crawlmark ${name} ${example}`,
    );

  const progress = startProgress();
  let outcome: Outcome;
  try {
    outcome = await (await load()).run({
      ...values,
      site: readSite(values.site),
      platform: readPlatform(values.platform),
      target,
      second: extra[0],
      onProgress(done, total, what) {
        fitHeapTo(total);
        progress.update?.(done, total, what);
      },
    });
  } catch (error) {
    if (!(error instanceof CrawlmarkError)) throw error;
    outcome = { data: () => ({ diagnostics: error.diagnostics }), diagnostics: error.diagnostics };
  } finally {
    progress.clear();
  }

  const { data, before, after, diagnostics = [], findings = [], status } = outcome;
  const text = [before ?? [], diagnostics.map(showDiagnostic), after ?? []].flat();
  console.log(values.json ? JSON.stringify(data(), undefined, 2) : text.join('\n\n'));
  // The runner reads both streams, and JSON or Markdown must stay clean.
  const annotate = values.json || values.markdown ? console.error : console.log;
  if (process.env.GITHUB_ACTIONS === 'true')
    for (const line of [...diagnostics, ...findings].flatMap((one) =>
      annotationOf(one, name === 'diff' ? '.' : target),
    ))
      annotate(line);
  if (status !== undefined) return status;
  return diagnostics.some(({ severity }) => severity === 'error' || (values.strict && severity === 'warning'))
    ? 1
    : 0;
}

/** Gives the exit status. */
export const runCommand = (): Promise<number> =>
  main().catch((error: Error) => {
    // A path that can't be read is the caller's to mend; anything else is our fault, and keeps its stack.
    if (!(error instanceof UsageError || 'syscall' in error)) throw error;
    console.error(`crawlmark: ${error.message}`);
    return 2;
  });
