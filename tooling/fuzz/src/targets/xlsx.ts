import { readAndWrite } from '../checks.js';
import { mutateEntry } from '../mutate.js';
import { fixture, type Target } from '../target.js';

export const xlsx: Target = {
  name: 'xlsx',
  weight: 15,
  examples: ['report.xlsx', 'quiz.openpyxl.xlsx', 'formula.xlsx'].map(fixture),
  mutate: (bytes, random) => mutateEntry(bytes, random, /^xl\/(?!theme)/),
  run: readAndWrite,
};
