/** Sorts a table by a column, or reverses it. Each `tbody` is one entry, and a cell's `data-value` is a number. */
export function sortTable(header: HTMLTableCellElement): void {
  const table = header.closest('table')!;
  const sign = header.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  for (const other of table.querySelectorAll('[aria-sort]')) other.removeAttribute('aria-sort');
  header.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');

  const cellOf = (entry: HTMLTableSectionElement): HTMLElement => entry.rows[0]!.cells[header.cellIndex]!;
  const compare = (a: HTMLElement, b: HTMLElement): number =>
    a.dataset.value === undefined
      ? a.textContent.localeCompare(b.textContent, 'en')
      : Number(a.dataset.value) - Number(b.dataset.value);
  const entries = [...table.tBodies].sort((a, b) => sign * compare(cellOf(a), cellOf(b)));
  for (const entry of entries) table.insertBefore(entry, table.tFoot);
}
