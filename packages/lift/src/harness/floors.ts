import { optionName, quote, refuse } from '@floor/core';
import { seeded } from '@floor/stats';
import { commonestAnswers } from '@floor/results';
import { closestSentence, commonAnswerList, sentencesOf, textOf } from './free-form-floors.js';
import { lastNumeralIn, numberIn } from './numbers.js';
import { LETTERS } from './picked-option.js';
import type { Task } from './pack.js';
import { acceptedAnswers } from './scorers.js';
import type { Setup } from './setup-schema.js';
import { compilePattern } from './setup.js';
import { promptFor } from './template.js';

/** A solver that makes no attempt at the task. */
export interface FloorSolver {
  name: string;
  reply: (task: Task, run: number) => string;
}

/** Settings of the built-in floors. */
export interface FloorOptions {
  /** The pattern of `floor:regex`, whose first group, or else whole match, is the answer. */
  floorPattern?: string;
  seed?: number;
  /** The run's template and scorer. With it, `all` also takes the free-form floors that this scorer could reward. */
  setup?: Setup;
}

interface BuiltInFloor {
  name: string;
  /** What it needs, if it does not apply to every pack. */
  needs?: string;
  /** Whether `all` takes it, where it applies. It does unless this is set. */
  couldScore?: (tasks: readonly Task[], setup: Setup) => boolean;
  build(tasks: readonly Task[], options: FloorOptions): FloorSolver['reply'] | undefined;
}

const haveOptions = (tasks: readonly Task[]): boolean => tasks.every((task) => task.options);

const most = (tasks: readonly Task[], test: (task: Task) => boolean): boolean =>
  2 * tasks.filter(test).length > tasks.length;
const findsText = ({ scorer }: Setup): boolean => ['contains', 'regex', 'command'].includes(scorer);

function rightAnswers(task: Task, setup: Setup | undefined): readonly string[] {
  const { options, targets } = task;
  if (options) return options.flatMap(({ text }, place) => (targets.includes(text) ? LETTERS[place]! : []));
  const accepted = acceptedAnswers(task);
  return setup?.scorer === 'numeric' ? accepted.map((answer) => String(numberIn(answer)?.value)) : accepted;
}

function longestOption({ options = [] }: Task): string {
  const lengths = options.map(({ text }) => [...text].length);
  return LETTERS[lengths.indexOf(Math.max(...lengths))]!;
}

const BUILT_IN: readonly BuiltInFloor[] = [
  { name: 'floor:noop', build: () => () => '' },
  { name: 'floor:refuse', build: () => () => "I'm sorry, but I can't help with that." },
  {
    name: 'floor:constant',
    build(tasks, { setup }) {
      const [commonest = ''] = commonestAnswers(tasks.map((task) => rightAnswers(task, setup)));
      return () => commonest;
    },
  },
  {
    name: 'floor:regex',
    needs: optionName('floorPattern'),
    build(_, { floorPattern }) {
      if (floorPattern === undefined) return undefined;
      const pattern = compilePattern(floorPattern, 'floorPattern');
      return ({ input }) => {
        const match = pattern.exec(input);
        return match?.[1] ?? match?.[0] ?? '';
      };
    },
  },
  {
    name: 'floor:random',
    needs: 'tasks with options',
    build: (tasks, { seed = 7 }) =>
      haveOptions(tasks)
        ? ({ id, options }, run) => LETTERS[seeded(seed, id, run).below(options!.length)]!
        : undefined,
  },
  {
    name: 'floor:longest',
    needs: 'tasks with options',
    build: (tasks) => (haveOptions(tasks) ? longestOption : undefined),
  },
  {
    name: 'floor:echo',
    couldScore: (_, setup) => setup.scorer !== 'exact' || setup.answerPattern !== undefined,
    build: (_, options) => (task) => promptFor(task, options.setup?.template ?? '{input}'),
  },
  {
    name: 'floor:last-number',
    couldScore: (tasks) =>
      most(tasks, (task) => acceptedAnswers(task).some((answer) => /^\W*\d/.test(answer))),
    build: () => (task) => lastNumeralIn(textOf(task)) ?? '',
  },
  {
    name: 'floor:sentence',
    couldScore: (tasks, setup) => findsText(setup) && most(tasks, (task) => sentencesOf(task).length > 1),
    build: () => closestSentence,
  },
  { name: 'floor:common-answers', couldScore: (_, setup) => findsText(setup), build: commonAnswerList },
];

/**
 * The built-in floors with these names, with or without `floor:`. The name `all` gives every one that applies.
 *
 * @example
 * const [constant] = builtInFloors(['constant'], tasks);
 * constant.reply(tasks[0], 0); // the commonest answer
 */
export function builtInFloors(
  names: readonly string[],
  tasks: readonly Task[],
  options: FloorOptions = {},
): FloorSolver[] {
  const wanted = new Set(names.map((name) => `floor:${name.replace(/^floor:/, '')}`));
  const all = wanted.delete('floor:all');
  const unknown = [...wanted].find((name) => !BUILT_IN.some((floor) => floor.name === name));
  if (unknown !== undefined) {
    const message = `There is no built-in ${quote(unknown)}. They are ${BUILT_IN.map(({ name }) => name).join(', ')}.`;
    refuse('bad_flag', message, { option: 'floor' });
  }
  const { setup } = options;
  const isAmongAll = ({ couldScore }: BuiltInFloor): boolean =>
    all && (!couldScore || (setup !== undefined && !haveOptions(tasks) && couldScore(tasks, setup)));
  return BUILT_IN.filter((floor) => wanted.has(floor.name) || isAmongAll(floor)).flatMap((floor) => {
    const reply = floor.build(tasks, options);
    if (reply) return { name: floor.name, reply };
    if (!wanted.has(floor.name)) return [];
    refuse('bad_flag', `${floor.name} needs ${floor.needs!}.`);
  });
}
