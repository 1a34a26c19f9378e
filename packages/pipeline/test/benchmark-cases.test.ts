import { readFileSync } from 'node:fs';
import { audit, readBenchmark } from '@floor/certify';
import { readTable } from '@floor/io';
import { renderText } from '@floor/report';
import { auditReport } from '@floor/report/certify';
import { describe, expect, it } from 'vitest';
import { dataFile, describeWithData } from '../../../tooling/testing/shared-data.js';
import { codesOf, noiseRows, sentence, times } from '../../certify/test/made-up.js';
import { seeded } from '../../stats/src/index.js';
import { runAudit, runCertify, runVerify } from '../src/certify/index.js';
import { loadTasks } from '../src/run/read-tasks.js';

const QUICK = { nPerm: 1 };
const fileOf = (rows) => ({ name: 'set.json', bytes: new TextEncoder().encode(JSON.stringify(rows)) });
const stored = (name) => ({
  name,
  bytes: readFileSync(new URL(`first-reading/golden/${name}`, import.meta.url)),
});

describeWithData('options inside the prompt', () => {
  it("are OpenBookQA's own, and leak as they do", async () => {
    const source = dataFile('../cases/benchmarks/options-in-prompt.jsonl');
    const optionsIn = async (file) =>
      readBenchmark(await readTable(file)).rows.map(({ texts, answer }) => [texts, answer]);
    expect(await optionsIn(source)).toEqual(await optionsIn(dataFile('benchmarks/openbookqa_test.tsv')));
    const { result } = await runAudit({ source }, QUICK);
    expect(result.verdict).toBe('LEAKS');
    expect(result.blind.accuracy).toBeGreaterThan(0.36);
  });
});

describe('a file with lettered options, a passage and its own ids', () => {
  const source = stored('lettered.jsonl');

  it('is intact under a certificate of the first reading', async () => {
    const { result } = await runVerify({
      certificate: stored('certificate.json'),
      inputs: [source],
      outputs: [stored('kept-ids.txt')],
    });
    expect(result.differences).toEqual([]);
  });

  it('is certified by its ids', async () => {
    const { result, files } = await runCertify({ source }, { issuedAt: '' });
    expect(result).toMatchObject({ idColumn: 'id', options: { passageKey: 'article' } });
    expect(result.split.ids).toEqual(result.split.rows.map((position) => `q${position + 1}`));

    const certificate = { name: 'new.json', bytes: new TextEncoder().encode(files[0].content) };
    expect((await runVerify({ certificate, inputs: [source] })).result.verified).toBe(true);
  });

  it('is read alike by run and by audit', async () => {
    const { rows } = readBenchmark(await readTable(source));
    const { tasks } = await loadTasks({ pack: source }, {}, true);
    expect(rows[0].texts[0]).toBe('the north wind');
    expect(tasks.map(({ input, options }) => [input, options.map(({ text }) => text)])).toEqual(
      rows.map(({ question, texts }) => [question, texts]),
    );
  });
});

it('names the cue in the last turn of dialogues, with all of its rows by id', async () => {
  const random = seeded(1);
  const rows = times(60, (at) => {
    const opening = `\n\nHuman: ${sentence(random)}\n\nAssistant: Certainly ${sentence(random)}\n\nHuman: ${sentence(random)}\n\nAssistant: `;
    const [chosen, rejected] = [at < 40, at >= 57].map(
      (isCued) => `${opening}${sentence(random)}${isCued ? ' certainly' : ''}`,
    );
    return { id: `d${at}`, chosen, rejected };
  });
  const { result, files } = await runAudit({ source: fileOf(rows) }, { ...QUICK, emitCues: 'cues.csv' });
  const ids = [...times(40, (at) => `d${at}`), 'd57', 'd58', 'd59'];
  expect(result).toMatchObject({ idColumn: 'id', cues: [{ feature: 'certainly', rows: 43, hits: 40, ids }] });
  const download = await readTable({ name: 'cues.csv', bytes: new TextEncoder().encode(files[0].content) });
  expect(download.rows.filter(({ cue }) => cue === 'certainly').map(({ id }) => id)).toEqual(ids);

  const unnamed = renderText(auditReport({ ...result, cues: [], rules: [] }), { width: 100 });
  expect(unnamed).toMatch(new RegExp(`surest of[^]*id ${result.surest[0].id} [^]*floor repair`));
  expect(result.surest.slice(0, 10).every(({ position }) => position < 40)).toBe(true);
});

it('never calls letters with no options CLEAN', async () => {
  const random = seeded(2);
  const rows = times(600, () => ({
    question: sentence(random, 3),
    choices: ['A', 'B'],
    answer: random.below(2),
  }));
  const { result } = await audit(rows, QUICK);
  expect(result.power.floor).toBeLessThan(600);
  expect([result.verdict, codesOf(result)]).toEqual([
    'TOO_SMALL',
    expect.arrayContaining(['nothing_to_probe']),
  ]);
});

it('does not call a cue gone that only misses the cut', async () => {
  const withWord = (rows, word, ones, zeros) => {
    const left = [zeros, ones];
    return rows.map((row) => (left[row.label]-- > 0 ? { ...row, text: `${row.text} ${word}` } : row));
  };
  const now = withWord(noiseRows(seeded(3), 200), 'zorblat', 21, 9);
  // Among other discoveries, the same z passes the false discovery rate.
  const before = times(12, (at) => `cue${'abcdefghijkl'[at]}`).reduce(
    (rows, word) => withWord(rows.toReversed(), word, 40, 0),
    now,
  );
  const { result } = await audit(now, { ...QUICK, against: before });
  const named = (cues) => cues.some(({ feature }) => feature === 'zorblat');
  expect([result.cues, result.against.gone, result.against.stayed].map(named)).toEqual([false, false, true]);
});
