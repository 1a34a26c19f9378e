// How often `floor drift` calls DRIFT with every channel on, and in facts. Exits 1 if a target is missed.
// Arguments, as in `number 50`, choose one scenario and its number of runs.
import { type DriftOptions, testDrift } from '@floor/drift';
import { seeded } from '@floor/stats';
import { bagOfWords, engineOf } from './drift/answers.js';

const DRAWS = 5;
const ALL: DriftOptions = { embed: (texts) => Promise.resolve(texts.map(bagOfWords)) };
const FACTS: DriftOptions = { on: ['facts'] };
const CALM = { cells: 20, waves: 2, changedCells: 0, reworded: false, runs: 500, options: ALL };

const SCENARIOS = {
  none: { ...CALM, label: 'no change' },
  number: { ...CALM, label: 'one number changed in 5 cells', cells: 100, changedCells: 5, runs: 200 },
  reworded: { ...CALM, label: 'the same facts, written otherwise', reworded: true, options: FACTS },
};

console.log('| Change | Cells | Waves | Channels | Runs | DRIFT | In facts |\n|---|--:|--:|---|--:|--:|--:|');
for (const [name, { label, cells, waves, changedCells, reworded, options, ...usual }] of Object.entries(
  SCENARIOS,
)) {
  if (![undefined, name].includes(process.argv[2])) continue;
  const runs = Number(process.argv[3] ?? usual.runs);
  const calls = { overall: 0, facts: 0 };
  for (let run = 0; run < runs; run++) {
    const random = seeded(run, name);
    const rows = Array.from({ length: cells }, (_, cell) => {
      const answer = engineOf(random);
      return Array.from({ length: waves * DRAWS }, (__, index) => {
        const wave = Math.floor(index / DRAWS);
        const style = { reworded: reworded && wave > 0, change: Number(wave > 0 && cell < changedCells) };
        return { question_id: cell, engine: 'simulated', wave, draw: index % DRAWS, text: answer(style) };
      });
    }).flat();
    const { result } = await testDrift(rows, { ...options, seed: run });
    calls.overall += Number(result.verdict === 'DRIFT');
    calls.facts += Number(result.channels.facts!.verdict === 'DRIFT');
  }
  const rates = Object.values(calls).map((count) => count / runs);
  const figures = rates.map((rate) => `${(100 * rate).toFixed(1)}%`);
  console.log(
    `| ${[label, cells, waves, options === ALL ? 'all' : 'facts', runs, ...figures].join(' | ')} |`,
  );
  if (changedCells > 0 ? rates[0]! < 0.9 : Math.max(...rates) > 0.07) {
    console.error(`Missed the target for "${label}".`);
    process.exitCode = 1;
  }
}
