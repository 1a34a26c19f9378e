// The column names that need no flag. Case, spaces, "_" and "-" may differ.

const names = (list: string): readonly string[] => list.trim().split(/\s+/);

/** The names by which pairs and multiple choice are known. */
export interface ShapeNames {
  pairs: readonly (readonly [right: string, wrong: string])[];
  /** One column that holds all of a row's options. */
  optionLists: readonly string[];
  /** What comes before the letter or number in a run of option columns, such as `choice0` or `option_a`. */
  optionColumn: RegExp;
  answers: readonly string[];
}

const PAIR_NAMES: ShapeNames['pairs'] = [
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

const OPTION_LIST_NAMES = names(`
  choices options endings candidates alternatives answer_choices answer_options context_options
  question.choices choices.text`);

const OPTION_COLUMN =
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

export const COMMON_NAMES: ShapeNames = {
  pairs: PAIR_NAMES,
  optionLists: OPTION_LIST_NAMES,
  optionColumn: OPTION_COLUMN,
  answers: ANSWER_NAMES,
};

/** These are tried where the common names find neither pairs nor options with their answers. */
export const RARER_NAMES: ShapeNames = {
  pairs: [
    ['text_chosen', 'text_rejected'],
    ['chosen_text', 'rejected_text'],
    ['response_chosen', 'response_rejected'],
    ['chosen_messages', 'rejected_messages'],
    ['preferred', 'dispreferred'],
  ],
  optionLists: [
    ...OPTION_LIST_NAMES,
    ...names('choice answers choice_list option_list multiple_choice_targets mc1_targets.choices'),
  ],
  optionColumn:
    /^(|choices?|options?|opt?|(?:mc)?answer|ans|ending|hyp|hypothesis|sentencequiz|response|conversation|completion|summary)([a-z]|\d{1,2})$/,
  answers: [
    ...ANSWER_NAMES,
    ...names(`
      cop answer_label answer_id answer_option correct_answer_num correct_answer_id correct_answer_index
      correct_letter right_answer gold_answer ground_truth solution output multiple_choice_scores
      mc1_targets.labels ideal answer_right_ending better_response_id winner preference preferred`),
  ],
};

/** The right option's own column, and the wrong ones' columns or list. */
export const RIGHT_OPTION_NAMES = names('correct_answer right_answer correct correct_option answer');
export const WRONG_OPTION_COLUMN =
  /^(?:distractor|(?:incorrect|wrong)(?:answer|option|choice)?)(?:s|\d{1,2})$/;

export const PASSAGE_NAMES = names(`
  passage article context story paragraph para narrative document flores_passage dialogue premise text`);

export const CHAT_NAMES = names('conversations conversation history context_messages inputs');

/** The names that a question has only where something answers it. */
export const PROMPT_NAMES = names('question query prompt input instruction problem');

export const FREE_FORM_NAMES = names(`
  answer answers target solution reference reference_answer ground_truth ideal gold output
  final_answer expected_output canonical_solution code patch completion`);

export const ID_NAMES = names(`
  id task_id question_id qid uid uuid guid record_id example_id item_id sample_id prompt_id pair_id instance_id
  id_string idx`);
