import {
  type AnswersAudit,
  audit,
  type Audit,
  auditOptions,
  type AuditResult,
  readAnswerSet,
  readingOptions,
} from '@floor/certify';
import { type JobControls, optionName, pickOptions, present, refuse, sha256 } from '@floor/core';
import type { InputFile } from '@floor/io';
import { auditReport } from '@floor/report/certify';
import { commandLine } from '../command-line.js';
import { readSplit } from '../dataset/read-split.js';
import { jsonLines } from '../json-text.js';
import type { Outcome } from '../outcome.js';
import { vectorSourceOptions } from '../vectors/options.js';
import type { AuditFiles, RunAuditOptions } from './audit-inputs.js';
import { readReaders } from './certify-inputs.js';
import { cueRows } from './cue-rows.js';
import { loadBenchmark } from './load-benchmark.js';
import { loadTraining } from './training.js';
import { hasRepeatedIds, weightsFile } from './weights-file.js';

function floorLog({ blindScores }: Audit, source: InputFile): string {
  const about = { pack: sha256(source.bytes), derived: true };
  return jsonLines(
    blindScores.map(({ id, score }) => ({ task_id: id, solver: 'floor:blind', score, ...about })),
  );
}

/** `floor audit`: a benchmark in, and what its wording gives away out. */
export async function runAudit(
  files: AuditFiles,
  options: RunAuditOptions = {},
  controls: JobControls = {},
): Promise<Outcome<AuditResult | AnswersAudit>> {
  const { source, labels, against, vectors } = files;
  const read = await readSplit(source, options);
  const free = labels ? undefined : readAnswerSet(read, pickOptions(readingOptions, options));
  if (free) return (await import('./audit-answers.js')).runAnswersAudit(free, read.warnings, files, options);
  const { benchmark } = await loadBenchmark(source, labels, options, { read });
  const old = against && (await loadBenchmark(against, labels, options));
  const { emitFloor, emitCues, emitWeights, emitRows, header, shuffled } = options;
  const [joined] =
    Object.entries({ emitFloor, emitWeights, emitRows }).find(([, name]) => name !== undefined) ?? [];
  if (joined && hasRepeatedIds(benchmark.rows)) {
    const message = `Its ids repeat, so the rows of ${optionName(joined)} would be taken for repeats of one task. Name another id column, or none.`;
    refuse('repeated_ids', message, { file: source.name, option: 'idKey' });
  }
  const train = await loadTraining(files.train, benchmark, options);
  const found = await audit(benchmark, {
    ...pickOptions(auditOptions, options),
    ...controls,
    train,
    embed: vectors?.embed,
    readers: await readReaders(files.readerScores),
    against: old?.benchmark,
  });
  const { result } = found;
  if (emitWeights !== undefined && result.weights?.balanced === false) {
    const message = `No weights can take its cues out, since too few rows go against them. Audit it without ${optionName('emitWeights')}, and repair it.`;
    refuse('no_weights', message, { file: source.name, option: 'emitWeights' });
  }
  vectors?.recordIn(result);
  const carried = {
    split: source.folder?.choice,
    noTrain: options.noTrain,
    ...pickOptions(result.mapping, options),
    header,
    shuffled,
    labelsFile: labels?.name,
    train: files.train?.filter(({ folder }) => !folder).map(({ name }) => name),
    readerScores: files.readerScores?.map(({ name }) => name),
    ...pickOptions(vectorSourceOptions, options),
  };
  const next = (job: string, out: string): string => commandLine([job, source.name], { ...carried, out });
  const followUps = { repairCommand: next('repair', 'out/repaired'), weightsFile: emitWeights };
  return {
    result,
    good: result.verdict === 'CLEAN',
    report: auditReport(result, next('certify', 'out/certified'), followUps),
    files: present([
      emitFloor && { name: emitFloor, content: floorLog(found, source) },
      emitWeights && { name: emitWeights, content: weightsFile(found.blindScores, result.level) },
      emitRows && { name: emitRows, content: jsonLines(found.rows!()) },
      emitCues && { name: emitCues, content: cueRows(found, benchmark) },
      ...(vectors?.fileNamed(options.emitVectors) ?? []),
    ]),
  };
}
