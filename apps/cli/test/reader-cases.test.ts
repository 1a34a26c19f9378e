import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '../../../packages/stats/src/index.js';
import { describe, expect, it } from 'vitest';
import { noiseQuestions, sentence, times } from '../../../packages/certify/test/made-up.js';
import { floor, scratch } from '../../../tooling/testing/cli.js';
import { dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';

const casePath = (name) => dataPath(`../cases/benchmarks/${name}`);
const audited = (path, ...flags) => floor(['audit', path, '--json', ...flags]).json();

describeWithData('sets that a relation gives away', () => {
  it.each([
    ['temporal_sequences.json', 0.98],
    ['web_of_lies.json', 0.9],
    ['hyperbaton.json', 0.93],
    ['MED.tsv', 0.75],
  ])('%s leaks, with a blind accuracy of at least %d', (name, least) => {
    const { verdict, blind } = audited(dataPath(`relations/${name}`));
    expect(verdict).toBe('LEAKS');
    expect(blind.accuracy).toBeGreaterThanOrEqual(least);
  });

  it('hands out no weights where every row gives its answer away', () => {
    const run = floor(['audit', dataPath('relations/temporal_sequences.json'), '--emit-weights', 'w.csv'], {
      cwd: scratch(),
    });
    expect([run.status, run.stderr]).toEqual([
      2,
      expect.stringContaining('No weights can take its cues out'),
    ]);
  });

  it('does not uphold the certificate of temporal_sequences', () => {
    const source = dataPath('relations/temporal_sequences.json');
    const run = floor([
      'verify',
      casePath('temporal-sequences.certificate.json'),
      '--source',
      source,
      '--json',
    ]);
    expect([run.status, run.json().verdict]).toEqual([1, 'NOT_UPHELD']);
  });
});

describeWithData('cases of benchmarks', () => {
  it.each([
    ['giveaways-word.csv', 'marks'],
    ['test-in-train', 'recall_exact'],
  ])('%s leaks, by %s', (name, reader) => {
    expect(audited(casePath(name))).toMatchObject({ verdict: 'LEAKS', worst: { name: reader } });
  });

  it('certifies none of the rows that a word gives away', () => {
    const source = casePath('giveaways-word.csv');
    const [{ feature, ids }] = audited(source).cues;
    const cwd = scratch();
    floor(['certify', source, '--out', 'out'], { cwd });
    expect(ids).toHaveLength(18);
    expect(readFileSync(join(cwd, 'out/certified.csv'), 'utf8')).not.toContain(feature);
  });

  it('takes two words in another order for a copy', () => {
    expect(audited(casePath('short-rewordings.csv')).verdict).not.toBe('LEAKS');
  });

  it('asks which columns a model sees, where one that it left out gives the label away', () => {
    const { status, stderr } = floor(['audit', casePath('cue-in-unread-column.csv')]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/"model_answer".*--text-key/s)]);
  });

  it('joins weights to a log by the file’s own ids', () => {
    const weights = join(scratch(), 'weights.csv');
    audited(casePath('shuffled-ids.csv'), '--emit-weights', weights);
    expect(readFileSync(weights, 'utf8')).toMatch(/^task_id,weight/);
    const flags = ['--baseline', 'honest', '--candidate', 'cue-follower', '--weights', weights, '--json'];
    expect(floor(['compare', casePath('shuffled-ids.log.csv'), ...flags]).json().verdict).toBe('WORSE');
  });
});

const fileOf = (rows) => join(scratch({ 'set.json': JSON.stringify(rows) }), 'set.json');

