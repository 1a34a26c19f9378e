import { FaultList, InputError, quote } from '@floor/core';
import * as z from 'zod';
import { LETTERS, listOptions } from './options.js';
import type { Task } from './pack.js';
import { lastNumberIn } from './scorers.js';

export const setupSchema = z.object({
  template: z.string(),
  scorer: z.enum(['exact', 'contains', 'regex', 'choice', 'numeric', 'command']),
  scorerCommand: z.string().optional(),
  /** Takes the answer out of a reply: the first group of its last match. */
  answerPattern: z.string().optional(),
});

/** The template, parser and scorer that every solver goes through. */
export type Setup = z.infer<typeof setupSchema>;

const WITH_OPTIONS = '{input}\n\n{options}\n\nAnswer with the letter of the best option, and nothing else.';

export function compilePattern(pattern: string, flag: string, flags = ''): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch (error) {
    throw new InputError({ code: 'bad_pattern', message: `${(error as Error).message}.`, flag });
  }
}

/** Why a scorer cannot score a task, if so. */
function unscorable({ options, targets }: Task, scorer: Setup['scorer']): string | undefined {
  if (options && options.length > LETTERS.length) return `It has more than ${LETTERS.length} options.`;
  if (scorer === 'numeric' && targets.some((target) => lastNumberIn(target) === undefined)) {
    return 'The numeric scorer needs a number as its target.';
  }
  try {
    if (scorer === 'regex') targets.forEach((target) => new RegExp(target));
  } catch (error) {
    return `${(error as Error).message}.`;
  }
  return undefined;
}

/** Fills in the defaults that suit the tasks, and checks that every task can be shown and scored. */
export function setupFor(tasks: readonly Task[], given: Partial<Setup>, file: string): Setup {
  const hasOptions = tasks.some((task) => task.options);
  const { scorerCommand, answerPattern, template = hasOptions ? WITH_OPTIONS : '{input}' } = given;
  const scorer =
    given.scorer ?? (scorerCommand === undefined ? (hasOptions ? 'choice' : 'exact') : 'command');
  const faults = new FaultList();
  const refuse = (message: string): void => faults.add({ code: 'bad_flag', message });

  if ((scorer === 'command') !== (scorerCommand !== undefined))
    refuse('--scorer command and --scorer-command go together.');
  if (scorer === 'choice' && !hasOptions)
    refuse('--scorer choice needs a pack with options. See --choices-key.');
  if (hasOptions && scorer !== 'choice' && scorer !== 'command')
    refuse('Tasks with options take the scorer choice or command.');
  const needed = hasOptions ? '{options}' : '{input}';
  if (!template.includes(needed)) refuse(`--template must hold ${needed}.`);
  if (answerPattern !== undefined) compilePattern(answerPattern, '--answer-pattern');
  for (const task of tasks) {
    const cause = unscorable(task, scorer);
    if (cause) faults.add({ code: 'bad_task', file, message: `Task ${quote(task.id)}: ${cause}` });
  }
  faults.throwIfAny();
  return { template, scorer, scorerCommand, answerPattern };
}

/** The prompt for a task. Marks within the task's own text stay as they are. */
export function promptFor({ input, options }: Task, template: string): string {
  const prompt = template.replace(/\{(input|options)\}/g, (mark) =>
    mark === '{input}' ? input : listOptions(options ?? []),
  );
  return input === '' ? prompt.trimStart() : prompt;
}
