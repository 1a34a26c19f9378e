import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { dataFile, dataJson, describeWithData } from '../../../tooling/testing/shared-data.js';
import { runPack } from '../src/run/index.js';

const fileOf = (name, content) => ({ name, bytes: new TextEncoder().encode(content) });
const jsonl = (rows) => fileOf('pack.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));

/** Runs a pack into a log in memory. `answer` stands for the candidate; without it the floors run. */
async function run(pack, options = {}, answer?, earlier = [], lock?) {
  const [rows, prompts] = [[...earlier], []];
  const log = {
    file: 'log',
    rows: earlier,
    append: (row) => (rows[rows.length] = row),
    replace: (old, row) => (rows[rows.indexOf(old)] = row),
  };
  const ask = async (prompt) => {
    prompts.push(prompt);
    const reply = answer(prompt);
    return typeof reply === 'string' ? { text: reply } : reply;
  };
  const outside = {
    model: answer && { identity: { command: 'echo B' }, ask },
    log,
    now: () => '2026-01-01T00:00:00Z',
  };
  const { result, good } = await runPack({ pack, lock }, options, outside);
  const scores = Object.fromEntries(result.solvers.map(({ name, score }) => [name, score]));
  return { ...result, good, rows, prompts, scores, codes: result.warnings.map(({ code }) => code) };
}

describe('a pack', () => {
  it('in the layout of GSM8K needs no options', async () => {
    const pack = jsonl(
      [5, 5, 1200].map((sum, i) => ({ question: `Sum ${i}?`, answer: `So ${i} more.\n#### ${sum}` })),
    );
    expect((await run(pack)).scores['floor:constant']).toBeCloseTo(2 / 3);
    expect((await run(pack, {}, () => 'That makes $1,200.')).scores.candidate).toBeCloseTo(1 / 3);
  });

  it.each([
    [jsonl([{ input: 'Who?', target: ['Twain', 'Clemens'] }]), {}],
    [fileOf('pack.csv', 'input,target\nWho?,"[""Twain"", ""Clemens""]"\n'), { targetLists: 'any' }],
    [fileOf('pack.tsv', "question\tanswers\nWho?\t['Twain' 'Clemens']\n"), {}],
    [fileOf('pack.csv', 'input,target\nWho?,Twain|Clemens\n'), { targetSeparator: '|' }],
  ])('has several accepted answers in any format (%#)', async (pack, options) =>
    expect((await run(pack, options, () => 'Clemens')).scores.candidate).toBe(1),
  );

  it.each([
    [fileOf('pack.csv', 'input,target\nColours?,"[""red"", ""blue""]"\n'), '["red","blue"]'],
    [fileOf('pack.csv', 'input,target\nWho?,red|blue\n'), 'red|blue'],
    [jsonl([{ input: 'Sort red, blue', target: ['blue', 'red'] }]), "['blue', 'red']"],
    [jsonl([{ input: 'Primes?', target: [2, 3] }]), '[2, 3]'],
  ])('is refused where a target may be one answer or several (%#)', async (pack, reply) => {
    await expect(run(pack)).rejects.toMatchObject({ code: 'ambiguous_target' });
    expect((await run(pack, { targetLists: 'whole' }, () => reply)).scores.candidate).toBe(1);
  });

  it('gives a copy of the question no more than floor:echo', async () => {
    const pack = jsonl([
      { input: 'Oslo or Rome?', target: 'Rome' },
      { input: 'Where?', target: 'Lima' },
    ]);
    const { scores } = await run(pack, { scorer: 'contains', floor: ['all'] }, (prompt) => prompt);
    expect([scores.candidate, scores['floor:echo']]).toEqual([0.5, 0.5]);
  });

  it('shows the same options in their own order, with those that are never right', async () => {
    const rows = ['B', 'A', 'B'].map((answer, i) => ({
      question: `Is ${i} odd?`,
      choices: ['yes', 'no', 'maybe'],
      answer,
    }));
    const { prompts, scores } = await run(jsonl(rows), {}, () => 'B');
    expect(prompts[0]).toContain('Is 0 odd?\n\nA. yes\nB. no\nC. maybe');
    expect(scores.candidate).toBeCloseTo(2 / 3);
  });

  it('is multiple choice where the options stand in the prompt', async () => {
    const rows = ['(B)', '(A)', '(B)'].map((target, i) => ({
      input: `Pick ${i}.\nOptions:\n(A) x${i}\n(B) y${i}`,
      target,
    }));
    expect((await run(jsonl(rows), {}, () => 'I choose B.')).scores.candidate).toBeCloseTo(2 / 3);
  });

  const reading = jsonl([
    { input: 'Who ran?', context: 'Ann ran.', notes: 'Long. '.repeat(30), target: 'Ann' },
  ]);

  it('shows its passage, and names a long column that it leaves out', async () => {
    const { prompts, warnings } = await run(reading, {}, () => 'Ann');
    expect(prompts).toEqual(['Ann ran.\n\nWho ran?']);
    expect(warnings.at(-1).message).toContain('Not in the prompt: "notes"');
  });

  it('fills a template with any column but the answer', async () => {
    expect((await run(reading, { template: '{input} Text: {context}' }, () => '')).prompts).toEqual([
      'Who ran? Text: Ann ran.',
    ]);
    await expect(run(reading, { template: '{input} {story}' })).rejects.toThrow('no such column');
    await expect(run(reading, { template: '{input} {target}' })).rejects.toThrow(
      'would show the right answer',
    );
  });
});

it('counts errors and cut-off, filtered and unreadable replies apart, and asks again for the errors alone', async () => {
  const pack = jsonl(['a', 'b', 'c', 'd', 'e'].map((input) => ({ input, target: 4 })));
  const replies = {
    a: { error: 'down' },
    b: { text: '4', cutShort: 'length' },
    c: { text: '', cutShort: 'content_filter' },
    d: '4 or 5',
    e: '4',
  };
  const first = await run(pack, { scorer: 'numeric' }, (prompt) => replies[prompt]);
  expect(first).toMatchObject({
    good: false,
    solvers: [{ errors: 1, cutOff: 1, filtered: 1, unreadable: 1, score: 0.5 }],
  });
  const second = await run(pack, { scorer: 'numeric', retryErrors: true }, () => '4', first.rows);
  expect([second.prompts, second.rows.map(({ score }) => score)]).toEqual([['a'], [1, null, null, 0, 1]]);
});

describe('a log of the first release', () => {
  const golden = (name) =>
    fileOf(
      name,
      readFileSync(
        fileURLToPath(new URL(`../../../apps/cli/test/stored/e9a5e8d/${name}`, import.meta.url)),
        'utf8',
      ),
    );
  const stored = new TextDecoder()
    .decode(golden('runs.jsonl').bytes)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const resume = (rows) =>
    run(golden('pack.jsonl'), { name: 'fixed' }, () => 'B', rows, golden('pack.jsonl.lock.json'));

  it('has the replies that its scorers misread marked again, and says so', async () => {
    const right = stored.find(({ score }) => score === 1);
    const misread = { ...right, output: 'B is correct.', score: 0, choice: null };
    const others = stored.filter((row) => row !== right);
    const { rows, codes, scores } = await resume([misread, ...others]);
    expect(rows).toMatchObject([{ score: 1, earlier_score: 0, scorer_revision: 3 }, ...others]);
    expect([scores.fixed, codes]).toEqual([0.25, expect.arrayContaining(['scorer_revision'])]);
  });

  it('is refused once a later release has added to it', () =>
    expect(resume([{ ...stored[0], scorer_revision: 99 }])).rejects.toThrow('later version'));
});

describeWithData('cases of replies', () => {
  it('reads answers in other languages', async () => {
    const replies = dataJson('../cases/logs/other-languages.replies.json');
    const { scores } = await run(
      dataFile('../cases/logs/other-languages.jsonl'),
      {},
      (prompt) => replies[/q\d/.exec(prompt)[0]],
    );
    expect(scores.candidate).toBe(0.875);
  });

  it('does not take a member of a sorted list for the answer', async () => {
    const pack = dataFile('../cases/logs/pack-list-answer.csv');
    await expect(run(pack)).rejects.toMatchObject({ code: 'ambiguous_target' });
    const { scores } = await run(pack, { targetLists: 'whole' }, (prompt) =>
      prompt.includes('4') ? '[1, 3, 4]' : '1',
    );
    expect(scores.candidate).toBe(0.1);
  });
});
