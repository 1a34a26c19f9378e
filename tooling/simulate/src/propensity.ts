// Error rates of protocol propensity and of its weights, on real texts with drawn labels. Exits 1 if a rate misses its
// limit by more than chance allows.
import { type Benchmark, certify } from '@floor/certify';
import { measureLift } from '@floor/lift';
import { binomialMasses, mean, type Random, seeded, sum } from '@floor/stats';
import { simulationArguments } from './benchmarks/arguments.js';
import { capitalsSet, plantedSet, type Simulated, trueAStar } from './benchmarks/make.js';
import { loadSplitShapes, type Shape, splitOff } from './benchmarks/texts.js';

const CUES = ['word', 'length', 'non-monotone'] as const;
const HONEST_SKILL = 0.7;
const HONEST_SOLVERS = 4;
const { shapes, tries = 20, wants } = await simulationArguments(loadSplitShapes);

type Run = Awaited<ReturnType<typeof certify>> & { simulated: Simulated; random: Random };
const isCertified = ({ certification }: Run): boolean => certification.status === 'CERTIFIED';
const percent = (shares: readonly number[]): string =>
  shares.length > 0 ? `${(100 * mean(shares)).toFixed(0)}%` : '';
const print = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);

function rate(outcomes: readonly boolean[], least = 0): string {
  const count = outcomes.filter(Boolean).length;
  if (least > 0 && sum(binomialMasses(outcomes.length, least).subarray(0, count + 1)) < 0.01)
    process.exitCode = 1;
  return `${count} of ${outcomes.length}`;
}

/** Certifies sets that `make` draws, each with a training split of other texts, or with none. */
async function runsOf(
  shape: Shape,
  stream: string,
  hasTraining: boolean,
  make: (part: Shape, random: Random, isTested: boolean) => Simulated,
): Promise<Run[]> {
  const runs: Run[] = [];
  for (let seed = 1; seed <= tries; seed++) {
    const random = seeded(seed, shape.name, stream, String(hasTraining));
    const { tested, training } = splitOff(shape, random);
    const simulated = make(tested, random, true);
    const train: Benchmark[] = hasTraining ? [make(training, random, false).benchmark] : [];
    runs.push({
      ...(await certify(simulated.benchmark, { train, seed })),
      simulated,
      random,
    });
  }
  return runs;
}

const keptShare = (runs: readonly Run[]): string =>
  percent(runs.filter(isCertified).map(({ certification: { split, source } }) => split.n / source.n));

/** A solver that follows the cue, and some that ignore it, under a run's weights. */
async function weighted({ simulated: { benchmark, oracle }, weights, random }: Run) {
  const { rows, classes } = benchmark;
  const followsCue = ({ texts, answer }: (typeof rows)[number]): number => {
    const appeal =
      classes.length > 0
        ? classes.map((_, label) => Number(Number(label === 1) === oracle(texts[0]!, 0)))
        : texts.map(oracle);
    const picks = [...appeal.keys()].filter((place) => appeal[place] === Math.max(...appeal));
    return Number(picks[random.below(picks.length)] === answer);
  };
  const log = rows.flatMap((row) => [
    { task_id: row.id, solver: 'cue', score: followsCue(row) },
    ...Array.from({ length: HONEST_SOLVERS }, (_, i) => ({
      task_id: row.id,
      solver: `honest ${i}`,
      score: Number(random.next() < HONEST_SKILL),
    })),
  ]);
  const { solvers } = await measureLift(log, {
    weights: weights!.map(({ id, weight }) => ({ task_id: id, weight })),
  });
  const chance = 1 / (classes.length || rows[0]!.texts.length);
  return solvers.map(({ name, score, weighted: figure }) => {
    const [{ value, low, high }, truth] = [figure!, name === 'cue' ? chance : HONEST_SKILL];
    return { isCue: name === 'cue', score: score!, value, covers: low <= truth && truth <= high };
  });
}

if (wants('cues')) {
  print(
    'Shape',
    'Cue',
    'Training split',
    'CERTIFIED',
    'Kept',
    'Bound covers',
    'Largest cue certified',
    'Cue solver',
    'Covered',
    'Other solvers',
    'Covered',
  );
  for (const shape of shapes) {
    for (const [cue, hasTraining] of CUES.flatMap((each) => [
      [each, true] as const,
      [each, false] as const,
    ])) {
      const runs = await runsOf(shape, cue, hasTraining, (part, random) =>
        plantedSet(part, cue, random, shape.rows),
      );
      const truthOf = ({ simulated, certification }: Run): number => trueAStar(simulated, certification);
      const solvers = (await Promise.all(runs.map(weighted))).flat();
      const figures = [true, false].flatMap((wanted) => {
        const own = solvers.filter(({ isCue }) => isCue === wanted);
        const [before, after] = [mean(own.map(({ score }) => score)), mean(own.map(({ value }) => value))];
        return [
          `${before.toFixed(3)} → ${after.toFixed(3)}`,
          rate(
            own.map(({ covers }) => covers),
            0.93,
          ),
        ];
      });
      const covers = rate(
        runs.map((run) => run.certification.bound! >= truthOf(run)),
        0.93,
      );
      const largest = Math.max(0.5, ...runs.filter(isCertified).map(truthOf)).toFixed(3);
      print(
        shape.name,
        cue,
        hasTraining ? 'yes' : 'no',
        rate(runs.map(isCertified)),
        keptShare(runs),
        covers,
        largest,
        ...figures,
      );
    }
  }
}

for (const shape of shapes.filter(({ name }) => name === 'two-class' && wants('capitals'))) {
  print('Capitals in', 'Training split', 'CERTIFIED', 'Kept', 'Most of them left in a certified set');
  for (const [shouting, name] of ['the large class', 'the small class'].entries()) {
    for (const training of ['with the cue', 'without it', 'none']) {
      const runs = await runsOf(
        { ...shape, size: 1200 },
        name + training,
        training !== 'none',
        (part, random, isTested) =>
          capitalsSet(part, isTested || training === 'with the cue' ? shouting : -1, random),
      );
      const left = runs
        .filter(isCertified)
        .map(({ simulated: { benchmark, oracle }, certification: { split } }) => {
          const carriers = benchmark.rows.filter(
            ({ texts, answer }) => answer === shouting && oracle(texts[0]!, 0),
          );
          return carriers.filter(({ position }) => split.rows.includes(position)).length / carriers.length;
        });
      if (left.some((share) => share > 0.15)) process.exitCode = 1;
      print(name, training, rate(runs.map(isCertified)), keptShare(runs), percent([Math.max(0, ...left)]));
    }
  }
}
