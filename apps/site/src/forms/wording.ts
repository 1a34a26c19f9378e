// What the site says better than a job's own declaration can. A job or an option that is missing here still shows.
import { readingOptions } from '@floor/certify';
import type { Control, Form } from './form.js';

export interface JobWording extends Partial<Pick<Form, 'question' | 'summary' | 'accepts'>> {
  /** The label of the job's own files. */
  input?: string;
  /** Its page under docs/. */
  guide?: string;
  /** The options that are in view from the start. The others are under "More settings". */
  inView?: readonly string[];
  /** Wording that is this job's alone, and controls that are no option of it. */
  controls?: Record<string, Partial<Control>>;
}

const BENCHMARK = {
  input: 'Benchmark',
  guide: 'guides/certify.md',
  accepts: [
    ['Labelled texts', 'One or more text columns and a label, with two or more classes.'],
    ['Pairs', 'A right text and a wrong text in each row.'],
    ['Multiple choice', 'Options in a list, a packed cell or a column each, and an answer.'],
    ['A data set’s folder', 'Its test split is read, and the readers learn from its training split.'],
  ],
  controls: {
    idKey: { label: 'Row id' },
    textKey: { shapes: ['labelled'] },
    labelKey: { shapes: ['labelled'] },
    positiveLabel: { shapes: ['labelled'] },
    rightKey: { label: 'Right text', shapes: ['paired'] },
    wrongKey: { label: 'Wrong text', shapes: ['paired'] },
    choicesKey: { label: 'Options', shapes: ['choice'] },
    answerKey: { shapes: ['choice'] },
    answerBase: { label: 'Answers count from', shapes: ['choice'] },
    questionKey: { shapes: ['paired', 'choice'] },
    shuffled: { label: 'The harness shuffles options', shapes: ['choice'] },
  },
} satisfies JobWording;
const SHAPE_KEYS = ['textKey', 'labelKey', 'rightKey', 'wrongKey', 'choicesKey', 'answerKey', 'questionKey'];
const BENCHMARK_KEYS = [...SHAPE_KEYS, 'stratumKey', 'groupKey', 'train', 'embeddings'];
const LOG_KEYS = ['taskKey', 'solverKey', 'scoreKey'];
const JUDGMENT_KEYS = ['itemKey', 'systemKey', 'scoreKey', 'referenceScoreKey'];
const READING_KEYS = Object.keys(readingOptions).filter((key) => key.endsWith('Key'));

const RUN_LOGS: Form['accepts'] = [
  ['A run log', 'A table with a task, a system and a score. Floors are the systems named floor:something.'],
  ['Other tools’ logs', 'Inspect, lm-eval, promptfoo and others, as they are, in files or folders.'],
];

export const JOB_WORDING: Readonly<Record<string, JobWording>> = {
  audit: {
    ...BENCHMARK,
    question: 'Is the benchmark sound?',
    summary: 'Find out whether the label can be read off the wording alone, and which words give it away.',
    inView: [...BENCHMARK_KEYS, 'emitWeights'],
  },
  certify: {
    ...BENCHMARK,
    question: 'Can the benchmark be cleaned?',
    summary: 'Remove the rows that leak, test what is left, and get a certificate that anyone can replay.',
    inView: [...BENCHMARK_KEYS, 'protocol'],
    controls: {
      ...BENCHMARK.controls,
      source: { label: 'The whole set' },
      name: { label: 'Name on the certificate' },
      taskKey: { kind: 'text', label: 'Task column of the scores' },
      solverKey: { kind: 'text', label: 'Solver column of the scores' },
      scoreKey: { kind: 'text', label: 'Score column of the scores' },
    },
  },
  repair: {
    ...BENCHMARK,
    question: 'Can the benchmark be mended?',
    summary: 'Fix what can be fixed by rule, and get a worksheet of the rows that need a person’s edit.',
    guide: 'guides/repair.md',
    inView: [...BENCHMARK_KEYS, 'apply', 'progress'],
  },
  verify: {
    input: 'Certificate',
    question: 'Does the certificate hold?',
    summary: 'Check a certificate against its source file, or challenge it with a stronger reader.',
    accepts: [
      ['A certificate', 'The certificate.json from this site or from the command line, or its whole folder.'],
      ['Its source', 'The file that was certified, before any row was removed. It is matched by its hash.'],
      ['Its other inputs', 'The training split, the vectors.jsonl or the labels, if it was made with them.'],
      ['The kept rows', 'If you add them, they are compared with what the replay writes.'],
    ],
    guide: 'guides/certify.md',
    inView: ['kept', 'with'],
    controls: {
      source: { label: 'Source file' },
      with: { label: 'Further inputs', help: 'The others that it was made from, such as a training split.' },
      train: { label: 'A training split, as a challenge' },
      kept: { label: 'Kept rows', help: undefined },
    },
  },
  lift: {
    guide: 'guides/lift.md',
    input: 'Run logs',
    question: 'Did the system beat nothing?',
    summary: 'Measure how far each system is above a solver that does no work, task by task.',
    accepts: RUN_LOGS,
    inView: [...LOG_KEYS, 'bar', 'weights', 'human'],
    controls: { lock: { label: 'The pack’s lock', help: undefined } },
  },
  compare: {
    guide: 'guides/compare.md',
    input: 'Run logs',
    question: 'Is the new model better?',
    summary:
      'Compare a candidate with a baseline on the same tasks, or rank many, with an interval for each rank.',
    accepts: RUN_LOGS,
    inView: [...LOG_KEYS, 'baseline', 'candidate', 'margin', 'weights'],
  },
  power: {
    guide: 'guides/compare.md',
    input: 'Logs of a pilot, if there are any',
    question: 'How many tasks are enough?',
    summary: 'Before any run, learn how many tasks would show a gain, or what gain so many can show.',
    accepts: [['No file', 'Give a gain or a number of tasks, and it says what it assumes.'], ...RUN_LOGS],
    inView: ['gain', 'tasks', 'margin', 'scale', 'baseline', 'candidate'],
  },
  items: {
    guide: 'guides/items.md',
    input: 'Several systems’ results',
    question: 'Which keys are wrong?',
    summary: 'Find the questions that every system solves, and those whose key most systems dispute.',
    accepts: [
      ['Results', 'A table with a task, a system, a score and the option that was picked.'],
      ...RUN_LOGS.slice(1),
    ],
    inView: [...LOG_KEYS, 'pickKey', 'benchmark', 'apply'],
    controls: {
      benchmarkKey: { label: 'Benchmark column' },
      apply: { label: 'The sheet of suspects, filled in' },
      ...Object.fromEntries(READING_KEYS.map((key) => [key, { kind: 'text' as const }])),
    },
  },
  judge: {
    guide: 'guides/judge.md',
    input: 'Judgments',
    question: 'What is a judge’s score worth?',
    summary: 'Take out the points that a blank answer is given, and check the judge for bias.',
    accepts: [
      ['Judgments', 'A table with item, system, score and reference_score.'],
      ['Other tools’ files', 'MT-Bench, Vicuna, AlpacaEval, Arena-Hard, Prometheus and BOAR, as they are.'],
    ],
    inView: [...JUDGMENT_KEYS, 'scale', 'reference', 'bar', 'human', 'emitSample'],
    controls: { lock: { label: 'The plan’s lock', help: undefined }, reference: { names: 'system' } },
  },
  drift: {
    guide: 'guides/drift.md',
    input: 'Observations',
    question: 'Did the answers change?',
    summary: 'Test whether answers moved between waves by more than repeats differ anyway.',
    accepts: [
      ['Observations', 'A table with question_id, engine, wave, draw and text, with repeats in each wave.'],
      ['A release', 'The tables from an earlier run, which are recomputed.'],
    ],
    inView: ['idKey', 'engineKey', 'waveKey', 'drawKey', 'textKey', 'early', 'late', 'embeddings'],
    controls: {
      idKey: { label: 'Question id' },
      textKey: { label: 'Answer' },
      noStopwords: { kind: 'toggle', label: 'Ignore no words', option: 'stopwords', sets: 'none' },
    },
  },
};

