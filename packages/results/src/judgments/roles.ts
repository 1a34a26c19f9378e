import { type CheckedOptions, option, roleOptions, type Roles } from '@floor/core';

/** The usual names of an item's id, of its question, and of the system that answered it. @internal */
export const ID_NAMES = [
  ...['item', 'item_id', 'question_id', 'id', 'task_id', 'prompt_id', 'query_id', 'example_id', 'sample_id'],
  ...['case_id', 'test_id', 'test_case_id', 'instance_id', 'qid', 'uid'],
];
/** @internal */
export const QUESTION_NAMES = [
  ...['question', 'prompt', 'query', 'instruction', 'input', 'user_input', 'question_text', 'user_query'],
  ...['inputs.question', 'inputs.query', 'inputs.input', 'input.question'],
];
/** @internal */
export const SYSTEM_ROLE = {
  help: 'the column that names the system',
  names: [
    'system',
    'model',
    ['model_name', 'system_name', 'solver', 'model_id', 'system_id'],
    ['candidate', 'variant', 'provider', 'agent', 'bot', 'llm', 'engine', 'generator'],
  ],
  lookalikes:
    /^(?!.*(?:judge|eval|grader|prompt|answer|output|response|score|rating|token|fingerprint))(?:.*(?:model|system|version|experiment|checkpoint|config|variant)|arm$)/i,
} as const;
/** @internal */
export const CATEGORY_ROLE = {
  help: "the column of an item's category",
  names: ['category'],
  lookalikes: /^(?:topic|domain|subject|subset|capability|(?:task|question)[ _]?type)$/i,
} as const;

/** The columns of a sheet of judgments. */
export const JUDGMENT_ROLES = {
  item: {
    help: "the column of an item's id or question",
    names: [...ID_NAMES, ...QUESTION_NAMES, 'test_case', 'task', 'idx', 'index'],
  },
  system: SYSTEM_ROLE,
  score: {
    help: 'the column of scores, or several axes with commas between them',
    names: [
      'score',
      [
        'rating',
        'grade',
        'judge_score',
        'judge_rating',
        'llm_score',
        'overall_score',
        'final_score',
        'overall',
      ],
      ['judgment', 'judgement', 'judge_output', 'judge_response', 'evaluation'],
    ],
  },
  referenceScore: {
    help: "the column of the reference's scores",
    names: ['reference_score', ['reference_rating', 'ref_score']],
    lookalikes: /^(?:ref|reference|baseline|gold)[ _-]?(?:score|rating|grade)/i,
  },
  winner: { help: 'the column of verdicts: system, reference or tie', names: ['winner'] },
  category: CATEGORY_ROLE,
  run: { help: 'the column that tells runs apart', names: ['run'] },
  order: { help: 'the column that says which answer was shown first', names: ['order'] },
  judge: { help: 'the column that names the judge', names: ['judge'] },
} as const satisfies Roles;

/** Names that take a role only where two rows would otherwise be the same judgment. */
export const SEPARATING_NAMES = {
  run: ['run_id', 'repeat', 'repetition', 'trial', 'epoch', 'seed', 'attempt'],
  judge: ['judge_model', 'judge_name', 'evaluator', 'grader', 'rater', 'annotator', 'reviewer'].flatMap(
    (name) => [name, `${name}_id`],
  ),
};

/** How a sheet of judgments is read. @internal */
export const sheetOptions = {
  ...roleOptions(JUDGMENT_ROLES),
  systemColumns: option.texts('the columns of scores, where each system has its own', { kind: 'column' }),
  scorePattern: option.text('a regular expression whose group is the score in a text', { value: 'regex' }),
};

export type SheetOptions = CheckedOptions<typeof sheetOptions>;
