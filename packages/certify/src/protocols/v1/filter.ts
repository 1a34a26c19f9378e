import { scorerOf, scoresOf } from '@floor/probes/engine';
import { auroc, median, PythonRandom, sum } from '@floor/stats';
import { type Family, passes } from '../../evidence.js';
import type { Round, KeptRows, MinimumSize } from '../protocol.js';
import { PUBLISHED_SEED, roundHalfEven } from '../../sample.js';
import { negationCounts } from './held-out.js';
import { inFamilyTest } from './in-family.js';
import {
  asPlainItems,
  designOf,
  type Source,
  type AnalysisSet,
  analysisSetOf,
  withoutStrata,
} from './items.js';

const SCREEN = { requested: 200, seed: 7, level: 0.2 };
const DROP_SHARE = 0.05;
const RATE_SEEDS = [11, 12, 13, 14, 15];
const RATE_PROBES = ['lexicality', 'words', 'length', 'shape'];

/** For each row, whether one probe's scores call its label correctly, in the direction that the probe points. */
function correctCalls(scores: Float64Array, { paired, labels, units }: AnalysisSet): boolean[] {
  const middle = paired ? 0 : median(scores);
  const margins = units.map((_, row) =>
    paired
      ? Math.sign(scores[2 * row + 1]! - scores[2 * row]!)
      : (scores[row]! - middle) * (2 * labels[row]! - 1),
  );
  const pointsUp = paired ? sum(margins) >= 0 : auroc(scores, labels) >= 0.5;
  return margins.map((margin) => (pointsUp ? margin > 0 : margin < 0));
}

/** For each row, how far its share of correct calls is from ½. */
async function cueStrengths({ workers, inFamily }: Source, analysed: AnalysisSet): Promise<number[]> {
  const scorers = inFamily
    .filter(({ probe }) => RATE_PROBES.includes(probe.name))
    .map((reading) => scorerOf(reading, analysed.items));
  const calls = await Promise.all(
    RATE_SEEDS.flatMap((seed) => {
      const design = designOf(analysed, seed, []);
      return scorers.map(async (scorer) => correctCalls(await scoresOf(workers, scorer, design), analysed));
    }),
  );
  return analysed.units.map((_, row) =>
    Math.abs(calls.reduce((right, call) => right + Number(call[row]), 0) / calls.length - 0.5),
  );
}

/** How many rows go this round, and from among which. */
function quotasOf({ paired, labels, units }: AnalysisSet): { rows: number[]; count: number }[] {
  const rows = [...units.keys()];
  const count = Math.max(1, roundHalfEven(DROP_SHARE * rows.length));
  if (paired) return [{ rows, count }];
  const ones = rows.filter((row) => labels[row] === 1);
  const fromOnes = roundHalfEven((count * ones.length) / rows.length);
  return [
    { rows: ones, count: fromOnes },
    { rows: rows.filter((row) => labels[row] === 0), count: count - fromOnes },
  ];
}

async function screen(source: Source, analysed: AnalysisSet, stage: string): Promise<Family[]> {
  const options = { ...SCREEN, stage };
  if (!analysed.paired) return [await inFamilyTest(source, analysed, options)];
  return [
    await inFamilyTest(source, withoutStrata(analysed), options),
    await inFamilyTest(source, asPlainItems(analysed), { ...options, seed: PUBLISHED_SEED }),
  ];
}

/** FLOOR's filter: while a screen finds cues, drop the most cued 5% of the rows, down to the floor. */
export async function filterRows(source: Source, floor: MinimumSize): Promise<KeptRows> {
  let kept = [...source.rows.keys()];
  const rounds: Round[] = [];
  for (;;) {
    const analysed = analysisSetOf(source, kept);
    const quotas = quotasOf(analysed);
    const left = quotas.map(({ rows, count }) => rows.length - count);
    const atFloor = sum(left) < floor.rows || left.some((count) => count < floor.perClass);
    // The strengths are nearly always needed, and their fits keep the workers busy between the screens.
    const [screens, strengths] = await Promise.all([
      screen(source, analysed, `Filter round ${rounds.length + 1}, ${kept.length} rows`),
      atFloor ? [] : cueStrengths(source, analysed),
    ]);
    rounds.push({ rows: kept.length, screenAdjP: screens.map(({ worst }) => worst?.adjP ?? null) });
    const isClean = screens.every((family) => passes(family, SCREEN.level));
    if (isClean || atFloor) return { kept, rounds, stoppedAtFloor: !isClean };

    const dropped = new Set(
      quotas.flatMap(({ rows, count }) => rows.sort((a, b) => strengths[b]! - strengths[a]!).slice(0, count)),
    );
    kept = kept.filter((_, row) => !dropped.has(row));
  }
}

/** Drops pairs at random from the more negated side, until as many pairs lean each way. */
export function balanceNegation(source: Source, pairs: readonly number[], seed: number): number[] {
  const counts = negationCounts(source);
  const leaning = (sign: number): number[] =>
    pairs.filter((pair) => Math.sign(counts[2 * pair]! - counts[2 * pair + 1]!) === sign);
  const [fewer, more] = [leaning(1), leaning(-1)].sort((a, b) => a.length - b.length) as [number[], number[]];
  const dropped = new Set(
    new PythonRandom(seed).sample(more.length, more.length - fewer.length).map((place) => more[place]),
  );
  return pairs.filter((pair) => !dropped.has(pair));
}
