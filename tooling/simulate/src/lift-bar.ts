// How often a candidate that is no better than its floor meets the bar on few tasks, and how often a better one does.
// Also how often the interval of a weighted score holds the truth.
// Usage: lift-bar [trials]
import { type GivenRow, measureLift } from '@floor/lift';
import { type Random, seeded } from '@floor/stats';
import { markdownRow, PAIRED_SCORES, type PairedScores, percent } from './lift/paired-scores.js';

const [trials = 2000] = process.argv.slice(2).map(Number);
const SIZES = [2, 3, 5, 10, 20, 50, 200];
const GAINS = [0, 0.1, 0.4];
const WEIGHTED_SIZES = [30, 100, 500];
const MOST_FALSE = 0.05;
const LEAST_COVERAGE = 0.93;

async function shareOf(
  holds: (random: Random) => Promise<boolean>,
  name: string,
  runs = trials,
): Promise<number> {
  const random = seeded(name);
  let count = 0;
  for (let trial = 0; trial < runs; trial++) count += Number(await holds(random));
  return count / runs;
}

async function meetsBar(
  { pair }: PairedScores,
  gain: number,
  tasks: number,
  random: Random,
): Promise<boolean> {
  const rows = Array.from({ length: tasks }, (_, task_id): GivenRow[] => {
    const [floor, candidate] = pair(gain, random);
    return [
      { task_id, solver: 'floor:a', score: floor, derived: true },
      { task_id, solver: 'model', score: candidate },
    ];
  });
  return (await measureLift(rows.flat(), { resamples: 1000 })).meetsBar;
}

/** On each item a cue points to one of two answers, and is right as often as it is strong. The weights are 1 less that. */
async function holdsWeighted(
  skill: number,
  usesCue: boolean,
  tasks: number,
  random: Random,
): Promise<boolean> {
  const items = Array.from({ length: tasks }, (_, task_id) => {
    const strength = 0.5 + 0.48 * Math.sqrt(random.next());
    const cueIsRight = random.next() < strength;
    const score = Number(random.next() < skill || (usesCue ? cueIsRight : random.next() < 0.5));
    return { task_id, solver: 'model', score, weight: cueIsRight ? 1 - strength : strength };
  });
  const { low, high } = (await measureLift(items, { weights: items })).solvers[0]!.weighted!;
  const truth = skill + (1 - skill) / 2;
  return low <= truth && truth <= high;
}

console.log(markdownRow(['Scores', 'True lift', ...SIZES.map((size) => `${size} tasks`)]));
console.log(markdownRow(Array<string>(SIZES.length + 2).fill('---')));
for (const scores of PAIRED_SCORES) {
  for (const gain of GAINS) {
    const shares: number[] = [];
    const runs = gain === 0 ? trials : Math.ceil(trials / 5);
    for (const size of SIZES)
      shares.push(
        await shareOf(
          (random) => meetsBar(scores, gain, size, random),
          `${scores.name} ${gain} ${size}`,
          runs,
        ),
      );
    console.log(markdownRow([scores.name, String(gain), ...shares.map(percent)]));
    if (gain === 0 && Math.max(...shares) > MOST_FALSE) process.exitCode = 1;
  }
}

console.log(
  `\n${markdownRow(['Solver', 'True weighted score', ...WEIGHTED_SIZES.map((size) => `${size} tasks`)])}`,
);
console.log(markdownRow(Array<string>(WEIGHTED_SIZES.length + 2).fill('---')));
for (const [name, skill, usesCue] of [
  ['only uses the cue', 0, true],
  ['ignores the cue', 0.6, false],
  ['uses it when unsure', 0.9, true],
] as const) {
  const shares: number[] = [];
  for (const size of WEIGHTED_SIZES)
    shares.push(
      await shareOf(
        (random) => holdsWeighted(skill, usesCue, size, random),
        `${name} ${size}`,
        Math.ceil(trials / 2),
      ),
    );
  console.log(markdownRow([name, (skill + (1 - skill) / 2).toFixed(2), ...shares.map(percent)]));
  if (Math.min(...shares) < LEAST_COVERAGE) process.exitCode = 1;
}
