import { InputError, type JobControls, sha256 } from '@floor/core';
import { type FileTable, type InputFile, readJson, readTable } from '@floor/io';
import { type FrozenPlan, judgeMetrics, type JudgeResult, type SettingsInput } from '@floor/judge-metrics';
import { judgeReport } from '@floor/report/judge';
import type { Outcome } from '../outcome.js';
import { planLockName } from './freeze-plan.js';

/** The files that flags name, beside the judgments. */
export interface JudgeFiles {
  categories?: InputFile;
  human?: InputFile;
  plan?: InputFile;
  /** The plan's lock, which `planLockName` names. */
  lock?: InputFile;
}

export type JudgeOptions = SettingsInput & JudgeFiles;

function frozenPlan({ plan, lock }: JudgeFiles): FrozenPlan | undefined {
  if (!plan) return undefined;
  if (lock) return { plan: readJson(plan), lock: readJson(lock), file: plan.name };
  throw new InputError({
    code: 'plan_not_frozen',
    file: plan.name,
    message: `The plan is not frozen: there is no ${planLockName(plan.name)}. Make it with "floor freeze plan".`,
  });
}

/** One file given twice would pass for two runs that agree perfectly. */
function refuseCopies(files: readonly InputFile[]): void {
  const seen = new Map<string, string>();
  for (const [index, { name, bytes }] of files.entries()) {
    if (!files.some((other, at) => at !== index && other.bytes.length === bytes.length)) continue;
    const hash = sha256(bytes);
    const first = seen.get(hash);
    if (first !== undefined) {
      const message = `It is a copy of ${first}, and would be counted as a second run. Give it once.`;
      throw new InputError({ code: 'duplicate_file', file: name, message });
    }
    seen.set(hash, name);
  }
}

/** Judgment files in; the scores, the checks on the judge and their report out. */
export async function runJudge(
  files: readonly InputFile[],
  options: JudgeOptions = {},
  { signal, onProgress }: JobControls = {},
): Promise<Outcome<JudgeResult>> {
  refuseCopies(files);
  const plan = frozenPlan(options);
  const tables: FileTable[] = [];
  for (const file of files) tables.push(await readTable(file));
  const categories = options.categories && (await readTable(options.categories));
  const human = options.human && (await readTable(options.human));

  const result = judgeMetrics(tables, { ...options, categories, human, plan, signal, onProgress });
  result.warnings.push(...[...tables, categories, human].flatMap((table) => table?.warnings ?? []));
  const good = result.verdict === 'MEASURED' || result.verdict === 'BAR_MET';
  return { result, good, report: judgeReport(result), files: [] };
}
