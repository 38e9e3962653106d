import { statSync } from 'node:fs';
import { CrawlmarkError, type Diagnostic } from '../diagnostics/diagnostic.js';
import { parseOptions } from '../options/parse.js';

import { PLATFORM_NAMES, type PlatformName } from '../options/platform-names.js';

export interface Arguments {
  /** Empty where a command may do without. */
  target: string;
  /** The second argument, which only `diff` takes. */
  second?: string;
  allow?: string[];
  ignore?: string[];
  markdown?: boolean;
  /** Checked, as the option of that name is. */
  site?: string;
  platform?: PlatformName;
  strict?: boolean;
  dir?: string;
  out?: string;
  agent?: string;
  config?: string;
  /** Folders, and globs after a `!`. */
  source?: string[];
  onProgress?: (done: number, total: number, what?: string) => void;
}

export type Finding = Pick<Diagnostic, 'severity' | 'file' | 'line' | 'message' | 'fix'>;

export interface Outcome {
  /** What `--json` prints. */
  data(): object;
  /** Default: by the diagnostics. */
  status?: number;
  /** Further findings, for a CI that shows them beside their lines. */
  findings?: readonly Finding[];
  /** What is printed otherwise, around the diagnostics. */
  before?: string;
  after?: string;
  diagnostics?: readonly Diagnostic[];
}

/** A mistake on the command line: one line, and exit status 2. */
export class UsageError extends Error {}

export function requireFolder(path: string, hint: string): void {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`"${path}" is not a folder. ${hint}`);
}

export function readPlatform(given: string | undefined): PlatformName | undefined {
  const name = PLATFORM_NAMES.find((known) => known === given?.toLowerCase());
  if (given !== undefined && !name)
    throw new UsageError(`--platform must be netlify, cloudflare or vercel, not "${given}".`);
  return name;
}

export function readSite(site: string | undefined): string | undefined {
  try {
    return parseOptions({ site }).site;
  } catch (error) {
    if (!(error instanceof CrawlmarkError)) throw error;
    throw new UsageError(`--site must be the site's public URL, such as https://example.com, not "${site}".`);
  }
}
