// On XSTest, how often 60 of people's labels give an interval that holds their figure on all 450 items. Exits 1 under 92%.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '@floor/core';
import { boundedMean, mean, seeded, shuffle } from '@floor/stats';
import { markdownRow, percent } from './lift/paired-scores.js';

const [trials = 1000] = process.argv.slice(2).map(Number);
const LABELS = 60;

function scoresIn(name: string): Map<string, number[]> {
  const text = readFileSync(
    join(process.env.FLOOR_DATA ?? '../shared/data', `judge/xstest/${name}.csv`),
    'utf8',
  );
  const rows = text
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .sort()
    .map((line) => line.split(','));
  return new Map(
    Array.from(
      groupBy(rows, ([, system]) => system!),
      ([system, own]) => [system, own.map(([, , score]) => Number(score))],
    ),
  );
}

const people = scoresIn('people');
console.log(markdownRow(['Judge', ...people.keys()]));
for (const judge of ['gpt4-judge', 'string-match-judge']) {
  const judged = scoresIn(judge);
  const coverage = Array.from(people, ([system, labels]) => {
    const [random, truth] = [seeded(judge, system), mean(labels)];
    return mean(
      Array.from({ length: trials }, () => {
        const drawn = new Set(shuffle([...labels.keys()], random).slice(0, LABELS));
        const values = labels.map((label, item) => (drawn.has(item) ? label : NaN));
        const { low, high } = boundedMean({
          values: judged.get(system)!,
          range: { low: 0, high: 1 },
          labels: { values },
        });
        return Number(low <= truth && truth <= high);
      }),
    );
  });
  console.log(markdownRow([judge, ...coverage.map(percent)]));
  if (Math.min(...coverage) < 0.92) process.exitCode = 1;
}
