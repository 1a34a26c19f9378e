import { auditOptions, readingOptions, repair, repairOptions, type RepairResult } from '@floor/certify';
import { baseName, type CheckedOptions, pickOptions, sha256 } from '@floor/core';
import { repairReport } from '@floor/report/certify';
import { readReaders } from '../certify/certify-inputs.js';
import { checkOut, openBenchmark, openVectors } from '../certify/index.js';
import { loadBenchmark, type ReadingOptions } from '../certify/load-benchmark.js';
import { loadTraining } from '../certify/training.js';
import { commandLine } from '../command-line.js';
import { type Environment, pathIn, readAll } from '../environment.js';
import { jsonText } from '../json-text.js';
import type { Outcome } from '../outcome.js';
import { inFolder } from '../output-folder.js';
import { repairJobOptions } from './options.js';
import {
  earlierRounds,
  type Progress,
  PROGRESS_FILE,
  PROGRESS_FORMAT,
  readEarlier,
  WORKSHEET_FILE,
} from './progress.js';
import { reserveRepair } from './repair-folder.js';
import { repairedFiles } from './repaired-files.js';
import { readWorksheet, worksheetCsv } from './worksheet-file.js';

type RunRepairOptions = ReadingOptions & CheckedOptions<typeof repairJobOptions> & { out: string };

/** `floor repair`: a benchmark and any edits in; the repaired rows and a worksheet of what is left out. */
export async function runRepair(
  path: string,
  options: RunRepairOptions,
  environment: Environment,
): Promise<Outcome<RepairResult>> {
  const { out, force, apply, progress: given, skipFix, emitVectors, ...shared } = options;
  const inOut = await readEarlier(environment, out);
  const dataset = await openBenchmark(environment, path, options);
  checkOut(environment, dataset.source, out);
  const source = sha256(dataset.source.bytes);
  const loaded = await loadBenchmark(dataset.source, dataset.labels, options);
  const train = await loadTraining(dataset.train, loaded.benchmark, options);

  const applied = apply === undefined ? undefined : await environment.read(apply, { replaceable: true });
  const sheet = applied && (await readWorksheet(applied));
  const beside = apply
    ? await readEarlier(environment, apply.slice(0, -baseName(apply).length), given)
    : undefined;
  const there = { dataset, source: loaded, earlier: inOut, applied };
  const checkVersions = await reserveRepair(environment, { ...shared, out, force }, there);
  const vectors = await openVectors(environment, options);
  const found = await repair(loaded.table, {
    ...pickOptions({ ...readingOptions, ...auditOptions, ...repairOptions }, options),
    ...environment.controls,
    labels: loaded.labels,
    train,
    embed: vectors?.embed,
    readers: await readReaders(await readAll(environment, options.readerScores)),
    worksheet: sheet && [...earlierRounds(source, sheet, [inOut, beside]), sheet],
  });
  const { result } = found;
  vectors?.recordIn(result);
  checkVersions(found.versions);
  const unseen = loaded.benchmark.warnings.filter(
    ({ code }) => !result.warnings.some((each) => each.code === code),
  );
  result.warnings.unshift(...unseen, ...(sheet?.warnings ?? []));

  const written = await repairedFiles(dataset, loaded, found);
  const worksheet = worksheetCsv(found.worksheet);
  const rounds = found.applied.filter((lines) => lines.length > 0);
  const hashes = { source, worksheet: sha256(worksheet), version: found.version };
  const progress: Progress = { format: PROGRESS_FORMAT, ...hashes, rounds };
  const files = [
    ...written.files,
    { name: WORKSHEET_FILE, content: worksheet },
    { name: PROGRESS_FILE, content: jsonText(progress) },
  ];
  const sheetPath = pathIn(out, WORKSHEET_FILE);
  const applyCommand = commandLine(['repair', path], { ...shared, skipFix, apply: sheetPath, out });
  const certifyCommand = commandLine(['certify', pathIn(out, written.rows)], {
    ...shared,
    // Scores of the source say nothing of the edited rows.
    readerScores: undefined,
    labelsFile: written.labels && pathIn(out, written.labels),
    out: pathIn(out, 'certified'),
  });
  return {
    result,
    good: result.after.verdict === 'CLEAN',
    report: repairReport(result, { worksheet: sheetPath, applyCommand, certifyCommand }),
    files: [...inFolder(out, files), ...(vectors?.fileNamed(emitVectors) ?? [])],
  };
}
