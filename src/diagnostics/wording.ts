export type Severity = 'error' | 'warning' | 'notice';

/** Words one diagnostic from its details. */
type Say<Details extends unknown[]> = (...details: Details) => [whatHappened: string, whatToDo: string];

const withSeverity =
  (severity: Severity) =>
  <Details extends unknown[]>(say: Say<Details>) => ({ severity, say });

export const error = withSeverity('error');
export const warning = withSeverity('warning');
export const notice = withSeverity('notice');

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** A file name or a quoted line must not be able to drive the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

export function firstFew(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** Names a user's value without walking it: YAML aliases can make a small file a huge object. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' && value !== null ? 'a map' : String(value);
}
