import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { seeded } from '@floor/stats';

const FOLDER = new URL('../../../examples/lift/', import.meta.url);

function write(name: string, rows: readonly object[]): void {
  mkdirSync(FOLDER, { recursive: true });
  const lines = rows.map((row) => `${JSON.stringify({ ...row, synthetic: true })}\n`);
  writeFileSync(new URL(name, FOLDER), lines.join(''));
}

/** Freezes a pack with the CLI, and dates its lock so that the file is the same on any day. */
function freeze(name: string): void {
  const cli = fileURLToPath(new URL('../../apps/cli/dist/floor.js', FOLDER));
  execFileSync(process.execPath, [cli, 'freeze', 'pack', name, '--repeats', '2', '--force', '--quiet'], {
    cwd: FOLDER,
  });
  const lock = new URL(`${name}.lock.json`, FOLDER);
  writeFileSync(
    lock,
    readFileSync(lock, 'utf8').replace(/(?<="frozenAt": ")[^"]+/, '2025-01-01T00:00:00.000Z'),
  );
}

/** Yes-or-no claims about arithmetic, most of them true, so that a constant answer does well. */
function pack(): object[] {
  const random = seeded(7, 'pack');
  return Array.from({ length: 120 }, (_, i) => {
    const [a, b] = [11 + random.below(80), 11 + random.below(80)];
    const [category, word, value] = (
      [
        ['sum', 'plus', a + b],
        ['difference', 'minus', a - b],
        ['product', 'times', a * b],
      ] as const
    )[i % 3]!;
    const error = random.next() < 0.65 ? 0 : 1 + random.below(9);
    return {
      task_id: `claim-${i + 1}`,
      input: `Is ${a} ${word} ${b} equal to ${value + error}? Answer yes or no.`,
      target: error === 0 ? 'yes' : 'no',
      category,
    };
  });
}

/** Two agents on support tickets, of which over a third are passed by doing nothing. */
function supportAgentLog(): object[] {
  const random = seeded(7, 'agents');
  const tickets = Array.from({ length: 80 }, (_, i) => ({
    task_id: `ticket-${i + 1}`,
    category: ['booking', 'refund'][i % 2]!,
    free: random.next() < 0.38,
    ease: random.next(),
  }));
  const solvers = [
    { solver: 'floor:noop', repeats: 1, chance: (free: boolean) => Number(free) },
    {
      solver: 'agent-small',
      repeats: 4,
      chance: (free: boolean, ease: number) => (free ? 0.75 : 0.45 * ease),
    },
    {
      solver: 'agent-large',
      repeats: 4,
      chance: (free: boolean, ease: number) => (free ? 0.85 : 0.15 + 0.8 * ease),
    },
  ];
  let clock = Date.UTC(2026, 2, 2, 9);
  return solvers.flatMap(({ solver, repeats, chance }) =>
    tickets.flatMap(({ task_id, category, free, ease }) =>
      Array.from({ length: repeats }, (_, run) => {
        const timestamp = new Date((clock += 20_000)).toISOString().replace('.000', '');
        return {
          task_id,
          solver,
          score: Number(random.next() < chance(free, ease)),
          run,
          category,
          timestamp,
          pack: 'tickets-1',
        };
      }),
    ),
  );
}

/** Multiple choice about sums, in which the right option is often the longest. */
function quiz(): { task_id: string; target: string }[] {
  const random = seeded(7, 'quiz');
  return Array.from({ length: 60 }, (_, i) => {
    const [a, b, right] = [11 + random.below(80), 11 + random.below(80), random.below(4)];
    const choices = [0, 1, 2, 3].map(
      (place) => `${a + b + place - right}${place === right && random.next() < 0.5 ? ', exactly' : ''}`,
    );
    return { task_id: `sum-${i + 1}`, input: `What is ${a} plus ${b}?`, choices, target: 'ABCD'[right]! };
  });
}

/** Five models on the quiz. They take another option for right in three questions, as if those keys were wrong. */
function quizLog(): object[] {
  const random = seeded(7, 'quiz-log');
  const questions = quiz().map((question, i) => ({
    ...question,
    ease: 2 * random.next(),
    isMiskeyed: i % 20 === 7,
  }));
  return [0.9, 0.75, 0.7, 0.45, 0.3].flatMap((skill, model) =>
    questions.map(({ task_id, target, ease, isMiskeyed }) => {
      const believed = 'ABCD'['ABCD'.indexOf(target) ^ Number(isMiskeyed)];
      const choice = random.next() < skill * (0.4 + ease) ? believed : 'ABCD'[random.below(4)];
      return {
        task_id,
        solver: `model-${'abcde'[model]!}`,
        choice,
        target,
        score: Number(choice === target),
      };
    }),
  );
}

write('quiz.jsonl', quiz());
freeze('quiz.jsonl');
write('pack.jsonl', pack());
write('support-agent.runs.jsonl', supportAgentLog());
write('quiz.runs.jsonl', quizLog());
