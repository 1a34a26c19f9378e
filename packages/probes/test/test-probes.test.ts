import { describe, expect, it } from 'vitest';
import { probeNamed, testProbes } from '../src/index.js';

const labels = Array.from({ length: 60 }, (_, i) => (i % 2 ? 'spam' : 'ham'));
// Every text has the same length, so only a probe that looks at the last mark can tell the classes apart.
const texts = labels.map((label, i) => `message ${100 + i}${label === 'spam' ? '!' : '.'}`);
const shouts = { name: 'shouts', description: '', score: ({ text }) => Number(text.endsWith('!')) };

describe('testProbes', () => {
  it("runs a probe of one's own", async () => {
    const [test] = await testProbes(texts, labels, { probes: [shouts], draws: 199 });
    expect(test).toMatchObject({ name: 'shouts', label: 'spam', auroc: 1, p: 1 / 200 });
    expect(test.nullDistribution).toHaveLength(199);
  });

  it("runs one's own probe named length, and not the built-in one", async () => {
    const probes = [{ ...shouts, name: 'length' }, probeNamed('length')];
    const tests = await testProbes(texts, labels, { probes, draws: 99 });
    expect(tests.map(({ auroc }) => auroc)).toEqual([1, 0.5]);
  });

  it("refits a fitted probe of one's own", async () => {
    const last = { name: 'last', model: 'presence', features: ({ text }, sink) => sink.addWord(text.at(-1)) };
    const [test] = await testProbes(texts, labels, { probes: [last], draws: 99 });
    expect([test.auroc, test.adjP]).toEqual([1, 0.01]);
  });

  it('runs the built-in probes by default, with each of three classes against the rest', async () => {
    const three = texts.map((_, i) => i % 3);
    const marked = three.map((label, i) => `message ${100 + i} ${label === 2 ? 'quartz' : 'pebble'}`);
    const tests = await testProbes(marked, three, { draws: 199 });
    expect(tests.find(({ name, label }) => name === 'words' && label === 2).adjP).toBeLessThan(0.05);
    expect(tests.filter(({ name }) => name === 'length').map(({ adjP }) => adjP)).toEqual([1, 1, 1]);
  });

  it.each([
    [texts, labels.slice(1), {}, /60 texts and 59 labels/],
    [texts, labels.map(() => 'spam'), {}, /form 1/],
    [texts, labels.with(3, null), {}, /Every label/],
    [texts, labels, { probes: [{ ...shouts, score: () => NaN }] }, /"shouts".*not a finite number/],
  ])('names what is wrong with its input (%#)', async (given, answers, options, message) => {
    await expect(testProbes(given, answers, options)).rejects.toThrow(message);
  });
});
