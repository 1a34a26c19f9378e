// The one interval: its power and false passes on WildBench's real scores, its false passes under rare events, and how
// well `floor power` foresees it. Exits 1 if a rate misses its limit by more than chance allows.
// Usage: intervals [trials]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '@floor/core';
import {
  type BoundedSample,
  boundedMeanTest,
  mean,
  type Random,
  seeded,
  spreadOf,
  studentQuantile,
  tasksNeeded,
  variance,
} from '@floor/stats';
import { markdownRow, percent } from './lift/paired-scores.js';

const [trials = 2000] = process.argv.slice(2).map(Number);
const SIZES = [3, 5, 10, 20, 30, 50, 100, 300];
const RATES = [0.005, 0.01, 0.02, 0.03, 0.05, 0.08, 0.12, 0.2, 0.3, 0.5];
/** The worst of many cells is above its true rate, so a cell may be 3.5 standard errors over 5%. */
const MOST_FALSE = 0.05 + 3.5 * Math.sqrt((0.05 * 0.95) / trials);
const range = { low: 0, high: 1 };

/** The baseline's and the candidate's score on a task. */
type Draw = (random: Random) => readonly [number, number];
type Layout = (draw: Draw, size: number, random: Random) => BoundedSample[];

function sampleOf(
  draw: Draw,
  size: number,
  random: Random,
): BoundedSample & { values: number[]; baseline: number[] } {
  const pairs = Array.from({ length: size }, () => draw(random));
  return { baseline: pairs.map(([first]) => first), values: pairs.map(([, second]) => second), range };
}

const plain: Layout = (...given) => [sampleOf(...given)];
const LAYOUTS: Record<string, Layout> = {
  plain,
  weighted: (draw, size, random) => [
    {
      ...sampleOf(draw, size, random),
      weights: Array.from({ length: size }, () => 0.05 + random.next() ** 2),
    },
  ],
  // The tasks of a cluster are copies, which is the most that they can depend on each other.
  clustered(draw, size, random) {
    const { values, baseline } = sampleOf(draw, size, random);
    const clusters = values.flatMap((_, cluster) => Array<number>(1 + random.below(6)).fill(cluster));
    return [
      {
        values: clusters.map((at) => values[at]!),
        baseline: clusters.map((at) => baseline[at]!),
        clusters,
        range,
      },
    ];
  },
  'unequal benchmarks': (draw, size, random) =>
    [size, 3 * size, 300].map((each) => sampleOf(draw, each, random)),
};

const gainIn = (samples: readonly BoundedSample[]): number =>
  mean(
    samples.map(
      ({ values, baseline, weights = Array.from(values, () => 1) }) =>
        mean(Array.from(weights, (weight, i) => weight * (values[i]! - baseline![i]!))) / mean(weights),
    ),
  );

function shareOf(holds: (random: Random) => boolean, ...keys: (string | number)[]): number {
  const random = seeded('intervals', ...keys);
  return mean(Array.from({ length: trials }, () => Number(holds(random))));
}

/** How often the low end is above a value. */
const shareAbove = (against: number, draw: Draw, size: number, layout: Layout = plain): number =>
  shareOf(
    (random) => {
      const samples = layout(draw, size, random);
      return gainIn(samples) > against && boundedMeanTest(samples, { against }) < 0.05;
    },
    size,
    against,
  );

const lines = readFileSync(
  join(process.env.FLOOR_DATA ?? '../shared/data', 'logs/wildbench/scores.csv'),
  'utf8',
)
  .trim()
  .split('\n')
  .slice(1);
const models = [
  ...groupBy(
    lines.sort().map((line) => line.split(',')),
    ([, solver]) => solver!,
  ),
].map(([name, rows]) => ({
  name,
  scores: rows.map(([, , score]) => (Number(score) - 1) / 9),
}));
const real = models.flatMap((first) =>
  models
    .filter((second) => second !== first)
    .map((second) => ({
      name: `${second.name} over ${first.name}`,
      truth: mean(second.scores) - mean(first.scores),
      whole: { values: second.scores, baseline: first.scores, range },
      draw: (random: Random) =>
        [random.below(first.scores.length)].flatMap((task) => [
          first.scores[task]!,
          second.scores[task]!,
        ]) as [number, number],
    })),
);