describe('made-up benchmarks', () => {
  it('names the ten questions of 500 that hold their answers', () => {
    const rows = noiseQuestions(seeded(1), 500).map((row, at) =>
      at % 50 === 7
        ? { ...row, question: `${row.question} ${row.choices['ABCD'.indexOf(row.answer)]}` }
        : row,
    );
    const { verdict, rules } = audited(fileOf(rows));
    expect(verdict).toBe('LEAKS');
    expect(rules.map(({ ids }) => ids.slice(0, 10))).toContainEqual(times(10, (at) => String(50 * at + 7)));
  });

  it('finds and weighs out a length that points one way in one subset, and the other way in another', () => {
    const random = seeded(1);
    const follows = times(800, () => random.next() < 0.7);
    const rows = follows.map((isCued, at) => {
      const [short, long] = [sentence(random, 3), sentence(random, 7)];
      const [right, wrong] = isCued === (at % 2 === 0) ? [long, short] : [short, long];
      const answer = random.below(2);
      return {
        subject: at % 2 ? 'law' : 'art',
        question: `${sentence(random)}?`,
        choices: answer ? [wrong, right] : [right, wrong],
        answer,
      };
    });
    const path = join(scratch(), 'weights.csv');
    expect(audited(fileOf(rows), '--emit-weights', path).verdict).toBe('LEAKS');
    const weights = readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => Number(line.split(',')[1]));
    expect(weights.reduce((total, weight, at) => total + weight * follows[at], 0) / 800).toBeCloseTo(0.5, 1);
  });

  const pairs = (rowOf) => {
    const random = seeded(1);
    return times(120, (at) =>
      rowOf(`${sentence(random)}?`, sentence(random, 12), sentence(random, 4), at % 2),
    );
  };
  it.each([
    [
      'A>B',
      (prompt, good, bad, second) => ({
        prompt,
        response_a: second ? bad : good,
        response_b: second ? good : bad,
        label: second ? 'B>A' : 'A>B',
      }),
    ],
    ['lists', (prompt, good, bad) => ({ prompt, chosen: [good], rejected: [bad] })],
    ['dialogues', (prompt, good, bad) => ({ chosen: [prompt, good], rejected: [prompt, bad] })],
    [
      'Label Studio',
      (_, good, bad, isGood) => ({
        data: { text: isGood ? good : bad },
        annotations: [{ result: [{ value: { choices: [isGood ? 'good' : 'bad'] } }] }],
      }),
    ],
  ])('reads preferences given as %s', (_, rowOf) => {
    expect(audited(fileOf(pairs(rowOf))).blind.accuracy).toBeGreaterThan(0.95);
  });

  it('refuses a Label Studio comparison with options that work', () => {
    const path = fileOf(
      pairs((prompt, good, bad, second) => ({
        data: { prompt, one: second ? bad : good, other: second ? good : bad },
        annotations: [{ result: [{ value: { selected: second ? 'right' : 'left' } }] }],
      })),
    );
    const flags = /give (--.*)\./s.exec(floor(['audit', path]).stderr)[1].split(/\s+/);
    expect(audited(path, ...flags).blind.accuracy).toBeGreaterThan(0.95);
  });
});

describe('free answers', () => {
  const questions = (seed) => {
    const random = seeded(seed);
    return times(200, (at) => ({
      question: `${sentence(random)}?`,
      answer: at % 5 ? sentence(random, 1) : 'none',
    }));
  };

  it('are measured, with their copies, conflicts and best trivial solver', () => {
    const rows = questions(1);
    const run = floor(['audit', fileOf([...rows, rows[1], { ...rows[2], answer: 'other' }]), '--json']);
    expect(run.json()).toMatchObject({
      verdict: 'MEASURED',
      shape: 'free',
      copies: ['200'],
      conflicts: [['2', '201']],
    });
    expect([run.status, run.json().floors[0]]).toEqual([0, { name: 'floor:constant', score: 40 / 202 }]);
  });

  it('leak where questions hold them, and not where passages do', () => {
    const holding = (key) =>
      questions(1).map((row, at) => ({
        context: 'It was so.',
        ...row,
        ...(at % 10 === 1 && { [key]: `${row.answer} ${row.question}` }),
      }));
    const { verdict, answerInQuestion } = audited(fileOf(holding('question')));
    expect([verdict, answerInQuestion.ids]).toEqual([
      'LEAKS',
      expect.arrayContaining(times(20, (at) => String(10 * at + 1))),
    ]);
    expect(audited(fileOf(holding('context'))).verdict).toBe('MEASURED');
  });

  it('leak where the training split has them', () => {
    const [rows, others] = [questions(1), questions(2)];
    const verdictWith = (train) => audited(fileOf(rows), '--train', fileOf(train)).verdict;
    expect([verdictWith(others), verdictWith([...others, ...rows.slice(0, 30)])]).toEqual([
      'MEASURED',
      'LEAKS',
    ]);
  });

  it('may be code', () => {
    const rows = times(60, (at) => ({
      task_id: `T/${at}`,
      prompt: `def add_${at}(x):\n    """Add ${at} to the number that is given."""\n`,
      canonical_solution: `    return x + ${at}\n`,
    }));
    expect(audited(fileOf(rows))).toMatchObject({ verdict: 'MEASURED', idColumn: 'task_id' });
  });
});

it('selects against a reader of the emitted rows, and names its level', () => {
  const random = seeded(1);
  const cwd = scratch({ 'set.json': JSON.stringify(noiseQuestions(random, 1500)) });
  floor(['audit', 'set.json', '--emit-rows', 'rows.jsonl'], { cwd });
  const scores = readFileSync(join(cwd, 'rows.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse)
    .map(({ id, texts, answer }) => ({
      id,
      scores: texts.map((_, place) => random.next() + 0.15 * (place === answer)),
    }));
  writeFileSync(join(cwd, 'mine.json'), JSON.stringify(scores));
  const run = (job, ...flags) =>
    floor([job, 'set.json', '--reader-scores', 'mine.json', '--json', ...flags], { cwd }).json();
  expect(run('audit')).toMatchObject({ verdict: 'LEAKS', level: 'custom' });
  const { status, scope, limits } = run('certify', '--out', 'out');
  expect([status, scope.level]).toEqual(['CERTIFIED', 'custom']);
  expect(limits.find(({ name }) => name === 'user:mine.json').auroc).toBeLessThan(0.53);
  expect(readFileSync(join(cwd, 'out/weights.csv'), 'utf8')).toMatch(/,custom$/m);
});
