import { type AnswersAudit, type AnswerSet, auditAnswers, readAnswerSet, rowChanges } from '@floor/certify';
import { optionName, refuse, type Warning } from '@floor/core';
import { builtInFloors, markReply, setupFor } from '@floor/lift';
import { answersReport } from '@floor/report/certify';
import { readSplit } from '../dataset/read-split.js';
import type { Outcome } from '../outcome.js';
import type { AuditFiles, RunAuditOptions } from './audit-inputs.js';

const NEED_A_READER = [
  'emitFloor',
  'emitCues',
  'emitWeights',
  'emitRows',
  'embeddings',
  'sample',
  'groupKey',
  'stratumKey',
] as const;

/** Each trivial solver's score, by the scorer that `floor run` would take. */
function floorsOf({ file, rows }: AnswerSet): AnswersAudit['floors'] {
  const tasks = rows.flatMap(({ id, passage, question, answers: targets }) =>
    targets.length > 0 ? { id, input: `${passage}\n${question}`.trim(), targets } : [],
  );
  const isNumber = (target: string): boolean => /^-?\d+(?:,\d{3})*(?:\.\d+)?$/.test(target);
  const scorer = tasks.every(({ targets }) => targets.every(isNumber)) ? 'numeric' : 'exact';
  const isConstant = ({ name }: { name: string }): number => Number(name === 'floor:constant');
  const setup = setupFor(tasks, { scorer }, file);
  return builtInFloors(['all'], tasks, { setup })
    .map(({ name, reply }) => ({
      name,
      score: tasks.filter((task) => markReply(task, reply(task, 0), setup).score).length / tasks.length,
    }))
    .sort((a, b) => b.score - a.score || isConstant(b) - isConstant(a));
}

/** `floor audit` of questions with free answers. */
export async function runAnswersAudit(
  set: AnswerSet,
  warnings: readonly Warning[],
  files: AuditFiles,
  options: RunAuditOptions,
): Promise<Outcome<AnswersAudit>> {
  const option =
    NEED_A_READER.find((key) => options[key] !== undefined) ?? (files.readerScores?.[0] && 'readerScores');
  if (option !== undefined) {
    const message = `Its answers are free text, on which no reader can be trained, so ${optionName(option)} does not apply.`;
    refuse('bad_flag', message, { file: set.file, option });
  }
  const train = await Promise.all(
    (files.train ?? []).map(async (file) => readAnswerSet(await readSplit(file, options), {}, set)!),
  );
  const earlier = files.against && readAnswerSet(await readSplit(files.against, options), {}, set);
  const audited = auditAnswers(set, train);
  const result = { ...audited, changes: earlier && rowChanges(earlier, set), floors: floorsOf(set) };
  result.warnings.unshift(...warnings);
  return { result, good: result.verdict === 'MEASURED', report: answersReport(result), files: [] };
}
