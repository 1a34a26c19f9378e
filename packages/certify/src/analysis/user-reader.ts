import {
  countOf,
  FaultList,
  findColumn,
  groupBy,
  InputError,
  isBlank,
  quote,
  type Row,
  type Table,
  toNumber,
  toText,
  valueAt,
  type Warning,
} from '@floor/core';
import type { Benchmark, BenchmarkRow } from '../benchmark/benchmark.js';

/** A reader's score for each option or class of a row, or null if it gave no answer. */
type RowScores = number[] | null;

interface Columns {
  id: string | undefined;
  choice: string | undefined;
  option: string | undefined;
  /** A record that has a list here needs no other column. */
  list: string | undefined;
  score: string | undefined;
  /** In a run log, the score says whether the solver was right. */
  isRunLog: boolean;
}

function columnsOf(table: Table, { shape }: Benchmark): Columns {
  const isRunLog = findColumn(table, 'solver') !== undefined;
  const columns = {
    id: findColumn(table, 'task_id', 'id'),
    choice: shape === 'labelled' ? undefined : findColumn(table, 'choice'),
    option: findColumn(table, 'option'),
    list: findColumn(table, 'scores'),
    score: findColumn(table, 'score', 'scores'),
    isRunLog,
  };
  if (columns.choice ?? columns.score) return columns;
  throw new InputError({
    code: 'missing_column',
    file: table.file,
    message: 'A reader\'s file needs a column "score", "scores" or "choice".',
    option: 'readerScores',
  });
}

/** One record's scores, or what it should have held. An option that it does not score is NaN. */
function scoresIn(
  record: Row,
  { choice, option, list: listed, score, isRunLog }: Columns,
  { answer }: BenchmarkRow,
  size: number,
  isLabelled: boolean,
): RowScores | string {
  const only = (place: number, value = 1, others = 0): number[] =>
    Array.from({ length: size }, (_, i) => (i === place ? value : others));
  const placeIn = (column: string): number | undefined =>
    [...only(0).keys()].find((place) => place === toNumber(valueAt(record, column)));
  const hasList = listed !== undefined && !isBlank(valueAt(record, listed));
  const value = valueAt(record, hasList ? listed : (choice ?? score)!);
  if (isBlank(value)) return null;
  if (choice && !hasList)
    return placeIn(choice) === undefined ? `a choice from 0 to ${size - 1}` : only(placeIn(choice)!);

  const list = Array.isArray(value)
    ? value
    : typeof value === 'string' && value.trim().startsWith('[')
      ? value.trim().slice(1, -1).split(',')
      : undefined;
  if (list) {
    const numbers = list.map(toNumber);
    return numbers.length === size && numbers.every((each) => each !== undefined)
      ? numbers
      : `a list of ${size} numbers`;
  }
  const number = toNumber(value);
  if (number === undefined) return 'a number';
  if (option)
    return placeIn(option) === undefined
      ? `an option from 0 to ${size - 1}`
      : only(placeIn(option)!, number, NaN);
  if (isLabelled && size === 2 && !isRunLog) return [-number, number];
  // Which wrong option was picked does not change how the right one ranks.
  if (number >= 0 && number <= 1 && (!isLabelled || size === 2))
    return only(answer, number).with((answer + 1) % size, 1 - number);
  return `a list of ${size} scores, one for each ${isLabelled ? 'class' : 'option'}`;
}

/** The mean over a row's records, such as repeats, or null unless every option has a score. */
function meanScores(records: readonly number[][], size: number): RowScores {
  const means = Array.from({ length: size }, (_, place) => {
    const given = records.map((scores) => scores[place]!).filter((score) => !Number.isNaN(score));
    return given.reduce((a, b) => a + b, 0) / given.length;
  });
  return means.some(Number.isNaN) ? null : means;
}

/**
 * Reads a user's reader: its scores for each row of the benchmark, matched by id, or by order if it has no ids.
 * `rowsInFile` also counts the rows that were invalid or not sampled.
 */
