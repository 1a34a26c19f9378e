import { aStar } from '@floor/probes';
import type { Analysis } from '../../analysis/analyse.js';
import { analysisSetOf } from '../../analysis/analysis-set.js';
import { inspect } from '../../analysis/inspect.js';
import { leaningProbes } from '../../analysis/leaning-probes.js';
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
export async function gateRows(analysis: Analysis, kept: number[], tolerance: number): Promise<Examination> {
  const { prepared, cues, source, propensity, readers } = analysis;
  const [{ data }, { standIn }] = [prepared, prepared.units];
  // The source's cross-fitted readers are already a refit on all its rows.
  if (kept.length === standIn.length) return applyGates(source, tolerance);

  const inOrder = kept.toSorted((a, b) => a - b);
  const analysed = analysisSetOf(prepared, inOrder);
  const staying = new Set(kept.map((index) => standIn[index]));
  const removed = source.analysed.indices.filter((index) => !staying.has(index));
  const plans = [{ readers: readersIn('refit', data), ...crossFitted(prepared, analysed, 'refit') }];
  if (!data.training && removed.length >= SETTINGS.fewestRemoved)
    plans.unshift({ readers: readersIn('transfer', data), ...fromRemoved(prepared, analysed, removed) });
  const later = await trainReaders(prepared, plans);
  const all = [propensity.reader, ...readers.filter((reader) => !isRefit(reader)), ...later];
  return applyGates(await inspect(cues, analysed, all, 'Gates'), tolerance);
}

/**
 * How to select again, where the gates failed for a known cause. Cross-fitted scores are partly noise, so picking rows by
 * them can plant a cue for a reader of the removed rows, which decisive marks and the fixed probes do not, or turn a refit backwards.
 * Taking out a pooled cue can overshoot in a subset that lacks it, so a probe that fires joins the mix.
 * Among three or more answers, a sharp selection favours a cued row's second likeliest one.
 */
function nextAim(analysis: Analysis, last: Aim, gated: Examination, tolerance: number): Aim | undefined {
  const { prepared, source, columns } = analysis;
  const { data } = prepared;
  const { gates, probes, readers, limits, decisiveRows, analysed } = gated;
  const aim = { ...last, barred: new Set([...last.barred, ...decisiveRows]) };
  const mixing = (scores: Float32Array[]): Aim => ({
    ...aim,
    mix: fittedMix(prepared, source.analysed, analysis.readers, scores),
  });
  const firing = readers.filter(({ adjP }) => adjP < LEAK_LEVEL);
  const left = Math.max(...[...firing, ...limits].filter(isTransfer).map(({ auroc }) => auroc));
  const plain = [...columns.decisive, ...columns.probes];
  if (left > tolerance) return plain.some((scores) => scores.some(Boolean)) ? mixing(plain) : undefined;
  if (!data.training && firing.some((cell) => isRefit(cell) && 1 - cell.auroc > tolerance))
    return { ...aim, manner: 'plain' };
  if (!gates.readers_weak) return undefined;
  if (probes.some(({ adjP, auroc }) => adjP < LEAK_LEVEL && aStar(auroc) > tolerance))
    return mixing([...columns.learners, ...columns.probes, ...leaningProbes(prepared)(analysed.indices)]);
  if (decisiveRows.length > 0) return aim;
  return data.starts.at(-1)! > 2 * (data.starts.length - 1) ? { ...aim, manner: 'gentle' } : undefined;
}

/** Selects rows and gates them, and selects again for each new cause of failure. Later selections count only if one passes. */
export async function selectAndGate(analysis: Analysis, limits: Limits, tolerance: number): Promise<Stage[]> {
  const { prepared, source, propensity } = analysis;
  const stages: Stage[] = [];
  const causes = new Set<string>();
  let aim: Aim | undefined = { manner: 'sharp', mix: propensity, barred: new Set(source.decisiveRows) };
  while (aim) {
    const selection = selectRows(prepared, source.analysed, limits, aim);
    const examination = await gateRows(analysis, selection.kept, tolerance);
    stages.push({ ...selection, examination });
    const failing = failingGates(examination.gates);
    if (selection.stoppedAtFloor || failing.some((gate) => causes.has(gate))) break;
    if (failing.length === 0) return stages;
    for (const gate of failing) causes.add(gate);
    aim = nextAim(analysis, aim, examination, tolerance);
  }
  return stages.slice(0, 1);
}
