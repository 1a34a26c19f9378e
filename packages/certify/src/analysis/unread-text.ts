import { optionName, quote, refuse } from '@floor/core';
import { probeNamed, testProbes } from '@floor/probes';
import type { Benchmark } from '../benchmark/benchmark.js';
import { spread } from '../benchmark/cells.js';
import { holdsProse } from '../benchmark/other-columns.js';

const PROBES = ['words', 'length'];
const DRAWS = 199;
/** A column gives the label away if it is significant at this level, and this far from chance. */
const LEVEL = 0.01;
const LEAST_A_STAR = 0.6;

/** Withholds a pass where Floor chose the text columns itself, and one that it left out gives the label away. */
export async function refuseUnreadLeak(benchmark: Benchmark): Promise<void> {
  const { file, textsGuessed, fields, rows, otherColumns } = benchmark;
  if (!textsGuessed) return;
  const chosen = spread([...rows.keys()], 4000);
  const labels = chosen.map((row) => rows[row]!.answer);
  if (new Set(labels).size < 2) return;
  for (const { name, values } of otherColumns.filter(holdsProse)) {
    const texts = chosen.map((row) => values[row]!);
    const tests = await testProbes(texts, labels, { probes: PROBES.map(probeNamed), draws: DRAWS });
    // Naive Bayes below chance shows twin rows, while length tells in either direction.
    const leak = tests.find(
      (test) => test.adjP <= LEVEL && (test.name === 'length' ? test.astar : test.auroc) > LEAST_A_STAR,
    );
    if (!leak) continue;
    const message =
      `Which columns does a model see? Floor read ${fields.map(quote).join(' and ')}, and the column ${quote(name)}, which it left out, ` +
      `gives the label away (A* ${leak.astar.toFixed(2)}). Name each column that a model sees with ${optionName('textKey')}.`;
    refuse('unread_column_leaks', message, { file, column: name, option: 'textKey' });
  }
}
