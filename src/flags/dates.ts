const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/i;
const TIME =
  /(?:t|,?\s(?:at\s)?)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s?([ap]m)?\s?(z|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?|[a-z]{3,4})?(?:\s\(.*\))?$/i;

/**
 * A date as a sitemap writes it, or undefined if it is impossible or could be two different days.
 * `Date.parse` would read most of these spellings in the machine's time zone, and roll 31 February over.
 */
export function readDate(value: unknown): string | undefined {
  if (value instanceof Date) {
    return Number.isNaN(value.getTime())
      ? undefined
      : readDate(value.toISOString().replace('T00:00:00.000Z', ''));
  }
  if (typeof value !== 'string' || value.length > 80) return undefined;
  if (/^\d{4}-\d\d-\d\d$/.test(value))
    return calendarDay(value.slice(0, 4), value.slice(5, 7), value.slice(8));
  const text = value.trim().replace(/\s+/g, ' ').replace(WEEKDAY, '');
  const time = TIME.exec(text);
  const day = readDay(time ? text.slice(0, time.index) : text);
  if (!day || !time) return day;

  const [, hours = '', minutes = '', seconds = '00', half, zone = ''] = time;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  if (hour > 23 || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const offset = readOffset(zone);
  // A time with no known zone names no instant, but its day is still right.
  return offset ? `${day}T${twoDigits(hour)}:${minutes}:${seconds}${offset}` : day;
}

/** Those of the values that are dates. */
export const asDates = (...values: unknown[]): string[] => values.flatMap((value) => readDate(value) ?? []);

/** A day has begun somewhere once it has in the zone that is furthest ahead. */
const FURTHEST_AHEAD_MS = 14 * 3_600_000;

/** The first of these dates that is not in the future. */
export const firstPast = (dates: readonly (string | undefined)[] = []): string | undefined =>
  dates.find((date) => date && Date.parse(date) <= Date.now() + (date.includes('T') ? 0 : FURTHEST_AHEAD_MS));

function readDay(text: string): string | undefined {
  const parts = text.replace(/(?<=\d)(st|nd|rd|th)\b/i, '').split(/[-/., ]+/);
  if (parts.length !== 3) return undefined;
  const [first = '', second = '', third = ''] = parts;
  if (first.length === 4 && Number(first)) return calendarDay(first, second, third);
  const monthFirst = calendarDay(third, first, second);
  const dayFirst = calendarDay(third, second, first);
  if (!monthFirst || !dayFirst || monthFirst === dayFirst) return monthFirst ?? dayFirst;
  return text.includes('.') ? dayFirst : undefined;
}

function calendarDay(year: string, month: string, day: string): string | undefined {
  const monthNumber = /^[a-z]{3,}$/i.test(month)
    ? MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1
    : Number(month);
  const date = new Date(Date.UTC(Number(year), monthNumber - 1, Number(day)));
  const exists = /^[1-9]\d{3}$/.test(year) && /^\d\d?$/.test(day) && date.getUTCMonth() === monthNumber - 1;
  return exists ? `${year}-${twoDigits(monthNumber)}-${twoDigits(day)}` : undefined;
}

function readOffset(zone: string): string | undefined {
  if (/^(z|utc|gmt)$/i.test(zone)) return 'Z';
  const [, sign, hours = '', minutes = '00'] = /([+-])(\d\d?):?(\d\d)?$/.exec(zone) ?? [];
  const exists = sign && Number(minutes) < 60 && Number(hours) * 60 + Number(minutes) <= 14 * 60;
  return exists ? `${sign}${twoDigits(hours)}:${minutes}` : undefined;
}

const twoDigits = (number: number | string) => `${number}`.padStart(2, '0');
