// Sets of 1,000 rows with random labels: how often the audit says LEAKS, and how often they are certified. Exits 1 if a
// shape is above 7% or under 90%. Usage: audit [SHAPE…] [--tries N]
import { audit, certify } from '@floor/certify';
import { seeded } from '@floor/stats';
import { simulationArguments } from './benchmarks/arguments.js';
import { cleanSet, STRUCTURES } from './benchmarks/make.js';
import { loadSplitShapes, splitOff } from './benchmarks/texts.js';

const [MOST_LEAKS, LEAST_CERTIFIED] = [0.07, 0.9];

const { shapes, tries = 200 } = await simulationArguments(loadSplitShapes);
console.log(
  `| Shape | Training split | LEAKS | ${STRUCTURES.join(', ')} | CERTIFIED | ${STRUCTURES.join(', ')} |`,
);
for (const shape of shapes) {
  for (const hasTraining of [false, true]) {
    const [leaks, certified] = [STRUCTURES.map(() => 0), STRUCTURES.map(() => 0)];
    for (let seed = 1; seed <= tries; seed++) {
      const kind = seed % STRUCTURES.length;
      const structure = STRUCTURES[kind]!;
      const random = seeded(seed, 'audit', shape.name, String(hasTraining));
      const { tested, training } = splitOff(shape, random);
      const benchmark = cleanSet(
        { ...tested, size: (structure === 'groups' ? 3 : 1) * shape.size },
        structure,
        random,
      );
      const options = { seed, train: hasTraining ? [cleanSet(training, 'plain', random)] : [] };
      leaks[kind]! += Number((await audit(benchmark, options)).result.verdict === 'LEAKS');
      certified[kind]! += Number((await certify(benchmark, options)).certification.status === 'CERTIFIED');
    }
    const rateOf = (counts: number[]): number => counts.reduce((a, b) => a + b) / tries;
    const cells = [leaks, certified].flatMap((counts) => [
      `${(100 * rateOf(counts)).toFixed(1)}%`,
      counts.join(', '),
    ]);
    console.log(`| ${[shape.name, hasTraining ? 'yes' : 'no', ...cells].join(' | ')} |`);
    if (rateOf(leaks) > MOST_LEAKS || rateOf(certified) < LEAST_CERTIFIED) process.exitCode = 1;
  }
}
