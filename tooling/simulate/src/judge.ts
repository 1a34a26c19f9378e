// How often the judge's intervals hold the true floor-adjusted ratio. Takes the number of trials.
import { commonModeInterval, type Figure, judgeMetrics } from '@floor/judge-metrics';
import { mean, normalDraw, type Random, seeded } from '@floor/stats';

const TRIALS = Number(process.argv[2] ?? 1000);
const DESIGNS = [
  { items: 51, runs: 2 },
  { items: 500, runs: 3 },
];
/** The SD between runs of the true ratio. BOAR measured 0.025. */
const SIGMAS = [0, 0.025];

// A score is 1 plus the successes in 4 tries, so its mean, and with it the true ratio, is known exactly.
const CATEGORY_CHANCES = [0.38, 0.45, 0.52];
const ITEM_SPREAD = 0.25;
const REFERENCE_CHANCE = 0.85;
const scoreAt = (chance: number, random: Random) =>
  1 + [0, 1, 2, 3].filter(() => random.next() < chance).length;

function trial({ items, runs }: (typeof DESIGNS)[number], sigma: number, random: Random) {
  const shifts = Array.from({ length: runs }, () => sigma * REFERENCE_CHANCE * normalDraw(random));
  const categories = Array.from({ length: items }, (_, item) => item % CATEGORY_CHANCES.length);
  const rows = categories.flatMap((category, item) => {
    const chance = CATEGORY_CHANCES[category]! + ITEM_SPREAD * (2 * random.next() - 1);
    return shifts.map((shift, run) => ({
      item,
      category,
      run,
      system: 'system',
      score: scoreAt(chance + shift, random),
      reference_score: scoreAt(REFERENCE_CHANCE, random),
    }));
  });
  const [system] = judgeMetrics(rows, { scale: '1-5' }).systems;
  const item = system!.floorAdjusted as Record<keyof Figure, number>;
  const intervals = [item, system!.commonMode!.floorAdjusted!, commonModeInterval(item, { sigma, runs })];
  const truth = mean(categories.map((category) => CATEGORY_CHANCES[category]!)) / REFERENCE_CHANCE;
  return intervals.map(({ low, high }) => ({
    covers: Number(low! <= truth && truth <= high!),
    width: high! - low!,
  }));
}

console.log(`Coverage (mean width) of 95% intervals, in ${TRIALS} trials each\n`);
console.log('| Items × runs | Shared noise σ | Item | Common-mode, σ from the runs | Common-mode, σ known |');
console.log('| --- | --- | --- | --- | --- |');
for (const design of DESIGNS) {
  for (const sigma of SIGMAS) {
    const random = seeded(1, 'judge coverage', design.items, sigma);
    const trials = Array.from({ length: TRIALS }, () => trial(design, sigma, random));
    const cells = trials[0]!.map((_, kind) => {
      const meanOf = (key: 'covers' | 'width') => mean(trials.map((intervals) => intervals[kind]![key]));
      return `${(100 * meanOf('covers')).toFixed(1)}% (${meanOf('width').toFixed(3)})`;
    });
    console.log(`| ${design.items} × ${design.runs} | ${sigma} | ${cells.join(' | ')} |`);
  }
}