function readUserScores(table: Table, benchmark: Benchmark, rowsInFile: number): RowScores[] {
  const { file } = table;
  const columns = columnsOf(table, benchmark);
  const { id: idColumn } = columns;
  const isLabelled = benchmark.shape === 'labelled';
  const faults = new FaultList();
  if (idColumn && new Set(benchmark.rows.map(({ id }) => id)).size < benchmark.rows.length) {
    faults.add({
      code: 'repeated_ids',
      file: benchmark.file,
      message: "Its ids repeat, so a reader's scores cannot be matched to rows.",
      option: 'idKey',
    });
  }
  // Scores that are out of step with their rows look like chance, and would pass the gate.
  if (!idColumn && table.rows.length > rowsInFile) {
    faults.add({
      code: 'score_count_mismatch',
      file,
      message: `It has no ids, so it is matched by order, but it has ${countOf(table.rows.length, 'record')} for the ${countOf(rowsInFile, 'row')} of ${benchmark.file}. Add a column "id".`,
    });
  }
  faults.throwIfAny();

  const records = groupBy(table.rows.keys(), (at) =>
    idColumn ? toText(valueAt(table.rows[at], idColumn)) : String(at),
  );
  const scores = benchmark.rows.map((row) => {
    const size = isLabelled ? benchmark.classes.length : row.texts.length;
    const own = records.get(idColumn ? row.id : String(row.position)) ?? [];
    if (own.length === 0)
      faults.add({
        code: 'missing_score',
        file,
        message: `It has no record for the row with id ${quote(row.id)}.`,
      });
    const read = own.flatMap((at) => {
      const found = scoresIn(table.rows[at]!, columns, row, size, isLabelled);
      if (typeof found !== 'string') return found ? [found] : [];
      const column = (columns.choice ?? columns.score)!;
      faults.add({
        code: 'bad_score',
        file,
        row: at + 1,
        column,
        message: 'The score cannot be read.',
        expected: found,
        found: quote(valueAt(table.rows[at], column)),
      });
      return [];
    });
    return meanScores(read, size);
  });
  if (faults.size === 0 && scores.every((row) => row === null))
    faults.add({ code: 'missing_score', file, message: 'It scores no row.' });
  faults.throwIfAny();
  return scores;
}

export interface UserReader {
  name: string;
  scores: RowScores[];
  /** Whether it names the fold of each row, and so learned from the others. */
  isCrossFitted: boolean;
}

/** A table's one reader. Of a run log's solvers, only those that were not shown the question are readers. */
function readersIn(table: Table): Table[] {
  const column = findColumn(table, 'solver');
  const solvers = [...groupBy(table.rows, (record) => (column && toText(record[column])) ?? '')];
  if (solvers.length <= 1) return [table];
  const blind = solvers.filter(([name]) => name.startsWith('floor:blind'));
  if (blind.length > 0)
    return blind.map(([name, rows]) => ({ ...table, file: `${table.file}, ${name}`, rows }));
  throw new InputError({
    code: 'several_readers',
    file: table.file,
    message: 'It holds several solvers. Give each a file of its own.',
  });
}

/** `whole` is the benchmark before any sample was drawn of it. */
export function readUsers(
  tables: readonly Table[] | undefined,
  benchmark: Benchmark,
  whole = benchmark,
): UserReader[] {
  return (tables ?? []).flatMap(readersIn).map((table) => ({
    name: `user:${table.file}`,
    scores: readUserScores(table, benchmark, whole.rows.length + whole.dropped.length),
    isCrossFitted: table.rows.some(({ fold }) => !isBlank(fold)),
  }));
}

export function unansweredWarnings(users: readonly UserReader[]): Warning[] {
  return users.flatMap(({ name, scores }) => {
    const silent = scores.filter((row) => row === null).length;
    const message = `${name} has no answer for ${countOf(silent, 'row')}, and is tested on the others.`;
    return silent === 0 ? [] : [{ code: 'reader_unanswered', message }];
  });
}
