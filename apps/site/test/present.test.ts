import { expect, it } from 'vitest';
import { presentOutcome } from '../src/workers/present.js';

it('offers a result that quotes an integer too long for a number', async () => {
  const verdict = { label: 'NOT_VERIFIED', tone: 'bad', summary: 'It differs.' };
  const report = { title: 'Verification', verdict, sections: [], warnings: [], next: [] };
  const result = { recorded: 12345678901234567890n };
  const { downloads } = await presentOutcome({ report, result, files: [], good: false });
  const text = await downloads.find(({ name }) => name === 'result.json').blob.text();
  expect(JSON.parse(text)).toEqual({ recorded: '12345678901234567890' });
});
