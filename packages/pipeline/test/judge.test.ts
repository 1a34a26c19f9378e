import { renderHtml, renderText } from '@floor/report';
import { expect, it } from 'vitest';
import { runJudge } from '../src/judge/index.js';

const file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
const csv = (system) =>
  `item,system,score,reference_score\n1,${system},5,5\n2,${system},unable,5\n3,${system},3,5\n`;

it("prints all three ratios, and keeps a system's name as text", async () => {
  const { report } = await runJudge([file('a.csv', csv('<script>x</script>'))], { scale: '1-5' });
  expect(renderText(report, { color: false, width: 100 })).toMatch(/Floor-adjusted +Raw +Above-decline/);
  expect(await renderHtml(report)).not.toContain('<script>x');
});

it('reports a file in which nothing was scored', async () => {
  const { report, result } = await runJudge([file('a.csv', 'item,system,score\n1,a,\n2,a,error\n')], {
    scale: '1-5',
  });
  expect(result.systems).toMatchObject([{ items: 0, unscored: 2, mean: null }]);
  expect(await renderHtml(report)).toContain('has no scored item');
});

it('refuses one file given twice', async () => {
  await expect(
    runJudge([file('a.csv', csv('a')), file('b.csv', csv('a'))], { scale: '1-5' }),
  ).rejects.toThrow(/copy of a.csv/);
});

it("reads BiGGen-Bench's object keyed by id", async () => {
  const entry = (id) => [id, { id, score: 4, response_model_name: 'm' }];
  const { result } = await runJudge([
    file('a.json', JSON.stringify(Object.fromEntries(['x', 'y'].map(entry)))),
  ]);
  expect(result.systems).toMatchObject([{ items: 2, mean: 4 }]);
});
