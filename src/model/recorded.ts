import type { ListName } from '../flags/table.js';
import type { Origin } from './intent.js';
import type { Page } from './site-model.js';

export type RecordedFlag = Pick<Origin, 'flag' | 'file' | 'line'>;

/** What a finished folder doesn't show of a page. */
export interface RecordedPage {
  source?: string;
  flags?: RecordedFlag[];
  left?: ListName[];
}

export type Recorded = (file: string | undefined) => RecordedPage | undefined;

export const flagsOf = ({ intent }: Pick<Page, 'intent'>): RecordedFlag[] =>
  intent.origins.map(({ flag, file, line }) => ({ flag, file, line }));

export const describeFlag = ({ flag, file, line }: RecordedFlag): string =>
  `${flag} in ${file}${line ? `, line ${line}` : ''}`;
