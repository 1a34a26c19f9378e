import { FaultList, findColumn, listSome, quote, type Table } from '@floor/core';

/** Column names, where they differ from the usual ones. `none` says that there is no such column. */
export interface ColumnKeys {
  /** Usually `question_id`. */
  idKey?: string;
  /** With `none`, all rows are of one engine. */
  engineKey?: string;
  waveKey?: string;
  /** With `none`, every row is a draw of its own, so duplicates cannot be told from repeats. */
  drawKey?: string;
  textKey?: string;
  timestampKey?: string;
  urlsKey?: string;
  runKey?: string;
  /** The question's text. */
  questionKey?: string;
}

interface Field {
  names: readonly string[];
  need: 'required' | 'required unless none' | 'optional';
}

const FIELDS = {
  id: { names: ['question_id', 'intent_id'], need: 'required' },
  engine: { names: ['engine'], need: 'required unless none' },
  wave: { names: ['wave'], need: 'required' },
  draw: { names: ['draw'], need: 'required unless none' },
  text: { names: ['text'], need: 'required' },
  timestamp: { names: ['timestamp', 'date'], need: 'optional' },
  urls: { names: ['urls'], need: 'optional' },
  run: { names: ['run'], need: 'optional' },
  question: { names: ['question'], need: 'optional' },
} as const satisfies Record<string, Field>;

type FieldName = keyof typeof FIELDS;
export type Columns = Partial<Record<FieldName | 'error', string>>;

/** Finds the column of each field, or names all those that are missing. */
export function findColumns(table: Table, keys: ColumnKeys): Columns {
  const columns: Columns = { error: findColumn(table, 'error') };
  const faults = new FaultList();
  for (const [field, { names, need }] of Object.entries(FIELDS) as [FieldName, Field][]) {
    const key = keys[`${field}Key`];
    if (key === 'none' && need !== 'required') continue;
    columns[field] = key === undefined ? findColumn(table, ...names) : findColumn(table, key);
    if (columns[field] !== undefined || (key === undefined && need === 'optional')) continue;
    const flag = `--${field}-key`;
    const remedy = `Name one with ${flag}${need === 'required unless none' ? `, or pass ${flag} none` : ''}.`;
    faults.add({
      code: 'missing_column',
      file: table.file,
      message: `There is no column ${quote(key ?? names[0])}. ${remedy}`,
      found: faults.size === 0 ? listSome(table.columns.map(quote), 20) : undefined,
      flag,
    });
  }
  faults.throwIfAny();
  return columns;
}
