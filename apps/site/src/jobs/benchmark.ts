import { column, type Control, type Job, SEED, type Values } from './job.js';

const CLAIMS = 'examples/certify/claims.jsonl';

const ACCEPTS: Job['accepts'] = [
  ['Labelled texts', 'One or more text columns and a label, with two or more classes.'],
  ['Pairs', 'A right text and a wrong text in each row.'],
  ['Multiple choice', 'Options in a list, a packed cell or a column each, and an answer.'],
];

const INPUTS: Job['inputs'] = [{ kind: 'file', key: 'files', label: 'Benchmark', flag: null }];

const COLUMNS: Control[] = [
  column('textKey', 'Text', { multiple: true, shapes: ['labelled'] }),
  column('labelKey', 'Label', { shapes: ['labelled'] }),
  column('rightKey', 'Right text', { shapes: ['paired'] }),
  column('wrongKey', 'Wrong text', { shapes: ['paired'] }),
  column('choicesKey', 'Options', { multiple: true, shapes: ['choice'] }),
  column('answerKey', 'Answer', { shapes: ['choice'] }),
  column('questionKey', 'Question', { shapes: ['paired', 'choice'] }),
  column('stratumKey', 'Stratum', { unset: 'None', help: 'A category to test within.' }),
  column('groupKey', 'Group', { unset: 'None', help: 'Rows with the same value belong together.' }),
];

const READING: Control[] = [
  column('idKey', 'Id', { unset: 'The position, from 0' }),
  { kind: 'text', key: 'positiveLabel', label: 'Label that counts as 1', shapes: ['labelled'] },
  {
    kind: 'choice',
    key: 'answerBase',
    label: 'Answers count from',
    unset: 'Automatic',
    choices: ['0', '1'],
    numeric: true,
    shapes: ['choice'],
  },
  { kind: 'file', key: 'labelsFile', label: 'Labels in a second file' },
  { kind: 'toggle', key: 'header', sets: false, label: 'The file has no header' },
  { kind: 'toggle', key: 'dropInvalid', sets: true, label: 'Leave out rows that cannot be read' },
];

const SHUFFLED: Control = {
  kind: 'toggle',
  key: 'shuffled',
  sets: true,
  label: 'The harness shuffles options',
  shapes: ['choice'],
};

const DRAWING: Control[] = [
  { kind: 'number', key: 'sample', label: 'Rows to sample', unset: 'All', whole: true, min: 2 },
  { kind: 'number', key: 'nPerm', label: 'Permutation draws', whole: true, min: 1 },
  SEED,
];

const isBalanced = ({ protocol }: Values): boolean => protocol === undefined;

export const AUDIT: Job = {
  name: 'audit',
  title: 'Audit',
  question: 'Is the benchmark sound?',
  summary: 'Find out whether the label can be read off the wording alone, and which words give it away.',
  accepts: ACCEPTS,
  inputs: INPUTS,
  columns: COLUMNS,
  settings: [],
  more: [
    ...READING,
    SHUFFLED,
    { kind: 'file', key: 'against', label: 'An older version to compare' },
    ...DRAWING,
  ],
  example: { files: { files: 'examples/certify/quiz.csv' } },
  guide: 'guides/certify.md',
};

export const CERTIFY: Job = {
  name: 'certify',
  title: 'Certify',
  question: 'Can the benchmark be cleaned?',
  summary: 'Remove the rows that leak, test what is left, and get a certificate that anyone can replay.',
  accepts: ACCEPTS,
  inputs: INPUTS,
  columns: COLUMNS,
  settings: [
    {
      kind: 'choice',
      key: 'protocol',
      label: 'Protocol',
      unset: 'balanced',
      choices: ['v1', 'v1.1'],
      help: 'v1 and v1.1 reproduce published FLOOR certificates.',
    },
  ],
  more: [
    ...READING,
    { ...SHUFFLED, when: isBalanced },
    { kind: 'toggle', key: 'filter', sets: false, label: 'Remove nothing: test the rows as they are' },
    { kind: 'number', key: 'tolerance', label: 'Tolerance, as A*', unset: '0.55', when: isBalanced },
    {
      kind: 'file',
      key: 'readerScores',
      label: 'Your own readers’ scores',
      multiple: true,
      when: isBalanced,
    },
    { kind: 'file', key: 'scores', label: 'Models’ scores, to compare rankings', multiple: true },
    { kind: 'text', key: 'name', label: 'Name on the certificate' },
    ...DRAWING,
  ],
  example: { files: { files: CLAIMS } },
  guide: 'guides/certify.md',
};

export const VERIFY: Job = {
  name: 'verify',
  title: 'Verify',
  question: 'Does the certificate hold?',
  summary: 'Replay a certificate on its source file, and compare every figure.',
  accepts: [
    ['A certificate', 'The certificate.json from this site or from the command line.'],
    ['Its source', 'The file that was certified, before any row was removed. It is matched by its hash.'],
  ],
  inputs: [
    { kind: 'file', key: 'files', label: 'Certificate', flag: null },
    { kind: 'file', key: 'source', label: 'Source file' },
  ],
  columns: [],
  settings: [
    {
      kind: 'file',
      key: 'with',
      label: 'Further inputs',
      multiple: true,
      help: 'Labels, a subset or scores, if the certificate records any.',
    },
  ],
  more: [],
  // The site's build makes this certificate, at the path where the certify example's command writes it.
  example: { files: { files: 'out/certify/certificate.json', source: CLAIMS } },
  guide: 'guides/certify.md',
};
