import { FaultList, InputError, listSome, quote, type Table, type Warning } from '@floor/core';
import { alpacaEval } from './alpaca-eval.js';
import { arenaHardBattles, arenaHardJudgments } from './arena-hard.js';
import { boar, isBoarTraces, tracesBelongTo } from './boar.js';
import type { Format, Judgment, Source } from './judgment.js';
import { mtBenchPair, mtBenchSingle } from './mt-bench.js';
import { ownRows } from './own-rows.js';
import { bigGenBench, prometheus } from './prometheus.js';
import { hasColumns } from './record.js';
import { vicunaReviews } from './vicuna.js';

// The first match wins, and Floor's own rows ask for the least.
const FORMATS: readonly Format[] = [
  boar,
  mtBenchPair,
  mtBenchSingle,
  vicunaReviews,
  alpacaEval,
  arenaHardJudgments,
  arenaHardBattles,
  prometheus,
  bigGenBench,
  ownRows,
];

function formatOf(table: Table): Format | undefined {
  if (hasColumns(table, 'item', 'system') && ownRows.detect(table)) return ownRows;
  return FORMATS.find((format) => format.detect(table));
}

/** Reads each table by the format that its columns show. */
export function readJudgments(
  tables: readonly Table[],
  warnings: Warning[],
): { judgments: Judgment[]; sources: Source[] } {
  if (tables.length === 0) throw new InputError({ code: 'no_rows', message: 'There are no judgments.' });
  const faults = new FaultList();
  const judgments: Judgment[] = [];
  const sources: Source[] = [];
  for (const table of tables) {
    const { file, rows, columns } = table;
    const format = formatOf(table);
    if (rows.length === 0) {
      faults.add({ code: 'no_rows', file, message: 'There are no judgments.' });
    } else if (format) {
      const { statements, figures } = format.read(table, { faults, warnings, tables });
      const source = { file, format, rows: rows.length, figures };
      sources.push(source);
      for (const statement of statements) judgments.push(Object.assign(statement, { source }));
    } else if (!isBoarTraces(table)) {
      faults.add({
        code: 'unknown_format',
        file,
        message: 'These are not judgments in a format that Floor knows.',
        expected: 'the columns "item", "system", and "score" or "winner", or the file of a known tool',
        found: listSome(columns.map(quote), 12),
      });
    } else if (!tables.some((other) => boar.detect(other) && tracesBelongTo(table, other))) {
      const message = 'BOAR traces are read only with the <run>.judgments.jsonl of the same run.';
      faults.add({ code: 'unknown_format', file, message });
    }
  }
  faults.throwIfAny();
  return { judgments, sources };
}
