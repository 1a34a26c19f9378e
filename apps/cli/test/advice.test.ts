import { expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';

const csv = (header, count, row) =>
  [header, ...Array.from({ length: count }, (_, at) => row(at).join())].join('\n');
const WORDS = 'amber birch cedar delta ember fjord grove heath inlet jetty knoll'.split(' ');
const text = (at) => [3, 5, 7].map((step) => WORDS[(at * step + (at >> 3)) % 11]).join(' ') + ` ${at}`;
const runs = (header, row) =>
  csv(`task_id,solver,${header}`, 40, (at) => [at >> 1, 'ab'[at % 2], ...row(at)]);
const answers = (header, cells) =>
  csv(`question_id,${header},text`, 36, (at) => [at % 3, ...cells(at), text(at % 3)]);
const PAIR = 'compare in.csv --baseline a --candidate b';

const questions = csv('question,A,B,C,D,answer', 30, (at) =>
  [0, 1, 2, 3, 4].map((part) => text(at + 31 * part)).concat(1 + (at % 3)),
);
const judged = (score) => csv('item,system,score,reference_score', 20, (at) => [at, 'a', score(at), 4]);
const colours = ['red', 'blue', 'green'];

/** A command, its file, and each way on that its refusal offers, word for word. */
const REFUSALS = [
  ['audit in.csv', questions, '--answer-base 0', '--answer-base 1'],
  [
    'certify in.csv --out out --protocol v1',
    csv('text,label', 30, (at) => [text(at), 'xyz'[at % 3]]),
    '--protocol propensity',
  ],
  ['drift in.csv', answers('wave', (at) => [`w${1 + Math.floor(at / 18)}`]), '--draw-key none'],
  [
    'drift in.csv',
    answers('timestamp,wave,draw', (at) => [...(at < 18 ? ['01/02/2026', 'x'] : ['03/02/2026', 'y']), at]),
    '--date-order mdy',
    '--date-order dmy',
  ],
  [
    'drift .',
    Object.fromEntries(colours.map((wave) => [`${wave}.csv`, answers('wave,draw', (at) => [wave, at])])),
    '--waves blue,green,red',
  ],
  ['judge in.csv', judged((at) => 2 + (at % 3)), '--scale 1-5'],
  [
    'judge in.csv --scale 1-5',
    judged((at) => (at === 0 ? 9 : 3)),
    '--out-of-range missing',
    '--out-of-range keep',
  ],
  [PAIR, runs('score,cluster', (at) => [at % 3 ? 1 : 0, at % 7]), '--cluster-key none'],
  [PAIR, runs('score,metric', (at) => [20 + (at % 7), 'kid']), '--lower-is-better'],
  [
    'run in.csv --out runs.jsonl',
    csv('input,target', 12, (at) => [text(at), `${WORDS[at % 11]}|${WORDS[(at + 1) % 11]}`]),
    "--target-separator '|'",
    '--target-lists whole',
  ],
].map(([line, content, ...ways]) => ({
  line,
  ways,
  files: content.length ? { 'in.csv': content } : content,
}));

it.each(REFUSALS)('ends the refusal of $line by $ways', ({ line, files, ways }) => {
  const run = (advice = '') =>
    floor(`${line} --json ${advice}`.trim().replaceAll("'", '').split(' '), { cwd: scratch(files) });
  const { message } = run().json().error;
  expect(message).not.toContain('\n');
  for (const way of ways) {
    expect(message).toContain(way);
    expect(run(way).json().error).toBeUndefined();
  }
});

it('leads from a file with no header to its audit, and repeats no advice that was followed', () => {
  const cwd = scratch({ 'in.csv': csv(`${text(99)},yes`, 30, (at) => [text(at), at % 2 ? 'yes' : 'no']) });
  const errorOf = (...flags) => floor(['audit', 'in.csv', '--json', ...flags], { cwd }).json().error?.message;
  expect(errorOf()).toContain('--no-header');
  expect(errorOf('--no-header')).toMatch(/"1", "2".*--text-key and --label-key(?!.*--no-header)/);
  expect(errorOf('--no-header', '--text-key', '1', '--label-key', '2')).toBeUndefined();
});
