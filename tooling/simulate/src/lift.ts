// How often the 95% interval of the lift holds the true lift.
// Usage: lift [trials] [part of a design's name] [tasks,tasks,…]
import { type GivenRow, measureLift } from '@floor/lift';
import { type Random, seeded } from '@floor/stats';

interface Design {
  name: string;
  lift: number;
  repeats: number;
  /** Draws a task: each floor's score on it, and a draw of the candidate's. */
  task: (random: Random) => { floors: number[]; candidate: () => number };
}

const SIZES = (process.argv[4] ?? '50,100,400').split(',').map(Number);
const LEAST_COVERAGE = 0.93;
const [trials = 2000] = process.argv.slice(2, 3).map(Number);
const only = process.argv[3] ?? '';

/** Pass/fail scores. A task's ease, uniform with mean 1, scales every solver's chance on it. */
function passFail(candidate: number, floors: number[]): Design['task'] {
  return (random) => {
    const ease = 0.4 + 1.2 * random.next();
    const passes = (chance: number): number => Number(random.next() < chance * ease);
    return { floors: floors.map(passes), candidate: () => passes(candidate) };
  };
}

/** Always-A to always-D: exactly one of four equal floors passes each task. */
const fourLetters: Design['task'] = (random) => {
  const [key, ease] = [random.below(4), random.next()];
  return {
    floors: [0, 1, 2, 3].map((letter) => Number(letter === key)),
    candidate: () => Number(random.next() < ease),
  };
};

/** A uniform draw to the power p has the mean 1 / (p + 1), and is the more skewed the higher p is. */
function graded(candidate: number, floors: number[]): Design['task'] {
  return (random) => {
    const draw = (mean: number): number => (mean === 0 ? 0 : random.next() ** (1 / mean - 1));
    return { floors: floors.map(draw), candidate: () => draw(candidate) };
  };
}

const DESIGNS: Design[] = [1, 4].flatMap((repeats) =>
  [
    { name: '0.45 over 0.35', lift: 0.1, task: passFail(0.45, [0.35]) },
    { name: '0.50 over four floors of 0.25', lift: 0.25, task: fourLetters },
    { name: '0.50 over 0.35, 0.30, 0.10, 0', lift: 0.15, task: passFail(0.5, [0.35, 0.3, 0.1, 0]) },
    { name: '0.15 over 0', lift: 0.15, task: passFail(0.15, [0]) },
    { name: '0.02 over 0', lift: 0.02, task: passFail(0.02, [0]) },
    { name: '0.06 over 0.03', lift: 0.03, task: passFail(0.06, [0.03]) },
    { name: '0.05 over four floors of 0.02', lift: 0.03, task: passFail(0.05, [0.02, 0.02, 0.02, 0.02]) },
    { name: 'graded, 0.50 over 0.30', lift: 0.2, task: graded(0.5, [0.3]) },
    { name: 'graded, 0.05 over 0', lift: 0.05, task: graded(0.05, [0]) },
    { name: 'graded, 0.05 over 0.02', lift: 0.03, task: graded(0.05, [0.02]) },
  ].map((design) => ({ ...design, repeats })),
);

async function coverage(design: Design, tasks: number): Promise<number> {
  let covered = 0;
  for (let trial = 0; trial < trials; trial++) {
    const random = seeded(design.name, design.repeats, tasks, trial);
    const rows: GivenRow[] = [];
    for (let task_id = 0; task_id < tasks; task_id++) {
      const { floors, candidate } = design.task(random);
      floors.forEach((score, i) => rows.push({ task_id, solver: `floor:${i}`, score, derived: true }));
      for (let run = 0; run < design.repeats; run++)
        rows.push({ task_id, solver: 'model', score: candidate() });
    }
    const { low, high } = (await measureLift(rows, { seed: trial, resamples: 1000 })).solvers[0]!.lift!;
    if (low <= design.lift + 1e-12 && design.lift <= high + 1e-12) covered++;
  }
  return covered / trials;
}

console.log(
  `| Scores | Repeats | ${SIZES.map((size) => `${size} tasks`).join(' | ')} |\n|---|---|${'---|'.repeat(SIZES.length)}`,
);
for (const design of DESIGNS.filter(({ name }) => name.includes(only))) {
  const shares: number[] = [];
  for (const tasks of SIZES) shares.push(await coverage(design, tasks));
  console.log(
    `| ${design.name} | ${design.repeats} | ${shares.map((share) => `${(100 * share).toFixed(2)}%`).join(' | ')} |`,
  );
  if (shares.some((share) => share < LEAST_COVERAGE)) process.exitCode = 1;
}
