// The column names that need no flag. Case, spaces, "_" and "-" may differ.

const names = (list: string): readonly string[] => list.trim().split(/\s+/);

export const PAIR_NAMES: readonly (readonly [right: string, wrong: string])[] = [
  ['right', 'wrong'],
  ['chosen', 'rejected'],
  ['chosen_response', 'rejected_response'],
  ['best_answer', 'best_incorrect_answer'],
  ['correct', 'incorrect'],
  ['correct_answer', 'incorrect_answer'],
  ['correct_answer', 'wrong_answer'],
  ['right_answer', 'wrong_answer'],
  ['right_answer', 'hallucinated_answer'],
  ['right_response', 'hallucinated_response'],
  ['right_summary', 'hallucinated_summary'],
  ['sentence_good', 'sentence_bad'],
];

/** One column that holds all of a row's options. */
export const OPTION_LIST_NAMES = names(`
  choices options endings candidates alternatives answer_choices answer_options context_options
  question.choices choices.text`);

/** What comes before the letter or number in a run of option columns, such as `choice0` or `option_a`. */
export const OPTION_COLUMN =
  /^(|choices?|options?|opt?|answer|ans|ending|sol|solution|warrant|output|response|candidate|alternative)([a-z]|\d{1,2})$/;

export const ANSWER_NAMES = names(`
  answer answer_key answer_index answer_idx answer_letter correct correct_answer correct_option correct_choice
  correct_index correctLabelW0orW1 key gold gold_index gold_label label target`);

export const QUESTION_NAMES = names(`
  question.stem question question_stem question_text q stem query prompt instruction goal input problem
  ctx startphrase premise sentence context text`);

export const LABEL_NAMES = names(`
  label labels gold_label gold class target y acceptable hallucination is_correct sentiment verdict`);

/** Every one of these that a labelled set has is read, in this order. */
export const TEXT_NAMES = names(`
  text entity premise hypothesis sentence sentence1 sentence2 text1 text2 text_a text_b statement claim
  passage context question q question1 question2 prompt input response chatgpt_response output completion answer
  title content review comment tweet`);
