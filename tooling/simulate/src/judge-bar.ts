// How often a bar is met when the true ratio is exactly on it, and when it is above. Takes the number of trials.
import { judgeMetrics } from '@floor/judge-metrics';
import { type Random, seeded } from '@floor/stats';

const TRIALS = Number(process.argv[2] ?? 1000);
const SIZES = [2, 3, 5, 10, 20, 50, 100];
/** How far under the true ratio the bar is put, to measure power. */
const LEAD = 0.15;

const successes = (chance: number, random: Random) =>
  [0, 1, 2, 3].filter(() => random.next() < chance).length / 4;

/** A system's and a reference's score on a scale from 0 to 1, and the ratio of their means. */
const KINDS: Record<string, { truth: number; draw: (random: Random) => [number, number] }> = {
  'Pass or fail': { truth: 0.7, draw: (random) => [Number(random.next() < 0.7), 1] },
  Graded: { truth: 0.75, draw: (random) => [successes(0.6, random), successes(0.8, random)] },
  // 0.1 above the bar on nine items in ten, and 0.9 below it on the rest.
  'Rare failures': { truth: 0.9, draw: (random) => [Number(random.next() < 0.9), 1] },
  'Rare strong references': { truth: 0.5 / 0.55, draw: (random) => [0.5, random.next() < 0.9 ? 0.5 : 1] },
};

const share = (lows: readonly (number | null | undefined)[], bar: number) =>
  `${((100 * lows.filter((low) => (low ?? -1) > bar).length) / lows.length).toFixed(1)}%`;

console.log(`Bars met in ${TRIALS} trials, and in brackets by the interval that is shown with no bar\n`);
console.log(`| Scores | The bar is | ${SIZES.map((size) => `${size} items`).join(' | ')} |`);
console.log(`|${' --- |'.repeat(SIZES.length + 2)}`);
for (const [name, { truth, draw }] of Object.entries(KINDS)) {
  const trials = SIZES.map((size) => {
    const random = seeded(1, 'judge bar', name, size);
    return Array.from({ length: TRIALS }, () => {
      const rows = Array.from({ length: size }, (_, item) => {
        const [score, reference_score] = draw(random);
        return { item, system: 'system', score, reference_score };
      });
      const measured = (bar?: number) =>
        judgeMetrics(rows, { scale: '0-1', bar, resamples: 200 }).systems[0]!;
      const { met, checks } = measured(truth).bar!;
      return { met, tested: checks[0]!.low, resampled: measured().floorAdjusted?.low };
    });
  });
  const line = (label: string, bar: number) => {
    const cells = trials.map((all) => {
      const [tested, resampled] = (['tested', 'resampled'] as const).map((kind) =>
        share(
          all.map((trial) => trial[kind]),
          bar,
        ),
      );
      return `${tested!} (${resampled!})`;
    });
    console.log(`| ${name} | ${label} | ${cells.join(' | ')} |`);
  };
  line('the truth', truth);
  line(`${LEAD} lower`, truth - LEAD);
  if (trials.some((all) => all.filter(({ met }) => met).length > 0.05 * TRIALS)) process.exitCode = 1;
}
