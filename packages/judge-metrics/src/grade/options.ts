import { type CheckedOptions, type GivenOptions, option, roleOptions, type Roles } from '@floor/core';
import { CATEGORY_ROLE, ID_NAMES, QUESTION_NAMES, SYSTEM_ROLE } from '@floor/results';
import { settingOptions } from '../options.js';
import { FLOOR_NAMES } from './floors.js';

const EXPECTED_NAMES =
  'reference ground_truth expected_output expected_answer expected gold_answer gold ideal'.split(' ');

/** The columns of a table of answers. */
export const ANSWER_ROLES = {
  question: { help: 'the column of questions', names: QUESTION_NAMES, need: 'required' },
  answer: {
    help: 'the column of answers to grade',
    names: [
      'answer',
      ['response', 'output', 'completion', 'prediction', 'model_answer', 'model_output', 'actual_output'],
      ['generated_answer', 'model_response', 'reply', 'generation'],
    ],
    need: 'required',
  },
  reference: {
    help: 'the column of reference answers',
    names: ['reference_answer', EXPECTED_NAMES, ['correct_answer', 'target']],
  },
  id: { help: "the column of an item's id (default: its question)", names: ID_NAMES },
  system: SYSTEM_ROLE,
  category: CATEGORY_ROLE,
  run: { help: "the column that tells a system's several answers to one question apart", names: ['run'] },
} as const satisfies Roles;

/** The options of `planGrading`. @internal */
export const gradingOptions = {
  ...roleOptions(ANSWER_ROLES),
  name: option.text("the system's name, where no column gives it (default: system)", { value: 'name' }),
  reference: option.text('the system whose answers are the references', { value: 'name' }),
  floor: option.choices(
    [...FLOOR_NAMES, 'all', 'none'],
    'an answer that knows nothing, to judge like the others (default: decline and blank)',
    { value: 'name' },
  ),
  floorItems: option.integer('judge each floor on a seeded sample of this many items (default: all)', {
    min: 2,
  }),
  repeats: option.integer('how often each answer is judged (default: 1)', { min: 1, max: 1000 }),
  seed: settingOptions.seed,
};

/** The options of `planGrading`, as a caller gives them. */
export type GradingOptions = GivenOptions<typeof gradingOptions>;
export type CheckedGrading = CheckedOptions<typeof gradingOptions>;
