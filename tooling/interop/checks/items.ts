import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { floor } from '../../testing/cli.js';
import { SUMS } from '../src/sums.js';
import { liftOf } from './lift.js';

/** `floor items` on the logs of an able, a constant and a random model on the quiz. */
export function checkItems(cwd: string, folder: string) {
  const items = (benchmark: string) =>
    floor(['items', folder, '--benchmark', benchmark, '--json'], { cwd }).json();
  const result = items('sums/test.jsonl');
  expect(result).toMatchObject({ tasks: 60, systems: 3, rescored: null });
  const { checks } = liftOf(cwd, [folder]);
  for (const { name, score } of result.ranking)
    expect(score).toBeCloseTo(checks.find(({ solver }) => solver === name).reported, 9);
  expect(result.suspects.length).toBeGreaterThan(10);
  for (const { item } of result.suspects) {
    const { question, label } = SUMS[item.position];
    expect(item).toMatchObject({ question, key: label });
    expect([0, 1, 2, 3].filter((place) => place !== label)).toContain(item.suggested);
  }

  const rekeyed = SUMS.map((sum, at) => (at === 1 ? { ...sum, label: 0, answer: sum.choices[0] } : sum));
  writeFileSync(join(cwd, 'rekeyed.jsonl'), rekeyed.map((sum) => JSON.stringify(sum)).join('\n'));
  // The able model had that sum right.
  expect(items('rekeyed.jsonl').rescored.scores[0]).toBeCloseTo(result.ranking[0].score - 1 / 60, 12);
}
