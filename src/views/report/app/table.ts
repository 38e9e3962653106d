import { element } from '../../browser/element.js';
import { showAnswer, showExplanation } from '../../browser/explanation.js';
import { GROUPS } from '../rows.js';
import { isInFolder } from './overview.js';
import { byId, numeral, showInSteps } from './parts.js';
import type { Row, Site } from './site.js';

const ROWS_AT_ONCE = 100;

/** Each column, with what it sorts by. */
const COLUMNS: Record<string, (row: Row) => string> = {
  // With their zeros in front, numbers sort by size.
  Page: ({ name }) => name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, '0')),
  Status: ({ group, reason }) => GROUPS.indexOf(group) + reason,
  Crawl: ({ answers }) => `${answers[0]}`,
  Index: ({ answers }) => `${answers[1]}`,
  Sitemap: ({ answers }) => `${answers[2]}`,
};

function sorted(rows: readonly Row[], keyOf: (row: Row) => string, direction: number): Row[] {
  return rows
    .map((row) => ({ row, key: keyOf(row) }))
    .sort((a, b) => (a.key === b.key ? 0 : a.key < b.key ? -direction : direction))
    .map(({ row }) => row);
}

function showRow({ labels, explain }: Site, { path, name, group, reason, answers }: Row): HTMLElement {
  const button = element('button', { className: 'opener', ariaExpanded: 'false' }, name);
  const status = element(
    'b',
    {},
    group === 'listed' ? labels.listed : group === 'flagged' ? 'Hidden' : 'Out',
  );
  const row = element(
    'tr',
    { className: `row ${group}` },
    element('td', {}, button),
    element('td', {}, status, reason && ` ${reason}`),
    ...answers.map((yes) => element('td', {}, showAnswer(yes))),
  );
  row.onclick = () => {
    const wasOpen = button.ariaExpanded === 'true';
    button.ariaExpanded = `${!wasOpen}`;
    if (wasOpen) return row.nextElementSibling?.remove();
    const cell = element(
      'td',
      { className: 'details', colSpan: row.cells.length },
      showExplanation(explain(path, 'Googlebot')),
    );
    row.after(element('tr', {}, cell));
  };
  return row;
}

/** Gives the function that narrows the table to a folder. */
export function startTable(site: Site, root: string): (folder: string) => void {
  const [search, filter] = [byId<HTMLInputElement>('search'), byId<HTMLSelectElement>('group')];
  const byName = sorted(site.rows, COLUMNS.Page as (row: Row) => string, 1);
  let [rows, folder] = [byName, root];

  const update = () => {
    const words = search.value
      .toLowerCase()
      .replace(site.urls.origin ?? '', '')
      .split(/\s+/)
      .filter(Boolean);
    const matches = ({ name, path, source, reason }: Row) => {
      const text = `${name} ${path} ${source} ${reason}`.toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const found = rows.filter(
      (row) =>
        (!filter.value || row.group === filter.value) &&
        isInFolder(row, folder) &&
        (words.length === 0 || matches(row)),
    );
    byId('found').textContent =
      `${numeral(found.length)} of ${numeral(rows.length)}${folder === root ? '' : `, in ${folder}`}`;
    showInSteps('rows', found, ROWS_AT_ONCE, (row) => showRow(site, row));
  };

  const headers = Object.entries(COLUMNS).map(([title, keyOf], index) => {
    const onclick = () => {
      const direction = header.ariaSort === 'ascending' ? -1 : 1;
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = direction > 0 ? 'ascending' : 'descending';
      rows = sorted(byName, keyOf, direction);
      update();
    };
    const header: HTMLElement = element(
      'th',
      { scope: 'col', ariaSort: index ? null : 'ascending' },
      element('button', { onclick }, title),
    );
    return header;
  });
  byId('columns').append(...headers);
  filter.append(...GROUPS.map((value) => element('option', { value }, site.labels[value])));
  search.oninput = filter.onchange = update;
  return (chosen) => {
    folder = chosen;
    update();
  };
}
