import { count, printable } from '../../diagnostics/wording.js';
import type { Advice } from '../../model/platforms/platform.js';
import { CAUSES, type Cause, type Change } from './causes.js';

export interface Comparison {
  changes: Change[];
  /** The redirects that would mend renamed pages. */
  redirects?: Advice;
  notices: string[];
  /** How many pages were open before. */
  compared: number;
  fails: boolean;
}

const MOST_SHOWN = { loss: 20, doubt: 10, fine: 5 };
const MOST_REDIRECTS = 200;

interface Style {
  heading(text: string): string;
  /** Text that the site has written, and that must stay text. */
  quoted(text: string): string;
  item: string;
  block(lines: string[]): string[];
}

export const AS_TEXT: Style = {
  heading: (text) => text,
  quoted: printable,
  item: '  ',
  block: (lines) => lines.map((line) => `  ${line}`),
};

export const AS_MARKDOWN: Style = {
  heading: (text) => `### ${text}\n`,
  quoted: (text) => `\`${printable(text).replaceAll('`', '%60')}\``,
  item: '- ',
  block: (lines) => ['```', ...lines, '```'],
};

/** Losses come first, grouped by cause, each with its remedy. */
export function printComparison(
  { changes, redirects, notices, compared, fails }: Comparison,
  style: Style,
): string {
  const { heading, quoted, item, block } = style;
  const byCause = Map.groupBy(changes, ({ cause }) => cause);
  const sections = Object.entries(CAUSES).flatMap(([cause, { weight, title, remedy }]) => {
    const alike = byCause.get(cause as Cause) ?? [];
    if (alike.length === 0) return [];
    const shown = alike.slice(0, MOST_SHOWN[weight]).map(({ path, detail, file, line }) => {
      const notes = [detail, line && `${file}:${line}`].flatMap((note) => (note ? quoted(note) : []));
      return `${item}${quoted(path)}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
    });
    if (alike.length > shown.length) shown.push(`${item}… and ${alike.length - shown.length} more`);
    const isOfPages = !/^(home|most|origin|no-sitemap)$/.test(cause);
    const lines = [heading(isOfPages ? `${title}: ${count(alike.length, 'page')}` : title), ...shown];
    if (remedy) lines.push(style === AS_TEXT ? `  ${remedy}` : `\n${remedy}`);
    if (cause === 'gone' && redirects) {
      const more = redirects.lines.length > MOST_REDIRECTS ? ' (--json has them all)' : '';
      lines.push(
        `\nThese look renamed. Add to ${redirects.file}${more}:`,
        ...block(redirects.lines.slice(0, MOST_REDIRECTS)),
      );
    }
    return lines.join('\n');
  });
  const verdict = fails ? 'This release fails the comparison.' : 'No page is lost by accident.';
  return [...sections, ...notices.map(quoted), `${verdict} ${count(compared, 'page')} compared.`].join(
    '\n\n',
  );
}
