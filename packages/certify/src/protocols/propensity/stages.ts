import type { CueSearch } from '../../audit/cue-list.js';
import { type AnalysisSet, analysisSetOf } from '../../audit/analysis-set.js';
import { failingGates, LEAK_LEVEL } from '../../evidence.js';
import type { LearningData } from '../../learning/learning-data.js';
import { crossFitted, fromRemoved, type Reader, trainReaders } from '../../learning/readers.js';
import type { Limits } from '../limits.js';
import { type Examination, examine } from './gates.js';
import { type Manner, type Propensities, selectRows } from './select.js';
import { readersIn, SETTINGS } from './settings.js';

/** All that judging some rows takes. */
export interface GateContext {
  cues: CueSearch;
  data: LearningData;
  source: Examination;
  readers: readonly Reader[];
  tolerance: number;
}

/** Some rows of the benchmark, by index, and how they stand. */
export interface Stage {
  kept: number[];
  stoppedAtFloor: boolean;
  examination: Examination;
}

/** Gates some rows, with the readers that exist only once rows are chosen: those refit on them, and those trained on the rest. */
export async function gateRows(
  { cues, data, source, readers, tolerance }: GateContext,
  kept: readonly number[],
): Promise<Examination> {
  const { prepared } = cues;
  const { standIn } = prepared.units;
  const isWhole = kept.length === standIn.length;
  // The source's cross-fitted readers are already a refit on all its rows.
  if (isWhole && !data.training) return source;
  const analysed: AnalysisSet = isWhole
    ? source.analysed
    : analysisSetOf(
        prepared,
        kept.toSorted((a, b) => a - b),
      );
  const staying = new Set(kept.map((index) => standIn[index]));
  const removed = source.analysed.indices.filter((index) => !staying.has(index));
  const hasTransfer = !data.training && removed.length >= SETTINGS.fewestRemoved;
  const later = await trainReaders(prepared, data, [
    { readers: readersIn('refit', data), ...crossFitted(prepared, data, analysed, 'refit') },
    ...(hasTransfer
      ? [{ readers: readersIn('transfer', data), ...fromRemoved(prepared, analysed, removed) }]
      : []),
  ]);
  const refit = later.filter(({ isCrossFitted }) => isCrossFitted);
  const transfer = later.slice(refit.length);
  return examine(cues, analysed, { readers, refit, transfer }, { tolerance, stage: 'Gates' });
}

/** Whether the rows fail, and only at the gates that see a cue which removal itself planted. */
function failsByRemoval({ gates, giveaways }: Examination): boolean {
  const failing = failingGates(gates);
  const seeing = ['refit_finds_nothing', 'probes_within_tolerance'];
  if (giveaways.every(({ by }) => by.startsWith('refit_'))) seeing.push('no_giveaways');
  return failing.length > 0 && failing.every((gate) => seeing.includes(gate));
}

/**
 * Selects rows and gates them. If only the gates that see a planted cue fail, it selects once more, for two known causes.
 * Cross-fitted scores are partly noise, and picking rows by it turns a refit backwards or leaves it a giveaway, so it
 * then leaves more to chance.
 * Among three or more answers a sharp selection favours a cued row's second likeliest one, so it then selects gently.
 */
export async function selectAndGate(
  context: GateContext,
  propensities: Propensities,
  limits: Limits,
): Promise<Stage[]> {
  const { cues, source, data } = context;
  const stageOf = async (manner: Manner): Promise<Stage> => {
    const selection = selectRows(cues.prepared, source.analysed, propensities, { limits, manner });
    return { ...selection, examination: await gateRows(context, selection.kept) };
  };
  const sharp = await stageOf('sharp');
  const hasRunnersUp = data.starts.at(-1)! > 2 * (data.starts.length - 1);
  if (!failsByRemoval(sharp.examination) || sharp.stoppedAtFloor) return [sharp];
  const firing = sharp.examination.readers.filter(({ adjP }) => adjP < LEAK_LEVEL);
  const isOvershot = firing.some(
    ({ name, auroc }) => name.startsWith('refit_') && 1 - auroc > context.tolerance,
  );
  const isOfNoise = isOvershot || sharp.examination.giveaways.length > 0;
  if (isOfNoise && !data.training) return [sharp, await stageOf('plain')];
  return hasRunnersUp ? [sharp, await stageOf('gentle')] : [sharp];
}
