import {
  countOf,
  type DateOrder,
  dateOrderOf,
  FaultList,
  findColumn,
  InputError,
  isBlank,
  listSome,
  readRoles,
  type RoleColumns,
  type Table,
  type Timestamp,
  toText,
  valueAt,
  type Warning,
} from '@floor/core';
import type { CellName } from '../findings.js';
import { type ColumnKeys, ROLES } from '../options.js';
import { toUrlList } from '../similarity/urls.js';
import { RowReader } from './row-reader.js';
import { similarNames } from './similar-names.js';

/** One question put to one engine. */
export interface Attempt extends CellName {
  wave: string;
  draw: string;
  run: string;
  /** Undefined if the row records an error or holds no answer. */
  text: string | undefined;
  time: Timestamp | undefined;
  urls: readonly string[];
  question: string | undefined;
  /** Whether `floor run` wrote the row. It writes none for a request that failed. */
  isCaptured: boolean;
}

/** An attempt that was answered. */
export interface Observation extends Attempt {
  text: string;
}

const isAnswered = (attempt: Attempt): attempt is Observation => attempt.text !== undefined;

interface ObservationSet {
  observations: Observation[];
  /** Every row, in the order of the files. */
  attempts: Attempt[];
  duplicates: number;
  missingAnswers: number;
  warnings: Warning[];
}

type Columns = RoleColumns<typeof ROLES>['columns'] & { error: string | undefined };

const NO_ERROR = /^(false|no|0|none|null|nan|n\/?a)$/i;

function readAnswer(row: RowReader, columns: Columns): string | undefined {
  const error = row.value(columns.error);
  if (!isBlank(error) && !NO_ERROR.test(toText(error)?.trim() ?? '')) return undefined;
  const text = row.value(columns.text);
  return typeof text === 'string' ? text : row.read(columns.text, 'the answer as text', toText);
}

function readRow(row: RowReader, columns: Columns, place: string, dateOrder?: DateOrder): Attempt {
  const required = (column: string | undefined, otherwise: string): string =>
    column === undefined ? otherwise : (row.require(column).label(column) ?? '');
  return {
    questionId: required(columns.id, ''),
    engine: required(columns.engine, 'engine'),
    wave: required(columns.wave, ''),
    draw: required(columns.draw, place),
    run: row.label(columns.run) ?? '',
    time: row.timestamp(columns.timestamp, dateOrder),
    urls: row.read(columns.urls, 'a list of URLs', toUrlList) ?? [],
    question: row.label(columns.question)?.replace(/\s+/g, ' '),
    text: readAnswer(row, columns),
    isCaptured: row.value('format') === 'floor-observation/1',
  };
}

const identityOf = ({ run, wave, questionId, engine, draw, time }: Observation): string =>
  JSON.stringify([run, wave, questionId, engine, draw, time?.iso]);

/** A file of one wave may hold only 3/10/2025, and the next file's 3/17/2025 then settles it. */
function sharedDateOrder(tables: readonly Table[], columns: readonly Columns[]): DateOrder | undefined {
  if (tables.length === 1) return dateOrderOf(tables[0]!, columns[0]!.timestamp);
  const rows = tables.flatMap((table, position) => {
    const column = columns[position]!.timestamp;
    return table.rows.map((row) => ({ timestamp: column && valueAt(row, column) }));
  });
  const file = listSome(
    tables.map((table) => table.file),
    3,
  );
  return dateOrderOf({ file, columns: ['timestamp'], rows }, 'timestamp');
}

/** Checks every row, and keeps the first of the rows that share an identity. */
export function readObservations(
  tables: readonly Table[],
  options: ColumnKeys & { dateOrder?: DateOrder },
): ObservationSet {
  const byIdentity = new Map<string, Observation>();
  const attempts: Attempt[] = [];
  const faults = new FaultList();
  const missing: string[] = [];
  const conflicts: string[] = [];
  let duplicates = 0;

  const columnsOf = tables.map((table) => {
    if (table.rows.length === 0) {
      throw new InputError({ code: 'no_rows', file: table.file, message: 'There are no observations.' });
    }
    return { ...readRoles(table, ROLES, options).columns, error: findColumn(table, 'error') };
  });
  const dateOrder = options.dateOrder ?? sharedDateOrder(tables, columnsOf);

  for (const [position, table] of tables.entries()) {
    const columns = columnsOf[position]!;
    for (let index = 0; index < table.rows.length; index++) {
      const observation = readRow(
        new RowReader(table, index, faults),
        columns,
        `${position}/${index}`,
        dateOrder,
      );
      const place = `${tables.length > 1 ? `${table.file} ` : ''}row ${index + 1}`;
      attempts.push(observation);
      if (!isAnswered(observation)) {
        missing.push(place);
        continue;
      }
      const identity = identityOf(observation);
      const earlier = byIdentity.get(identity);
      if (earlier) {
        duplicates++;
        if (earlier.text !== observation.text) conflicts.push(place);
      } else byIdentity.set(identity, observation);
    }
  }
  faults.throwIfAny();

  const observations = [...byIdentity.values()];
  const warnings = [
    ...timeWarnings(observations),
    ...similarNames(observations, ['questionId', 'engine', 'wave']),
  ];
  if (missing.length > 0) {
    warnings.push({
      code: 'missing_answers',
      message: `Left out ${countOf(missing.length, 'row')} with an error or no answer: ${listSome(missing)}.`,
    });
  }
  if (conflicts.length > 0) {
    warnings.push({
      code: 'conflicting_duplicates',
      message:
        `Left out ${countOf(conflicts.length, 'row')} with the run, wave, question, engine, draw and timestamp ` +
        `of an earlier row but a different text: ${listSome(conflicts)}. Give each answer its own draw number.`,
    });
  }
  return { observations, attempts, duplicates, missingAnswers: missing.length, warnings };
}

function timeWarnings(observations: readonly Observation[]): Warning[] {
  const warnings: Warning[] = [];
  const unzoned = observations.filter(({ time }) => time?.zoned === false).length;
  const undated = observations.filter(({ time }) => !time).length;
  if (unzoned > 0) {
    warnings.push({
      code: 'no_time_zone',
      message: `UTC is assumed for ${countOf(unzoned, 'timestamp')} with no time zone.`,
    });
  }
  if (undated > 0 && undated < observations.length) {
    warnings.push({
      code: 'missing_timestamps',
      message:
        `There is no timestamp on ${countOf(undated, 'observation')}. ` +
        'Where a whole wave has none, waves go by their names or by first appearance.',
    });
  }
  return warnings;
}