const OF_A_MODEL = ['embeddingPooling', 'embeddingPrefix', 'embeddingModel', 'apiKeyEnv', 'emitVectors'];
/** Options for running a model, asking an endpoint or replacing files, which no page of the site does. */
export const NOT_IN_A_BROWSER: readonly string[] = [...OF_A_MODEL, 'force'];

/** By option, in whichever job has it. */
export const CONTROL_WORDING: Readonly<Record<string, Partial<Control>>> = {
  against: { label: 'An older version to compare' },
  apply: { label: 'An edited worksheet', help: undefined },
  asFloor: { label: 'Systems to take as floors', names: 'system' },
  baseline: { names: 'system' },
  candidate: { names: 'system' },
  card: { label: 'Write a data set card', sets: 'README.md' },
  deriveFloors: { label: 'Work out no floors from the targets', help: undefined },
  dropInvalid: { label: 'Leave out rows that cannot be read', help: undefined },
  eachWave: { label: 'Compare only two waves', help: undefined },
  early: { label: 'Earlier wave', help: undefined, names: 'wave' },
  embeddings: {
    kind: 'file',
    label: 'Vectors',
    help: 'An embedding model’s vectors of these texts, as the floor command wrote them. The site runs no model.',
  },
  emitCues: { label: 'Write every row of every cue', sets: 'cues.csv', help: undefined },
  emitFloor: { label: 'Write the classifier’s scores', sets: 'floor.jsonl' },
  emitRows: { label: 'Write the rows and their folds', sets: 'rows.jsonl' },
  emitSample: { label: 'Write a sheet for people to label', sets: 'to-label.csv', help: undefined },
  emitWeights: {
    label: 'Write weights for the rows',
    sets: 'weights.csv',
    help: 'They take the cues out of a score, on the Lift and Compare pages.',
  },
  filter: { label: 'Remove nothing' },
  header: { label: 'The file has no header', help: undefined },
  human: { label: 'People’s labels' },
  labelsFile: { label: 'Labels in a second file' },
  late: { label: 'Later wave', help: undefined, names: 'wave' },
  noTrain: { label: 'Leave out the folder’s training split', help: undefined },
  nPerm: { label: 'Permutation draws' },
  on: { label: 'Channels that set the verdict' },
  progress: { label: 'The repair.json that came with it', help: 'It holds the edits of earlier rounds.' },
  protocol: { help: 'v1 and v1.1 are FLOOR as it was published.', unset: undefined },
  readerScores: { label: 'Your own readers’ scores' },
  solverKey: { label: 'System' },
  sample: { label: 'Rows to sample' },
  scores: { label: 'Models’ scores' },
  sigmaRun: { label: 'Known SD between runs' },
  stopwords: { label: 'Words to ignore' },
  train: { label: 'Training split', help: 'The readers learn from it, as a tuned model would.' },
  urlsKey: { label: 'Cited URLs' },
};
