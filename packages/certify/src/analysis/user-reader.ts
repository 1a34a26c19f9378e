import { range } from '@floor/probes/engine';
import {
  countOf,
  distinct,
  FaultList,
  findColumn,
  groupBy,
  isBlank,
  quote,
  refuse,
  type Row,
  type Table,
  toNumber,
  toText,
  valueAt,
  type Warning,
} from '@floor/core';
import { mean } from '@floor/stats';
import type { Benchmark, BenchmarkRow } from '../benchmark/benchmark.js';

/** A reader's score for each option or class of a row, or null if it gave no answer. */
type RowScores = number[] | null;

/** A record with a `list` needs no other column. In a run log, the `score` says whether the solver was right. */
type Columns = Record<'id' | 'choice' | 'option' | 'list' | 'score' | 'solver', string | undefined>;

function columnsOf(table: Table, { shape }: Benchmark): Columns {
  const [option, list, solver] = ['option', 'scores', 'solver'].map((name) => findColumn(table, name));
  const choice = shape === 'labelled' ? undefined : findColumn(table, 'choice');
  const score = findColumn(table, 'score', 'scores');
  if (choice ?? score) return { id: findColumn(table, 'task_id', 'id'), choice, option, list, score, solver };
  const message = 'A reader\'s file needs a column "score", "scores" or "choice".';
  refuse('missing_column', message, { file: table.file, option: 'readerScores' });
}

/** One record's scores, or what it should have held. An option that it does not score is NaN. */
function scoresIn(record: Row, columns: Columns, row: BenchmarkRow, classCount: number): RowScores | string {
  const { choice, option, list: listed, score, solver } = columns;
  const [isLabelled, size] = [classCount > 0, classCount || row.texts.length];
  const only = (place: number, value: number, others: number): number[] =>
    Array.from({ length: size }, (_, i) => (i === place ? value : others));
  const at = (column: string, noun: string, value: number, others: number): RowScores | string => {
    const place = toNumber(valueAt(record, column)) ?? -1;
    return range(size).includes(place) ? only(place, value, others) : `${noun} from 0 to ${size - 1}`;
  };
  const hasList = listed !== undefined && !isBlank(valueAt(record, listed));
  const value = valueAt(record, hasList ? listed : (choice ?? score)!);
  if (isBlank(value)) return null;
  if (choice && !hasList) return at(choice, 'a choice', 1, 0);

  const spelt = typeof value === 'string' && value.trim().startsWith('[');
  const list = spelt ? value.trim().slice(1, -1).split(',') : value;
  if (Array.isArray(list)) {
    const numbers = list.flatMap((each) => toNumber(each) ?? []);
    return list.length === size && numbers.length === size ? numbers : `a list of ${size} numbers`;
  }
  const number = toNumber(value);
  if (number === undefined) return 'a number';
  if (option) return at(option, 'an option', number, NaN);
  if (classCount === 2 && solver === undefined) return [-number, number];
  // Which wrong option was picked does not change how the right one ranks.
  if (number >= 0 && number <= 1 && classCount <= 2)
    return only(row.answer, number, 0).with((row.answer + 1) % size, 1 - number);
  return `a list of ${size} scores, one for each ${isLabelled ? 'class' : 'option'}`;
}

/** The mean over a row's records, such as repeats, or null unless every option has a score. */
function meanScores(records: readonly number[][]): RowScores {
  const given = (place: number): number[] =>
    records.map((own) => own[place]!).filter((each) => !Number.isNaN(each));
  const means = records[0]?.map((_, place) => mean(given(place)));
  return !means || means.some(Number.isNaN) ? null : means;
}

/**
 * Reads a user's reader: its scores for each row of the benchmark, matched by id, or by order if it has no ids.
 * `rowsInFile` also counts the rows that were invalid or not sampled.
 */
function readUserScores(table: Table, benchmark: Benchmark, rowsInFile: number): RowScores[] {
  const { file } = table;
  const columns = columnsOf(table, benchmark);
  const { id: idColumn } = columns;
  if (idColumn && distinct(benchmark.rows, 'id').length < benchmark.rows.length) {
    const message = "Its ids repeat, so a reader's scores cannot be matched to rows.";
    refuse('repeated_ids', message, { file: benchmark.file, option: 'idKey' });
  }
  // Scores that are out of step with their rows look like chance, and would pass the gate.
  if (!idColumn && table.rows.length > rowsInFile) {
    const message = `It has no ids, so it is matched by order, but it has ${countOf(table.rows.length, 'record')} for the ${countOf(rowsInFile, 'row')} of ${benchmark.file}. Add a column "id".`;
    refuse('score_count_mismatch', message, { file });
  }

  const faults = new FaultList();
  const records = groupBy(table.rows.keys(), (at) =>
    idColumn ? toText(valueAt(table.rows[at], idColumn)) : String(at),
  );
  const scores = benchmark.rows.map((row) => {
    const own = records.get(idColumn ? row.id : String(row.position)) ?? [];
    if (own.length === 0) {
      const message = `It has no record for the row with id ${quote(row.id)}.`;
      faults.add({ code: 'missing_score', file, message });
    }
    const read = own.flatMap((at) => {
      const expected = scoresIn(table.rows[at]!, columns, row, benchmark.classes.length);
      if (typeof expected !== 'string') return expected ? [expected] : [];
      const column = (columns.choice ?? columns.score)!;
      const [message, found] = ['The score cannot be read.', quote(valueAt(table.rows[at], column))];
      faults.add({ code: 'bad_score', file, row: at + 1, column, message, expected, found });
      return [];
    });
    return meanScores(read);
  });
  faults.throwIfAny();
  if (scores.every((row) => row === null)) refuse('missing_score', 'It scores no row.', { file });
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
  refuse('several_readers', 'It holds several solvers. Give each a file of its own.', { file: table.file });
}

/** `whole` is the benchmark before any sample was drawn of it. */
export function readUsers(
  benchmark: Benchmark,
  tables: readonly Table[] = [],
  whole = benchmark,
): UserReader[] {
  return tables.flatMap(readersIn).map((table) => ({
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
