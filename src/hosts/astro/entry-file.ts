import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { FlagReader } from '../../flags/read.js';
import type { ContentEntry } from '../../flags/source.js';
import { asEntry, sourceIn } from '../source-files.js';

/** What an entry's own file says. It has lines for messages, and its dates as typed: Astro turns 31 February into 3 March. */
export interface EntryFile {
  entry: ContentEntry;
  hasDate: boolean;
}

export function entryFileOf(file: string, text: string, reader: FlagReader): EntryFile {
  const problems: Diagnostic[] = [];
  const read = sourceIn(file, text, reader, problems);
  const isDate = (name = '') => name === 'lastmod' || (!!name && !reader.isFlag(name));
  return {
    entry: asEntry(read, problems),
    hasDate: reader.settingsIn(read.data).some(({ name }) => isDate(name)),
  };
}
