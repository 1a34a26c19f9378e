import type { Flag } from '../command.js';

/** The flags that say how to read a table as a benchmark. */
export const BENCHMARK_FLAGS: readonly Flag[] = [
  { flags: '--text-key <key>', description: 'labelled texts: a text column (repeatable)', type: 'list' },
  { flags: '--label-key <key>', description: 'labelled texts: the label column' },
  { flags: '--positive-label <value>', description: 'labelled texts: the label that counts as 1' },
  { flags: '--right-key <key>', description: 'pairs: the column of right texts' },
  { flags: '--wrong-key <key>', description: 'pairs: the column of wrong texts' },
  {
    flags: '--choices-key <key>',
    description: 'multiple choice: a list column or a packed cell; repeat it for one column per option',
    type: 'list',
  },
  { flags: '--answer-key <key>', description: 'multiple choice: the answer column' },
  {
    flags: '--answer-base <n>',
    description: 'multiple choice: whether answers count from 0 or 1',
    type: 'integer',
    min: 0,
  },
  { flags: '--question-key <key>', description: 'the question column' },
  { flags: '--stratum-key <key>', description: 'a category to test within' },
  { flags: '--group-key <key>', description: 'rows with the same value here belong together' },
  { flags: '--id-key <key>', description: 'the id column (default: the position, from 0)' },
  { flags: '--labels-file <file>', description: 'a second file with one label or answer per row' },
  { flags: '--no-header', description: 'the file has no header; its columns are 1, 2, …' },
  { flags: '--drop-invalid', description: 'leave out rows that cannot be read, and record them' },
];
