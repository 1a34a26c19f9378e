import { bigintAsText, expandLiteral, optionName, quote, refuse, type Row, type Table } from '@floor/core';
import type { FileTable } from '@floor/io';
import type { PackReading } from './reading.js';

const OF_ALTERNATIVES = /^(?:targets|answers|aliases)$|[._](?:aliases|text)$/i;
/** Words with bars between them. Mathematics and code have bars too, but brackets or operators with them. */
const BARRED = /^[^|(){}\\=<>]+(?:\|[^|(){}\\=<>]+)+$/;

/** Whether a list is made of distinct pieces of another cell, as the answer to "sort these" is. */
const isRearranged = (members: readonly string[], row: Row): boolean =>
  members.every((one, at) => members.every((other, place) => place === at || !other.includes(one))) &&
  Object.values(row).some(
    (cell) => typeof cell === 'string' && members.every((member) => cell.includes(member)),
  );

/**
 * The table with each target that packs several things read as accepted answers, or as one answer. Where neither the
 * file nor an option says which, it is refused: "1" is no answer to "sort these".
 */
export function withTargetsRead(
  table: FileTable,
  column: string | undefined,
  { targetLists, targetSeparator, scorer }: PackReading & { scorer?: string },
): Table {
  if (column === undefined) return table;
  // A sheet can hold a list only as text, which JSON has no need to do.
  const isSheet = ['csv', 'tsv', 'xlsx'].includes(table.format);
  const isAmbiguous = (cell: unknown, row: Row): boolean => {
    if (typeof cell === 'string')
      return targetSeparator === undefined && scorer !== 'regex' && BARRED.test(cell);
    if (!Array.isArray(cell) || OF_ALTERNATIVES.test(column)) return false;
    return (
      cell.length > 1 &&
      (isSheet || cell.some((member) => typeof member !== 'string') || isRearranged(cell as string[], row))
    );
  };
  const rows = table.rows.map((row, position) => {
    const given = row[column];
    if (targetLists === 'whole')
      return Array.isArray(given) ? { ...row, [column]: JSON.stringify(given, bigintAsText) } : row;
    const cell = isSheet ? expandLiteral(given) : given;
    if (targetLists !== undefined || !isAmbiguous(cell, row))
      return cell === given ? row : { ...row, [column]: cell };
    const several = Array.isArray(cell)
      ? optionName('targetLists', 'any')
      : optionName('targetSeparator', '|');
    const message = `${quote(given)} may be several accepted answers, or one. For several, give ${several}; for one, ${optionName('targetLists', 'whole')}.`;
    refuse('ambiguous_target', message, {
      file: table.file,
      row: position + 1,
      column,
      option: 'targetLists',
    });
  });
  return { ...table, rows };
}
