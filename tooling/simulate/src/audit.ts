// How often `floor audit` says LEAKS when the labels are random. Exits 1 if a shape is above 8%.
import { audit } from '@floor/certify';
import { seeded } from '@floor/stats';
import { simulationArguments } from './benchmarks/arguments.js';
import { cleanSet, STRUCTURES } from './benchmarks/make.js';

const MOST_FALSE_ALARMS = 0.08;

const { shapes, tries = 200 } = await simulationArguments();
console.log(
  `| Shape | ${STRUCTURES.join(' | ')} | LEAKS in all |\n|---|${'--:|'.repeat(STRUCTURES.length + 1)}`,
);
for (const shape of shapes) {
  const counts = STRUCTURES.map(() => ({ leaks: 0, tries: 0 }));
  for (let seed = 1; seed <= tries; seed++) {
    const kind = seed % STRUCTURES.length;
    const { result } = await audit(cleanSet(shape, STRUCTURES[kind]!, seeded(seed, 'audit', shape.name)), {
      seed,
    });
    counts[kind]!.leaks += Number(result.verdict === 'LEAKS');
    counts[kind]!.tries++;
  }
  const rate = counts.reduce((total, { leaks }) => total + leaks, 0) / tries;
  console.log(
    `| ${shape.name} | ${counts.map((count) => `${count.leaks} of ${count.tries}`).join(' | ')} | ${(100 * rate).toFixed(1)}% |`,
  );
  if (rate > MOST_FALSE_ALARMS) process.exitCode = 1;
}
