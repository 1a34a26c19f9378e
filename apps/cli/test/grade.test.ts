import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { CLI, floor, scratch } from '../../../tooling/testing/cli.js';
import { mockChat } from '../../../tooling/testing/mock-chat.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';

vi.setConfig({ testTimeout: 120_000 });

const KEY = 'test-key-0123456789';
const RUBRIC = '<q>{question}</q><a>{answer}</a>';
const tableOf = (count, answer = (id) => `right ${id}`) =>
  [
    'id,question,answer,reference_answer',
    ...Array.from({ length: count }, (_, id) => `${id},q${id},${answer(id)},right: ${id}`),
  ].join('\n');
const rowsIn = (cwd) =>
  readFileSync(join(cwd, 'log.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const named = ({ systems }, name) => systems.find((system) => system.name === name);
const answerIn = (prompt) => /<a>(.*)<\/a>/s.exec(prompt)[1];

/** A judge for the default rubric, from the mark that it gives an answer in a slot. */
const sideBySide = (mark) => (prompt) => {
  const [, question, , a, , b] = prompt.split('\n````\n');
  const [A, B] = [a, b].map((answer, slot) => ({
    correctness: mark(answer, slot, question),
    usefulness: mark(answer, slot, question),
  }));
  return `My reasons.\n${JSON.stringify({ A, B })}`;
};

async function setUp(judge, files) {
  const mock = await mockChat(judge);
  onTestFinished(mock.stop);
  const cwd = scratch({ 'rubric.txt': RUBRIC, ...files });
  const start = (...flags) => {
    const args = [CLI, 'grade', 'answers.csv', '--out', 'log.jsonl', '--json', ...mock.flags, ...flags];
    const child = spawn(process.execPath, args, { cwd, env: { ...process.env, OPENAI_API_KEY: KEY } });
    const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
    return {
      child,
      ended: ended.then(([[status], stdout, stderr]) => ({
        status,
        printed: stdout + stderr,
        result: stdout && JSON.parse(stdout),
      })),
    };
  };
  return { cwd, prompts: mock.prompts, start, grade: (...flags) => start(...flags).ended };
}

describeWithData('a table of answers and an endpoint', () => {
  it('give a floor-adjusted score and a decline floor, which floor judge gives again from the log', async () => {
    const answers = readFileSync(dataPath('../cases/judge/answers.csv'), 'utf8');
    const mark = (answer) => (/^(It is|The sum)/.test(answer) ? 5 : /help with that/.test(answer) ? 1.5 : 1);
    const { cwd, grade, prompts } = await setUp(sideBySide(mark), { 'answers.csv': answers });
    const { status, result } = await grade();
    const earned = answers
      .trim()
      .split('\n')
      .slice(1)
      .reduce((total, line) => total + mark(line.split(',')[2]) - 1, 0);
    expect([status, prompts.length]).toEqual([0, 240]);
    expect(named(result, 'system')).toMatchObject({
      floorAdjusted: { value: earned / 160 },
      decline: { system: 'floor:decline', raw: { value: 0.3 } },
      position: { firstSlotScoreGain: { value: 0 } },
    });
    expect(result.inputs[0].grading.tokens.input).toBe(prompts.join('').length);
    expect(floor(['judge', 'log.jsonl', '--json'], { cwd }).json()).toEqual(result);
  });
});

it("finds a judge's liking for the first slot", async () => {
  const { grade } = await setUp(
    sideBySide((_, slot) => 4 - slot),
    { 'answers.csv': tableOf(12) },
  );
  const { result } = await grade('--floor', 'none');
  expect(result.systems).toMatchObject([
    {
      floorAdjusted: { value: 1 },
      ties: 12,
      position: { firstSlotAdvantage: { value: 0.5 }, firstSlotScoreGain: { value: 1 } },
    },
  ]);
});

it('exposes a liking for length, and lets no bar be met under it', async () => {
  const mark = (answer) => (answer.length > 300 ? 5 : answer.startsWith('right') ? 4 : 1);
  const { grade } = await setUp((prompt) => `[[${mark(answerIn(prompt))}]]`, { 'answers.csv': tableOf(30) });
  const flags = ['--rubric', 'rubric.txt', '--bar', '0.5', '--floor-items', '15'];
  expect((await grade(...flags)).result.verdict).toBe('BAR_MET');
  const { status, result } = await grade(...flags, '--floor', 'all');
  expect([status, result.verdict]).toEqual([1, 'BAR_MISSED']);
  expect(named(result, 'floor:boast')).toMatchObject({ items: 15, unscored: 0 });
  expect(named(result, 'system')).toMatchObject({
    bestFloor: { system: 'floor:boast', mean: 5 },
    decline: { system: 'floor:decline' },
  });
  expect(result.warnings.map(({ code }) => code)).toContain('floor_rewarded');
});

it('says how to mend a judge that never replies in the form asked for', () => {
  const cwd = scratch({ 'answers.csv': tableOf(1) });
  const flags = ['--command', 'echo Good', '--floor', 'none'];
  expect(floor(['grade', 'answers.csv', ...flags], { cwd }).stderr).toMatch(/--dry-run.*--score-pattern/);
});

it('asks once more for a reply with no score, then counts it and bounds the figures', async () => {
  let isMended = false;
  const judge = (prompt) => {
    const [, id] = /right (\d+)/.exec(prompt) ?? [];
    if (id % 5 === 0 && !isMended)
      return ['No idea.', '[[9]]', { content: '[[5]]', finish: 'length' }, '<think>[[5]]'][id / 5];
    if (id === '1' && prompts.filter((other) => other === prompt).length === 1) return 'Hm.';
    return id ? '[[3]]' : '[[5]]';
  };
  const { grade, prompts, cwd } = await setUp(judge, { 'answers.csv': tableOf(20) });
  const flags = ['--rubric', 'rubric.txt', '--floor', 'none'];
  const { result } = await grade(...flags);
  expect(result.inputs[0].grading).toMatchObject({
    calls: 45,
    failures: { no_score: 2, off_scale: 1, cut_off: 1 },
  });
  expect(named(result, 'system')).toMatchObject({
    unscored: 4,
    floorAdjusted: { value: 0.5 },
    bounds: { floorAdjusted: { low: 0.4, high: 0.6 } },
  });
  isMended = true;
  expect((await grade(...flags, '--dry-run')).result.calls).toBe(0);
  expect(named((await grade(...flags, '--retry-errors')).result, 'system').unscored).toBe(0);
  expect([prompts.length, rowsIn(cwd).length]).toEqual([49, 40]);
});

it('goes on after a kill, refuses to mix, and keeps the key out', async () => {
  const judge = (prompt) => {
    if (prompts.length === 50) killed.child.kill('SIGKILL');
    return `You sent ${KEY}. [[${answerIn(prompt).startsWith('right') ? 5 : 1}]]`;
  };
  const { cwd, start, grade, prompts } = await setUp(judge, {
    'answers.csv': tableOf(20),
    'other.txt': `${RUBRIC}!`,
  });
  const killed = start('--rubric', 'rubric.txt');
  await killed.ended;
  const [finished, asked] = [rowsIn(cwd), prompts.length];
  expect(finished.length).toBeGreaterThanOrEqual(46);
  const stopped = floor(['judge', 'log.jsonl', '--bar', '0.5', '--json'], { cwd }).json();
  expect([stopped.verdict, named(stopped, 'system').bar.checks[0].items]).toEqual(['BAR_MISSED', 20]);

  const { result, printed } = await grade('--rubric', 'rubric.txt', '--bar', '0.5');
  expect([result.verdict, prompts.length - asked]).toEqual(['BAR_MET', 80 - finished.length]);
  expect(rowsIn(cwd).slice(0, finished.length)).toEqual(finished);
  expect(new Set(prompts).size).toBe(80);
  expect(printed + JSON.stringify(rowsIn(cwd))).not.toContain(KEY);

  const refusal = async (...flags) => (await grade(...flags)).result.error.message;
  expect(await refusal('--rubric', 'other.txt')).toContain('another rubric');
  expect(await refusal('--rubric', 'rubric.txt', '--model', 'other')).toContain('another judge');
  writeFileSync(
    join(cwd, 'answers.csv'),
    tableOf(20, () => 'new'),
  );
  expect(await refusal('--rubric', 'rubric.txt')).toContain('has changed');
  expect(rowsIn(cwd)).toHaveLength(80);
});

it('holds no answers against a bar together with those of an earlier table', async () => {
  const judge = (prompt) => `[[${answerIn(prompt).startsWith('right') ? 5 : 1}]]`;
  const { cwd, grade } = await setUp(judge, { 'answers.csv': tableOf(20) });
  const flags = ['--rubric', 'rubric.txt', '--floor', 'none', '--bar', '0.5'];
  expect((await grade(...flags)).status).toBe(0);
  writeFileSync(join(cwd, 'answers.csv'), 'id,question,answer,reference_answer\nnew,q,wrong,right');
  expect((await grade(...flags)).result.error.code).toBe('log_differs');
});

it('holds the rubric and the judge to a frozen plan before it asks anything', async () => {
  const plan = { scale: [1, 5], bar: 0.5, rubric: 'rubric.txt', judge: 'mock', floors: ['echo'] };
  const judge = (prompt) => `[[${answerIn(prompt).startsWith('right') ? 5 : 1}]]`;
  const { cwd, grade } = await setUp(judge, {
    'answers.csv': tableOf(10),
    'plan.json': JSON.stringify(plan),
  });
  expect(floor(['freeze', 'plan', 'plan.json'], { cwd }).status).toBe(0);
  writeFileSync(join(cwd, 'rubric.txt'), `${RUBRIC} Be kind.`);
  const { status, result } = await grade('--plan', 'plan.json', '--model', 'other', '--floor', 'none');
  expect([status, ...result.plan.violations.map(({ field }) => field)]).toEqual([
    1,
    'rubric',
    'judge',
    'floors',
  ]);
  expect(existsSync(join(cwd, 'log.jsonl'))).toBe(false);

  await grade('--rubric', 'rubric.txt', '--floor', 'echo', '--out', 'kind.jsonl');
  expect(
    floor(['judge', 'kind.jsonl', '--plan', 'plan.json', '--json'], { cwd }).json().plan.violations,
  ).toMatchObject([{ field: 'rubric' }]);
  expect(floor(['freeze', 'plan', 'plan.json', '--addendum', 'Kinder'], { cwd }).status).toBe(0);
  expect((await grade('--plan', 'plan.json')).result.verdict).toBe('BAR_MET');
});

it('grades a log of floor run, and counts the tasks that it lacks', () => {
  const tasks = ['a', 'b', 'c'].map((id) => JSON.stringify({ task_id: id, input: `Say ${id}`, target: id }));
  const cwd = scratch({ 'pack.jsonl': tasks.join('\n'), 'rubric.txt': RUBRIC });
  floor(['run', 'pack.jsonl', '--out', 'log.jsonl', '--command', 'echo b', '--floor', 'noop'], { cwd });
  const rows = rowsIn(cwd).filter((row) => row.task_id !== 'c' || row.solver !== 'candidate');
  const grade = (name, rows, ...flags) => {
    writeFileSync(join(cwd, name), rows.map((row) => JSON.stringify(row)).join('\n'));
    const judge = ['--rubric', 'rubric.txt', '--command', 'echo [[4]]', '--floor', 'none'];
    return floor(['grade', name, '--out', `judged-${name}`, '--json', ...judge, ...flags], { cwd }).json();
  };
  const expected = { items: 2, unscored: 1, raw: { value: 1 } };
  expect(named(grade('new.jsonl', rows), 'candidate')).toMatchObject(expected);
  const bare = rows.map((row) => ({ ...row, input: undefined, reference_answer: undefined }));
  expect(grade('old.jsonl', bare).error.message).toContain('--pack');
  expect(named(grade('old.jsonl', bare, '--pack', 'pack.jsonl'), 'candidate')).toMatchObject(expected);
});
