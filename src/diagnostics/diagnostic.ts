import { accidentCodes } from './accident-codes.js';
import { flagCodes } from './flag-codes.js';
import { generatorCodes } from './generator-codes.js';
import { listCodes } from './list-codes.js';
import { platformCodes } from './platform-codes.js';
import { robotsCodes } from './robots-codes.js';
import { routerCodes } from './router-codes.js';
import { siteCodes } from './site-codes.js';
import { sourceCodes } from './source-codes.js';
import type { Severity } from './wording.js';
import { printable } from './wording.js';

export const catalogue = {
  ...flagCodes,
  ...robotsCodes,
  ...siteCodes,
  ...platformCodes,
  ...accidentCodes,
  ...listCodes,
  ...generatorCodes,
  ...routerCodes,
  ...sourceCodes,
};
export type Code = keyof typeof catalogue;
export type Details<C extends Code> = Parameters<(typeof catalogue)[C]['say']>;

export interface Place {
  file?: string;
  /** Counted from 1. */
  line?: number;
  /** The line as it stands in the file. */
  text?: string;
}

export interface Diagnostic extends Place {
  code: Code;
  severity: Severity;
  /** What happened. */
  message: string;
  /** What to do. */
  fix: string;
}

export function diagnose<C extends Code>(code: C, place: Place, ...details: Details<C>): Diagnostic {
  const { severity, say } = catalogue[code];
  const [message, fix] = (say as (...details: Details<C>) => [string, string])(...details);
  return { code, severity, file: place.file, line: place.line, text: place.text, message, fix };
}

export function formatDiagnostic({ file, line, text, message, fix, code }: Diagnostic): string {
  const where = file ? `${file}${line ? `:${line}` : ''}: ` : '';
  const lines = [
    `${where}${message} [${code}]`,
    ...(text ? [`> ${text.slice(0, 200)}`] : []),
    ...fix.split('\n'),
  ];
  return lines.map(printable).join('\n  ');
}

export class CrawlmarkError extends Error {
  override name = 'CrawlmarkError';
  // Private, because hosts print an error's own fields.
  readonly #diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join('\n'));
    this.#diagnostics = diagnostics;
    // The fault is in the user's files, so our call stack would only bury the message.
    this.stack = `${this.name}: ${this.message}`;
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.#diagnostics;
  }
}

/** A source with several pages makes the same mistake on each. */
export const distinct = (diagnostics: readonly Diagnostic[]): Diagnostic[] => [
  ...new Map(diagnostics.map((diagnostic) => [formatDiagnostic(diagnostic), diagnostic])).values(),
];

/** No error can be ignored. */
export const withoutIgnored = (diagnostics: readonly Diagnostic[], ignore: readonly string[]): Diagnostic[] =>
  diagnostics.filter(({ code, severity }) => severity === 'error' || !ignore.includes(code));

export function throwErrors(diagnostics: readonly Diagnostic[]): void {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new CrawlmarkError(distinct(errors));
}