const near = (score: number, random: Random): number =>
  Math.min(1, Math.max(0, score + 0.04 * (random.next() - 0.5)));
const rare = (
  usual: readonly [number, number],
  event: readonly [number, number],
): { truth: number; draw: Draw }[] =>
  RATES.map((rate) => ({
    truth: (1 - rate) * (usual[1] - usual[0]) + rate * (event[1] - event[0]),
    draw(random) {
      const pair = random.next() < rate ? event : usual;
      return pair.map((score) => (score % 1 === 0 ? score : near(score, random))) as [number, number];
    },
  }));
const KINDS: Record<string, readonly { truth: number; draw: Draw }[]> = {
  'WildBench, each pair': real,
  'rare failures of the candidate': rare([0.8, 0.9], [0.8, 0]),
  'rare triumphs of the baseline': rare([0.1, 0.2], [1, 0.2]),
  'passes and fails': RATES.map((rate) => ({
    truth: 0.1 - rate,
    draw: (random) =>
      [random.next()].flatMap((luck) => [Number(luck < rate), Number(luck > 0.9)]) as [number, number],
  })),
};

const heading = (...cells: string[]): void =>
  console.log(`\n${markdownRow(cells)}\n${markdownRow(cells.map(() => '---'))}`);
heading('Low end above the truth, at worst', 'Tasks are', ...SIZES.map(String));
for (const [kind, cases] of Object.entries(KINDS)) {
  for (const [name, layout] of Object.entries(LAYOUTS)) {
    const worst = SIZES.map((size) =>
      Math.max(...cases.map(({ truth, draw }) => shareAbove(truth, draw, size, layout))),
    );
    console.log(markdownRow([kind, name, ...worst.map(percent)]));
    if (Math.max(...worst) > MOST_FALSE) process.exitCode = 1;
  }
}

heading('Pair', 'Gain', 'Power on 30 tasks', 'Paired t', 'Tasks for 80%', 'Power on those');
const critical = studentQuantile(29);
const passFail = [
  [0.05, 0],
  [0.15, 0.05],
  [0.3, 0.2],
  [0.3, 0.05],
  [0.5, 0],
].map(([gains, losses]) => ({
  name: `passes and fails: ${percent(gains!)} gained, ${percent(losses!)} lost`,
  truth: gains! - losses!,
  whole: {
    values: Array.from({ length: 1000 }, (_, i) => Number(i < 1000 * gains!)),
    baseline: Array.from({ length: 1000 }, (_, i) => Number(999 - i < 1000 * losses!)),
    range,
  },
  draw: (random: Random) =>
    [random.next()].flatMap((luck) => [Number(luck > 1 - losses!), Number(luck < gains!)]) as [
      number,
      number,
    ],
}));
for (const { name, truth, draw, whole } of [...real.filter((pair) => pair.truth > 0), ...passFail]) {
  const student = shareOf(
    (random) => {
      const { values, baseline } = sampleOf(draw, 30, random);
      const gains = values.map((value, i) => value - baseline[i]!);
      return mean(gains) > critical * Math.sqrt(variance(gains)! / 30);
    },
    30,
    0,
  );
  const [power, needed] = [shareAbove(0, draw, 30), tasksNeeded(spreadOf(whole), truth)!];
  console.log(
    markdownRow([
      name,
      truth.toFixed(3),
      percent(power),
      percent(student),
      String(needed),
      needed < 5000 ? percent(shareAbove(0, draw, needed)) : '',
    ]),
  );
  if (!name.startsWith('passes') && Math.abs(truth - 0.1) < 0.03 && power < 0.9 * student)
    process.exitCode = 1;
}
