// The picture: how the pages of a folder, and of each folder in it, stand.
import { element } from '../../browser/element.js';
import { GROUPS, type Group } from '../rows.js';
import { byId, groupBy, numeral, showInSteps } from './parts.js';
import type { Row, Site } from './site.js';

const MOST_REASONS = 3;
const FOLDERS_AT_ONCE = 8;

const rowsIn = (rows: readonly Row[], group: Group) => rows.filter((row) => row.group === group);

export const isInFolder = ({ name }: Row, folder: string): boolean => `${name}/`.startsWith(folder);

function bar(rows: readonly Row[]): HTMLElement {
  const parts = GROUPS.flatMap((group) => {
    const part = element('span', { className: group });
    part.style.flexGrow = `${rowsIn(rows, group).length}`;
    return part.style.flexGrow === '0' ? [] : part;
  });
  return element('span', { className: 'bar', ariaHidden: 'true' }, ...parts);
}

function total(rows: readonly Row[], group: Group, label: string): HTMLElement {
  const reasons = group === 'listed' ? [] : groupBy(rows, ({ reason }) => reason);
  const told = reasons
    .slice(0, MOST_REASONS)
    .map(([reason, { length }]) => `${reason}\u00A0(${numeral(length)})`);
  return element(
    'div',
    { className: group },
    element('b', { className: 'amount' }, numeral(rows.length)),
    ` ${label}`,
    element('small', {}, [...told, ...(reasons.length > MOST_REASONS ? ['…'] : [])].join(' · ')),
  );
}

/** `root` and `folder` are decoded paths that end in a slash. */
export function showOverview(
  { rows: all, labels }: Site,
  root: string,
  folder: string,
  open: (folder: string) => void,
): void {
  const rows = all.filter((row) => isInFolder(row, folder));
  byId('totals').replaceChildren(
    ...GROUPS.map((group) => total(rowsIn(rows, group), group, labels[group])),
    bar(rows),
  );

  const go = (to: string) => () => {
    open(to);
    // The button that had the focus is gone.
    document.querySelector<HTMLElement>('#trail button:last-of-type, #folders button')?.focus();
  };
  const names = folder.slice(root.length).split('/').slice(0, -1);
  const steps = names.flatMap((_, depth) => [
    element(
      'button',
      { className: 'step', onclick: go([root.slice(0, -1), ...names.slice(0, depth), ''].join('/')) },
      names[depth - 1] ?? 'Whole site',
    ),
    ' / ',
  ]);
  byId('trail').replaceChildren(...steps, ...names.slice(-1));

  // `/about/` is a page of the folder above, unless it has pages below it.
  const nextName = ({ name }: Row) => name.slice(folder.length).split('/', 1)[0] ?? '';
  const parents = new Set(
    rows.filter((row) => row.name.length > folder.length + nextName(row).length + 1).map(nextName),
  );
  const folders = groupBy(rows, (row) =>
    parents.has(nextName(row)) ? `${folder}${nextName(row)}/` : folder,
  );
  showInSteps('folders', parents.size > 0 ? folders : [], FOLDERS_AT_ONCE, ([path, some]) => {
    const name = path === folder ? `Directly in ${path}` : path;
    const counts = GROUPS.map((group) => [group, rowsIn(some, group).length] as const);
    const spoken = counts.map(([group, count]) => `${count} ${labels[group].toLowerCase()}`).join(', ');
    const parts = [
      element('span', {}, name),
      bar(some),
      element(
        'span',
        { className: 'counts', role: 'img', ariaLabel: spoken, title: spoken },
        ...counts.map(([group, count]) => element('span', { className: count ? group : '' }, numeral(count))),
      ),
    ];
    return element(
      'li',
      {},
      path === folder
        ? element('div', {}, ...parts)
        : element('button', { className: 'folder', onclick: go(path) }, ...parts),
    );
  });
}
