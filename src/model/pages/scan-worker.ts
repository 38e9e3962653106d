// The work of a thread that scans pages ahead of the main one.
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { readIfThere } from '../../files/access.js';
import { findBlock } from '../../flags/block.js';
import type { Policy } from '../../flags/policy.js';
import { FlagReader } from '../../flags/read.js';
import type { PageFacts } from '../../formats/html/facts.js';
import { type ScanSettings, scanPage } from './scan.js';

export interface ScanJob extends Pick<Policy, 'table' | 'aliases'>, Pick<ScanSettings, 'block'> {
  dir: string;
  /** An empty name is passed over. */
  files: string[];
}

/** The facts of each page whose scan shows nothing else. The main thread takes the few others. */
export default function scanBatch({ dir, files, table, aliases, block }: ScanJob): (PageFacts | undefined)[] {
  const settings = { name: '', reader: new FlagReader(table, aliases), block };
  return files.map((file) => {
    const bytes = file && readIfThere(`${dir}/${file}`, 'latin1');
    if (!bytes || findBlock(bytes)) return undefined;
    const problems: Diagnostic[] = [];
    const { facts, frontmatter, cleanup, utf16 } = scanPage(bytes, settings, problems);
    return frontmatter || cleanup || utf16 || problems.length > 0 ? undefined : facts;
  });
}
