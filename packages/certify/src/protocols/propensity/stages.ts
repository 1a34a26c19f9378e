import type { Analysis } from '../../analysis/analyse.js';
import { analysisSetOf } from '../../analysis/analysis-set.js';
import { inspect } from '../../analysis/inspect.js';
import { fittedMix } from '../../analysis/mixes.js';
import { isRefit, isTransfer, readersIn } from '../../analysis/panel.js';
import { failingGates, LEAK_LEVEL } from '../../evidence.js';
import { crossFitted, fromRemoved, trainReaders } from '../../learning/readers.js';
import type { Limits } from '../limits.js';
import { applyGates, type Examination } from './gates.js';
import { type Aim, selectRows } from './select.js';
import { SETTINGS } from './settings.js';

/** Some rows of the benchmark, by index, and how they stand. */
export interface Stage {
  kept: number[];
  stoppedAtFloor: boolean;
  examination: Examination;
}

/** Gates some rows, with the readers that exist only once rows are chosen: those refit on them, and those trained on the rest. */
export async function gateRows(
  analysis: Analysis,
  kept: readonly number[],
  tolerance: number,
): Promise<Examination> {
  const { prepared, cues, source, propensity, readers } = analysis;
  const {
    data,
    units: { standIn },
  } = prepared;
  // The source's cross-fitted readers are already a refit on all its rows.
  if (kept.length === standIn.length) return applyGates(source, tolerance);

  const analysed = analysisSetOf(
    prepared,
    kept.toSorted((a, b) => a - b),
  );
  const staying = new Set(kept.map((index) => standIn[index]));
  const removed = source.analysed.indices.filter((index) => !staying.has(index));
  const hasTransfer = !data.training && removed.length >= SETTINGS.fewestRemoved;
  const later = await trainReaders(prepared, [
    ...(hasTransfer
      ? [{ readers: readersIn('transfer', data), ...fromRemoved(prepared, analysed, removed) }]
      : []),
    { readers: readersIn('refit', data), ...crossFitted(prepared, analysed, 'refit') },
  ]);
  const all = [propensity.reader, ...readers.filter((reader) => !isRefit(reader)), ...later];
  return applyGates(await inspect(cues, analysed, all, 'Gates'), tolerance);
}

/**
 * How to select again, where the gates failed for a known cause. Cross-fitted scores are partly noise, so picking rows by
 * them can plant a cue for a reader of the removed rows, which the fixed probes alone do not, or turn a refit backwards.
 * Among three or more answers, a sharp selection favours a cued row's second likeliest one.
 */
function secondAim(
  analysis: Analysis,
  first: Aim,
  examination: Examination,
  tolerance: number,
): Aim | undefined {
  const { prepared, source, leaningProbes } = analysis;
  const { data } = prepared;
  const { gates, readers, limits, decisiveRows } = examination;
  if (failingGates(gates).length === 0) return undefined;
  const aim = { ...first, barred: new Set([...first.barred, ...decisiveRows]) };
  const firing = readers.filter(({ adjP }) => adjP < LEAK_LEVEL);
  const left = Math.max(...[...firing, ...limits].filter(isTransfer).map(({ auroc }) => auroc));
  if (left > tolerance)
    return leaningProbes.length > 0
      ? { ...aim, mix: fittedMix(prepared, source.analysed, analysis.readers, leaningProbes) }
      : undefined;
  if (!data.training && firing.some((cell) => isRefit(cell) && 1 - cell.auroc > tolerance))
    return { ...aim, manner: 'plain' };
  if (!gates.readers_weak) return undefined;
  if (decisiveRows.length > 0) return aim;
  return data.starts.at(-1)! > 2 * (data.starts.length - 1) ? { ...aim, manner: 'gentle' } : undefined;
}

/** Selects rows and gates them, and at most once more. A second selection counts only if it passes. */
export async function selectAndGate(analysis: Analysis, limits: Limits, tolerance: number): Promise<Stage[]> {
  const { prepared, source, propensity } = analysis;
  const stageOf = async (aim: Aim): Promise<Stage> => {
    const selection = selectRows(prepared, source.analysed, limits, aim);
    return { ...selection, examination: await gateRows(analysis, selection.kept, tolerance) };
  };
  const aim: Aim = { manner: 'sharp', mix: propensity, barred: new Set(source.decisiveRows) };
  const first = await stageOf(aim);
  const next = first.stoppedAtFloor ? undefined : secondAim(analysis, aim, first.examination, tolerance);
  const second = next && (await stageOf(next));
  return second && !second.stoppedAtFloor && failingGates(second.examination.gates).length === 0
    ? [first, second]
    : [first];
}
