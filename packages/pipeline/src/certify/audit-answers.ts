import { type AnswersAudit, type AnswerSet, auditAnswers, readAnswerSet, rowChanges } from '@floor/certify';
import { InputError, optionName, type Warning } from '@floor/core';
import { builtInFloors, markReply, setupFor } from '@floor/lift';
import { answersReport } from '@floor/report/certify';
import { readSplit } from '../dataset/read-split.js';
import type { Outcome } from '../outcome.js';
import type { AuditFiles, RunAuditOptions } from './audit-inputs.js';

/** Each trivial solver's score, by the scorer that `floor run` would take. */
function floorsOf({ file, rows }: AnswerSet): AnswersAudit['floors'] {
  const tasks = rows
    .filter(({ answers }) => answers.length > 0)
    .map(({ id, passage, question, answers }) => ({
      id,
      input: `${passage}\n${question}`.trim(),
      targets: answers,
    }));
  const scorer = tasks.every(({ targets }) =>
    targets.every((target) => /^-?\d+(?:,\d{3})*(?:\.\d+)?$/.test(target)),
  )
    ? 'numeric'
    : 'exact';
  const setup = setupFor(tasks, { scorer }, file);
  return builtInFloors(['all'], tasks, { setup })
    .map(({ name, reply }) => ({
      name,
      score: tasks.filter((task) => markReply(task, reply(task, 0), setup).score).length / tasks.length,
    }))
    .sort(
      (a, b) =>
        b.score - a.score || Number(b.name === 'floor:constant') - Number(a.name === 'floor:constant'),
    );
}

/** `floor audit` of questions with free answers. */
export async function runAnswersAudit(
  set: AnswerSet,
  warnings: readonly Warning[],
  files: AuditFiles,
  options: RunAuditOptions,
): Promise<Outcome<AnswersAudit>> {
  const { emitFloor, emitCues, emitWeights, emitRows, embeddings, sample, groupKey, stratumKey } = options;
  const unfit = {
    emitFloor,
    emitCues,
    emitWeights,
    emitRows,
    embeddings,
    sample,
    groupKey,
    stratumKey,
    readerScores: files.readerScores?.[0],
  };
  const [option] = Object.entries(unfit).find(([, value]) => value !== undefined) ?? [];
  if (option !== undefined) {
    const message = `Its answers are free text, on which no reader can be trained, so ${optionName(option)} does not apply.`;
    throw new InputError({ code: 'bad_flag', file: set.file, message, option });
  }
  const train = await Promise.all(
    (files.train ?? []).map(async (file) => readAnswerSet(await readSplit(file, options), {}, set)!),
  );
  const earlier = files.against && readAnswerSet(await readSplit(files.against, options), {}, set);
  const audited = auditAnswers(set, train);
  const result = {
    ...audited,
    changes: earlier && rowChanges(earlier, set),
    floors: floorsOf(set),
    warnings: [...warnings, ...audited.warnings],
  };
  return { result, good: result.verdict === 'MEASURED', report: answersReport(result), files: [] };
}
