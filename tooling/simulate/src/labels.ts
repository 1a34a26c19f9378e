// People's labels of some of 800 judged items: how often the corrected interval covers, and its width beside that of the
// labels alone (Wilson's for passes, Student's for grades). Exits 1 if a cell misses its limit.
// Usage: labels [trials] [a file to write each trial to, for tooling/bench/peers/ppi.py]
import { writeFileSync } from 'node:fs';
import {
  boundedMean,
  mean,
  normalDraw,
  type Random,
  seeded,
  studentQuantile,
  variance,
  wilsonInterval,
} from '@floor/stats';
import { markdownRow, percent } from './lift/paired-scores.js';

const trials = Number(process.argv[2] ?? 1000);
const ITEMS = 800;
const LEAST_COVERAGE = 0.92 - 2 * Math.sqrt((0.92 * 0.08) / trials);

/** People's score of an item, and the judge's. */
type Draw = (random: Random) => [number, number];

const passes =
  (rate: number, keeps: number, invents: number): Draw =>
  (random) => {
    const label = Number(random.next() < rate);
    return [label, Number(random.next() < (label ? keeps : invents))];
  };
const step = (score: number): number => Math.min(4, Math.max(0, Math.round(score))) / 4;
const grades =
  (level: number, follows: number, shift: number, noise: number): Draw =>
  (random) => {
    const label = step(level + 1.1 * normalDraw(random));
    return [label, step(follows * 4 * label + shift + noise * normalDraw(random))];
  };

const JUDGES: Record<string, Draw> = {
  'passes at 0.5, good': passes(0.5, 0.93, 0.07),
  'passes at 0.75, good': passes(0.75, 0.93, 0.07),
  'passes at 0.7, poor': passes(0.7, 0.7, 0.3),
  'passes at 0.7, lenient': passes(0.7, 0.99, 0.6),
  'passes at 0.7, random': passes(0.7, 0.8, 0.8),
  'passes at 0.95, good': passes(0.95, 0.95, 0.1),
  'passes at 0.97, lenient': passes(0.97, 0.995, 0.7),
  'grades, good': grades(2.6, 1, 0, 0.45),
  'grades, poor': grades(2.6, 1, 0, 1.6),
  'grades, lenient': grades(2.6, 0.6, 1.9, 0.5),
  'grades, random': grades(2.6, 0, 2.6, 1.1),
  'grades near the top, good': grades(4.2, 1, 0, 0.45),
};

const SIZES = [30, 60, 200];
const kept: object[] = [];
console.log(
  markdownRow(['Judge', ...SIZES.map((size) => `${size} labels`)]) +
    '\n' +
    markdownRow(['---', ...SIZES.map(() => '---')]),
);
for (const [name, draw] of Object.entries(JUDGES)) {
  const random = seeded('labels', name);
  const truth = mean(Array.from({ length: 400_000 }, () => draw(random)[0]));
  const cells = SIZES.map((size) => {
    const runs = Array.from({ length: trials }, () => {
      const items = Array.from({ length: ITEMS }, () => draw(random));
      const [values, labels] = [
        items.map(([, judged]) => judged),
        items.slice(0, size).map(([label]) => label),
      ];
      if (size === 60) kept.push({ name, truth, values, labels });
      const { low, high } = boundedMean({
        values,
        range: { low: 0, high: 1 },
        labels: { values: values.map((_, at) => labels[at] ?? NaN) },
      });
      const wilson = wilsonInterval(size * mean(labels), size);
      const alone = name.startsWith('passes')
        ? wilson.high - wilson.low
        : 2 * studentQuantile(size - 1) * Math.sqrt(variance(labels)! / size);
      return { covers: Number(low <= truth && truth <= high), width: high - low, alone };
    });
    const [covers, width, alone] = (['covers', 'width', 'alone'] as const).map((key) =>
      mean(runs.map((run) => run[key])),
    ) as [number, number, number];
    if (covers < LEAST_COVERAGE || width > alone * (truth > 0.9 ? 1.25 : 1.05)) process.exitCode = 1;
    return `${percent(covers)}, ${(width / alone).toFixed(2)}`;
  });
  console.log(markdownRow([name, ...cells]));
}
if (process.argv[3]) writeFileSync(process.argv[3], JSON.stringify(kept));
