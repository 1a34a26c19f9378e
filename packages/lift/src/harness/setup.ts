import { FaultList, InputError, optionName, quote } from '@floor/core';
import { resultOf } from '@floor/results';
import { isListOfNumbers, numberIn } from './numbers.js';
import { LETTERS } from './picked-option.js';
import type { Task } from './pack.js';
import { acceptedAnswers } from './scorers.js';
import type { Setup } from './setup-schema.js';
import { templateColumns } from './template.js';

const WITH_OPTIONS = '{input}\n\n{options}\n\nAnswer with the letter of the best option, and nothing else.';

export function compilePattern(pattern: string, option: string): RegExp {
  try {
    return new RegExp(pattern);
  } catch (error) {
    throw new InputError({ code: 'bad_pattern', message: `${(error as Error).message}.`, option });
  }
}

/** Why a scorer cannot score a task, if so. */
function unscorable(task: Task, scorer: Setup['scorer']): string | undefined {
  const { options, targets } = task;
  if (options && options.length > LETTERS.length) return `It has more than ${LETTERS.length} options.`;
  if (scorer === 'numeric' && !acceptedAnswers(task).some(numberIn)) {
    return 'The numeric scorer needs a number as its target.';
  }
  if (scorer === 'numeric' && acceptedAnswers(task).some(isListOfNumbers))
    return `Its target is several numbers, and the numeric scorer reads one. Give ${optionName('targetSeparator')} or another scorer.`;
  try {
    if (scorer === 'regex') targets.forEach((target) => new RegExp(target));
  } catch (error) {
    return `${(error as Error).message}.`;
  }
  return undefined;
}

function usualScorer(tasks: readonly Task[]): Setup['scorer'] {
  if (tasks.some((task) => task.options)) return 'choice';
  const isWorkedSum = (target: string): boolean => /^\W*\d[\d.,/]*$/.test(resultOf(target) ?? '');
  return tasks.every(({ targets }) => targets.some(isWorkedSum)) ? 'numeric' : 'exact';
}

/**
 * Fills in the defaults that suit the tasks, and checks that every task can be shown and scored.
 *
 * @example
 * setupFor([{ id: '1', input: '2 + 3?', targets: ['2 + 3 = 5\n#### 5'] }], {}, 'pack').scorer; // 'numeric'
 */
export function setupFor(tasks: readonly Task[], given: Partial<Setup>, file: string): Setup {
  const hasOptions = tasks.some((task) => task.options);
  const { scorerCommand, answerPattern, template = hasOptions ? WITH_OPTIONS : '{input}' } = given;
  const scorer = given.scorer ?? (scorerCommand === undefined ? usualScorer(tasks) : 'command');
  const faults = new FaultList();
  const refuse = (message: string): void => faults.add({ code: 'bad_flag', message });

  if ((scorer === 'command') !== (scorerCommand !== undefined))
    refuse(`${optionName('scorer', 'command')} and ${optionName('scorerCommand')} go together.`);
  if (scorer === 'choice' && !hasOptions)
    refuse(`${optionName('scorer', 'choice')} needs a pack with options. See ${optionName('choicesKey')}.`);
  if (hasOptions && scorer !== 'choice' && scorer !== 'command')
    refuse('Tasks with options take the scorer choice or command.');
  const filled = Object.keys(tasks[0]?.columns ?? {});
  const needed = hasOptions ? '{options}' : '{input}';
  if (!template.includes(needed) && filled.length === 0)
    refuse(`${optionName('template')} must hold ${needed}.`);
  for (const { name } of templateColumns(template).filter(
    ({ name, required }) => required && !filled.includes(name),
  )) {
    const message = `The template has {${name}}, and there is no such column. For the braces themselves, write {{${name}}}.`;
    faults.add({ code: 'missing_column', file, message, option: 'template' });
  }
  if (answerPattern !== undefined) compilePattern(answerPattern, 'answerPattern');
  for (const task of tasks) {
    const cause = unscorable(task, scorer);
    if (cause) faults.add({ code: 'bad_task', file, message: `Task ${quote(task.id)}: ${cause}` });
  }
  faults.throwIfAny();
  return { template, scorer, scorerCommand, answerPattern };
}
