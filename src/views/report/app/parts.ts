export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind =>
  document.getElementById(id) as Kind;

export const numeral = (amount: number): string => amount.toLocaleString('en');

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  return [...Map.groupBy(items, keyOf)].sort(([, a], [, b]) => b.length - a.length);
}

/** Fills the element of this id, `step` items at a time. Its button shows the next ones, and hands them the focus. */
export function showInSteps<Item>(
  id: string,
  items: readonly Item[],
  step: number,
  show: (item: Item) => HTMLElement,
): void {
  const [list, more] = [byId(id), byId(`more-${id}`)];
  let shown = 0;
  const showNext = () => {
    const next = items.slice(shown, shown + step).map(show);
    shown += next.length;
    list.append(...next);
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${numeral(items.length - shown)} left)`;
    return next[0];
  };
  list.replaceChildren();
  showNext();
  more.onclick = () => showNext()?.querySelector('button')?.focus();
}
