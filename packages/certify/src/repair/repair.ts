import {
  checkOptions,
  countBy,
  distinct,
  type GivenOptions,
  groupBy,
  type JobControls,
  pickOptions,
  type Records,
  type Row,
  type Table,
  tablesOf,
  type Warning,
} from '@floor/core';
import { WorkerPool } from '@floor/probes/engine';
import { readUsers } from '../analysis/user-reader.js';
import { examine } from '../audit/audit.js';
import type { AuditResult } from '../audit/result.js';
import { idColumnOf, idsOf } from '../benchmark/ids.js';
import { type Mapping, readingOptions } from '../benchmark/mapping.js';
import { oneTable } from '../benchmark/read.js';
import { trainingOf } from '../inputs.js';
import { type AuditOptions, auditOptions, type LearningInputs } from '../options.js';
import { carryScores } from './carry-scores.js';
import { fixWarnings } from './fixes/warnings.js';
import { repairOptions } from './options.js';
import type { Repair, RowList, Standing } from './result.js';
import { revise } from './revise.js';
import { openSource, type Version } from './version.js';
import { chooseRows } from './worksheet/choose-rows.js';
import { worksheetOf } from './worksheet/sheet.js';

/** How a benchmark is read, audited and repaired. */
export interface RepairOptions
  extends Mapping, AuditOptions, LearningInputs, GivenOptions<typeof repairOptions> {
  /** An earlier repair's worksheet, with edits to fold in; or the tables of several rounds, in order. */
  worksheet?: Records | undefined;
  /** A second file, read with no header, that holds one label or answer for each row. */
  labels?: Table | undefined;
}

const standingOf = ({ verdict, blind, n, worst }: AuditResult): Standing => ({ verdict, blind, n, worst });

/**
 * One round of repairing a benchmark. It makes the fixes that change no meaning, folds in a worksheet's edits, audits
 * the outcome, and lists the fewest rows whose editing would take away what leak is left. The records given stay as they are.
 *
 * @throws InputError for a benchmark that cannot be read, and for each edit that is refused.
 * @example
 * const first = await repair(records);
 * const second = await repair(first.repaired, { worksheet: first.worksheet.rows.map(reword) });
 * second.result.after.verdict; // 'CLEAN', or else edit second.worksheet
 */
export async function repair(records: Records, options: RepairOptions & JobControls = {}): Promise<Repair> {
  const { worksheet, labels } = options;
  const others = ['worksheet', 'train', 'embed', 'labels', 'readers'];
  const checked = checkOptions({ ...readingOptions, ...auditOptions, ...repairOptions }, options, others);
  const table = oneTable(records);
  const { source, valid } = openSource(table, pickOptions(readingOptions, checked.options), labels);
  const train = trainingOf(source.benchmark, options.train);
  const sheets = worksheet ? tablesOf(worksheet) : [];
  const { version, fixed, rounds, versions, warnings } = revise(valid, { ...checked.options, train }, sheets);

  const users = readUsers(source.benchmark, options.readers);
  const audited = (own: Version): ReturnType<typeof examine> =>
    WorkerPool.with(options, (workers) =>
      examine(workers, own.benchmark, pickOptions(auditOptions, checked.options), {
        train,
        embed: options.embed,
        usersOf: (sampled) => carryScores(users, source.benchmark, own, sampled),
      }),
    );
  const after = await audited(version);
  const chosen = chooseRows(after, after.search);
  const before = version === valid ? after.result : (await audited(source)).result;

  const idAt = idsOf(source.benchmark);
  const listOf = (origins: readonly number[]): RowList => {
    const ids = [...new Set(origins)].sort((a, b) => a - b).map(idAt);
    return { rows: ids.length, ids };
  };
  // Once rows are dropped, the audit's positions are no longer the source's.
  const placed = (warning: Warning): Warning =>
    version.origins.length < table.rows.length && warning.message.includes('positions ')
      ? { ...warning, message: `In the repaired rows: ${warning.message}` }
      : warning;
  const { file, shape, described } = source.benchmark;
  const { rows } = version.table;
  const unlabelled = (row: Row): Row =>
    Object.fromEntries(Object.entries(row).filter(([key]) => key !== labels?.file));
  const lines = chosen.map(({ position, advice }) => {
    return { position, cells: [distinct(advice, 'reason').join('; '), distinct(advice, 'edit').join('; ')] };
  });
  return {
    result: {
      format: 'floor-repair/1',
      file,
      level: after.result.level,
      shape,
      described,
      idColumn: idColumnOf(source.benchmark),
      round: 1 + rounds.filter(({ lines }) => lines.length > 0).length,
      before: standingOf(before),
      after: standingOf(after.result),
      fixes: [...groupBy(fixed, ({ name }) => name)].map(([name, passes]) => ({
        name,
        ...listOf(passes.flatMap(({ origins }) => origins)),
      })),
      edits: worksheet ? listOf(rounds.flatMap(({ edited }) => edited)) : null,
      rekeyed: rounds
        .flatMap((round) => round.rekeyed)
        .map(({ origin, ...keys }) => ({ id: idAt(origin), ...keys })),
      dropped: listOf(rounds.flatMap(({ dropped }) => dropped)),
      rowsToEdit: chosen.length,
      reasons: [...countBy(chosen, ({ cue }) => cue)]
        .map(([cue, rows]) => ({ cue, rows }))
        .sort((a, b) => b.rows - a.rows),
      warnings: [
        ...checked.warnings,
        ...warnings,
        ...fixWarnings(source, version, fixed),
        ...after.result.warnings.map(placed),
      ],
    },
    repaired: { ...table, rows: labels ? rows.map(unlabelled) : rows },
    ...(labels && { labels: rows.map((row) => row[labels.file]) }),
    origins: version.origins,
    applied: rounds.map(({ lines }) => lines),
    worksheet: worksheetOf(version, ['reason', 'edit'], lines),
    version: versions.at(-1)!,
    versions,
  };
}
