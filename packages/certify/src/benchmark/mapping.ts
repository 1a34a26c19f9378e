import { type Option, option, roleOptions } from '@floor/core';
import * as z from 'zod';

/** The roles that take one column. Their usual names depend on the shape, so `recognise` finds those. */
export const ROLES = {
  label: { help: 'labelled texts: the label column', names: [] },
  right: { help: 'pairs: the column of right texts', names: [] },
  wrong: { help: 'pairs: the column of wrong texts', names: [] },
  answer: { help: 'multiple choice: the answer column', names: [] },
  question: { help: 'the question column', names: [] },
  passage: { help: 'a passage that is read before the question', names: [] },
  stratum: { help: 'a category to test within', names: [] },
  group: { help: 'rows with the same value share a fold', names: [] },
  id: {
    help: 'the id that joins rows to run logs (default: the id column, or else the position from 0)',
    names: [],
  },
} as const;

const keys = roleOptions(ROLES);
const COLUMNS = { kind: 'column', takesNone: true } as const;

/**
 * The options that say how a table is read as a benchmark. A certificate's replay line lists them in this order.
 * @internal
 */
export const readingOptions = {
  textKey: option.texts('labelled texts: a text column', COLUMNS),
  labelKey: keys.labelKey,
  positiveLabel: option.text('labelled texts: the positive one of two classes', { value: 'label' }),
  rightKey: keys.rightKey,
  wrongKey: keys.wrongKey,
  choicesKey: option.texts(
    'multiple choice: a list column or a packed cell, or else one column for each option',
    COLUMNS,
  ),
  answerKey: keys.answerKey,
  answerBase: option.integer('multiple choice: whether answers count from 0 or 1', {
    min: 0,
    max: 1,
  }) as Option<0 | 1>,
  questionKey: keys.questionKey,
  passageKey: keys.passageKey,
  stratumKey: keys.stratumKey,
  groupKey: keys.groupKey,
  idKey: keys.idKey,
  dropInvalid: option.switch('leave out rows that cannot be read, and record them'),
};

/** Which columns play which role. Whatever is left out is recognised from the column names. @internal */
export const mappingSchema = z.strictObject({ ...readingOptions, answerBase: z.literal([0, 1]).optional() });

/** Which columns hold a benchmark's texts, labels and groups. */
export type Mapping = z.infer<typeof mappingSchema>;
