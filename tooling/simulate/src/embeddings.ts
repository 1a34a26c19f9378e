// Error rates with the default embedding model, on real texts with drawn labels. Exits 1 if the audit's false alarms
// are above its level by more than chance allows.
import { audit, certify } from '@floor/certify';
import { binomialMasses, mean, type Random, seeded, shuffle, sum } from '@floor/stats';
import { embed } from '../../../packages/embeddings/src/index.js';
import { simulationArguments } from './benchmarks/arguments.js';
import { cleanSet, STRUCTURES, synonymSet, trueAStar } from './benchmarks/make.js';
import { PARAPHRASES } from './benchmarks/paraphrases.js';
import { loadQuestions, loadSplitShapes, type Shape } from './benchmarks/texts.js';

const [TESTED_ROWS, TRAINING_ROWS] = [600, 1500];
const { shapes, tries = 40, wants } = await simulationArguments(loadSplitShapes);

const vectorsOf = async (texts: string[]) => (await embed(texts)).vectors;
const print = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);
const countIn = (outcomes: readonly boolean[]): string =>
  `${sum(outcomes.map(Number))} of ${outcomes.length}`;

function splitsOf(shape: Shape, random: Random): [tested: Shape, train: Shape] {
  const rows = shuffle([...shape.rows], random);
  return [
    { ...shape, size: TESTED_ROWS, rows: rows.slice(TRAINING_ROWS) },
    { ...shape, size: TRAINING_ROWS, rows: rows.slice(0, TRAINING_ROWS) },
  ];
}

if (wants('clean')) {
  print('Shape', ...STRUCTURES, 'LEAKS in all', 'Of those, by an embedding reader');
  const all: boolean[] = [];
  for (const shape of shapes) {
    const leaks = STRUCTURES.map((): boolean[] => []);
    let byVectors = 0;
    for (let seed = 1; seed <= tries; seed++) {
      const random = seeded(seed, shape.name, 'clean');
      const [tested, part] = splitsOf(shape, random);
      const train = seed % 2 === 0 ? [cleanSet(part, 'plain', random)] : [];
      const kind = (seed >> 1) % STRUCTURES.length;
      const benchmark = cleanSet(tested, STRUCTURES[kind]!, random);
      const { result } = await audit(benchmark, { train, embed: vectorsOf, seed, nPerm: 200 });
      leaks[kind]!.push(result.verdict === 'LEAKS');
      byVectors += Number(result.verdict === 'LEAKS' && result.worst!.name.includes('embedding'));
    }
    print(shape.name, ...leaks.map(countIn), countIn(leaks.flat()), byVectors);
    all.push(...leaks.flat());
  }
  if (sum(binomialMasses(all.length, 0.05).subarray(sum(all.map(Number)))) < 0.01) process.exitCode = 1;
}

for (const shape of shapes.filter(({ name }) => name === 'two-class' && wants('synonyms'))) {
  print('Embeddings', 'LEAKS', 'CERTIFIED', 'The cue’s A* in those', 'Bound covers');
  for (const embedder of [undefined, vectorsOf]) {
    const runs = [];
    for (let seed = 1; seed <= tries / 4; seed++) {
      const random = seeded(seed, 'synonyms');
      const [tested, part] = splitsOf(shape, random);
      const simulated = synonymSet(tested, true, random);
      const options = { train: [synonymSet(part, false, random).benchmark], embed: embedder, seed };
      const { verdict } = (await audit(simulated.benchmark, { ...options, nPerm: 200 })).result;
      const { certification } = await certify(simulated.benchmark, options);
      runs.push({ verdict, ...certification, truth: trueAStar(simulated, certification) });
    }
    const certified = runs.filter(({ status }) => status === 'CERTIFIED');
    print(
      embedder ? 'with' : 'without',
      countIn(runs.map(({ verdict }) => verdict === 'LEAKS')),
      countIn(runs.map(({ status }) => status === 'CERTIFIED')),
      certified.length > 0 ? mean(certified.map(({ truth }) => truth)).toFixed(3) : '',
      countIn(certified.map(({ bound, truth }) => bound! >= truth)),
    );
  }
}

if (wants('paraphrases')) {
  const random = seeded('paraphrases');
  const others = shuffle(await loadQuestions(), random);
  const [tested, train] = [others.slice(0, 1000), others.slice(1000, 6000)].map((texts, side) =>
    [...PARAPHRASES.map((pair) => pair[side]!), ...texts].map((text) => ({ text, label: random.below(2) })),
  );
  print('Embeddings', 'Paraphrases found', 'Other questions called paraphrases');
  for (const embedder of [undefined, vectorsOf]) {
    const { overlaps = [] } = await audit(tested!, { train, embed: embedder, nPerm: 200 });
    const found = overlaps.filter(
      ({ position, train: partner }) => position < PARAPHRASES.length && position === partner.position,
    );
    const further = overlaps.filter((row) => row.kind === 'paraphrase' && !found.includes(row));
    print(
      embedder ? 'with' : 'without',
      `${found.length} of ${PARAPHRASES.length}`,
      `${further.length} of 1,000`,
    );
    for (const { position, train: partner } of further)
      console.error(`${tested![position]!.text}\n${train![partner.position]!.text}\n`);
  }
}
