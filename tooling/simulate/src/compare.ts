// How often a comparison passes what it should not, how often it passes what it should, and how often ranks are held.
// Usage: compare [trials] [part of a row's name, such as "160 skewed"]
import { compareSystems, type ResultRow } from '@floor/lift';
import { type Random, seeded } from '@floor/stats';
import { markdownRow, PAIRED_SCORES, type PairedScores, percent } from './lift/paired-scores.js';

const [trials = 1000] = process.argv.slice(2, 3).map(Number);
const only = process.argv[3] ?? '';
const MOST_FALSE = 0.05;
const LEAST_COVERAGE = 0.93;
const MARGIN = 0.03;
const GAIN = 0.05;
const SUITES = [
  [30],
  [100],
  [500],
  [8, 20, 60],
  [50, 200, 600],
  Array.from({ length: 20 }, (_, i) => Math.round(5 * 1.2 ** i)),
];
// Two pairs of equals, one near miss and one far behind.
const ABILITIES = [0.05, 0.05, 0.03, 0, 0, -0.05];

/** Each system's rows on a fresh draw of every benchmark's tasks. */
function drawLog(sizes: readonly number[], scoresOn: () => readonly number[]): ResultRow[] {
  const rows: ResultRow[] = [];
  sizes.forEach((size, place) => {
    const benchmark = `b${place}`;
    for (let task = 0; task < size; task++) {
      const task_id = `${benchmark}/${task}`;
      scoresOn().forEach((score, system) => rows.push({ benchmark, task_id, solver: String(system), score }));
    }
  });
  return rows;
}

function shareOf(holds: () => boolean, runs = trials): number {
  let count = 0;
  for (let trial = 0; trial < runs; trial++) count += Number(holds());
  return count / runs;
}

function ratesOf(sizes: readonly number[], { pair }: PairedScores, random: Random): number[] {
  const passes = (gain: number, margin: number) => (): boolean =>
    compareSystems(
      drawLog(sizes, () => pair(gain, random)),
      { baseline: '0', candidate: '1', margin },
    ).passed;
  const holdsRanks = (): boolean =>
    compareSystems(
      drawLog(sizes, () => ABILITIES.map((ability) => pair(ability, random)[1])),
    ).leaderboard.every(({ name, rank }) => {
      const own = ABILITIES[Number(name)]!;
      // Equals have no one rank, so an interval must hold every place that they share.
      const [ahead, level] = [
        ABILITIES.filter((other) => other > own),
        ABILITIES.filter((other) => other >= own),
      ];
      return rank.low <= ahead.length + 1 && rank.high >= level.length;
    });
  const fewer = Math.ceil(trials / 4);
  return [
    shareOf(passes(0, 0)),
    shareOf(passes(-MARGIN, MARGIN)),
    shareOf(holdsRanks, fewer),
    shareOf(passes(GAIN, 0), fewer),
  ];
}

console.log(
  markdownRow([
    'Tasks in each benchmark',
    'Scores',
    'Equal: BETTER',
    'At the margin: passes',
    'All ranks held',
    `+${GAIN}: BETTER`,
  ]),
);
console.log(markdownRow(Array<string>(6).fill('---')));
for (const sizes of SUITES) {
  const name = sizes.length > 3 ? `${sizes.length} of ${sizes[0]} to ${sizes.at(-1)}` : sizes.join(', ');
  for (const scores of PAIRED_SCORES.filter((each) => `${name} ${each.name}`.includes(only))) {
    const rates = ratesOf(sizes, scores, seeded(name, scores.name));
    console.log(markdownRow([name, scores.name, ...rates.map(percent)]));
    if (Math.max(rates[0]!, rates[1]!) > MOST_FALSE || rates[2]! < LEAST_COVERAGE) process.exitCode = 1;
  }
}
