import { countOf, refuse, type Table, toNumber } from '@floor/core';
import { type Column, textOf } from './cells.js';
import { canonicalLabel } from './classes.js';
import { ANSWER_NAMES, LABEL_NAMES } from './names.js';

/** The labels of a second file, read with no header: one for each row of the table, in the same order. */
export function labelsColumn(labels: Table, table: Table): Column {
  const where = { file: labels.file, option: 'labelsFile' };
  if (labels.columns.length > 1)
    refuse('bad_labels_file', `A labels file has one column, and this has ${labels.columns.length}.`, where);

  const all = labels.rows.map((row) => row[labels.columns[0]!]);
  const first = canonicalLabel(textOf(all[0])) ?? '';
  // A surplus first line that looks like a label is no header: skipping it would shift every label by a row.
  const couldBeHeader =
    toNumber(first) === undefined && !all.slice(1).some((cell) => canonicalLabel(cell) === first);
  const isUsualName = [...LABEL_NAMES, ...ANSWER_NAMES].includes(first);
  const isSurplus = all.length === table.rows.length + 1;
  const hasHeader = couldBeHeader && (first.length > 1 ? isSurplus || isUsualName : isSurplus && isUsualName);
  const cells = hasHeader ? all.slice(1) : all;
  const message = `There ${cells.length === 1 ? 'is' : 'are'} ${countOf(cells.length, 'label')} for the ${countOf(table.rows.length, 'row')} of ${table.file}.`;
  if (cells.length !== table.rows.length) refuse('label_count_mismatch', message, where);
  return { file: labels.file, cells };
}
