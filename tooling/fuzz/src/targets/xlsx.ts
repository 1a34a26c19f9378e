import { unzipSync, zipSync } from 'fflate';
import { readAndWrite } from '../checks.js';
import { mutate } from '../mutate.js';
import { fixture, type Target } from '../target.js';

export const xlsx: Target = {
  name: 'xlsx',
  weight: 15,
  examples: ['report.xlsx', 'quiz.openpyxl.xlsx', 'formula.xlsx'].map(fixture),
  mutate(bytes, random) {
    const parts = unzipSync(bytes, { filter: ({ name }) => /^xl\/(?!theme)/.test(name) });
    const names = Object.keys(parts);
    const name = names[random.below(names.length)]!;
    return zipSync(
      { ...parts, [name]: mutate(parts[name]!, random) },
      { level: 0, mtime: '2000-01-01T00:00' },
    );
  },
  run: readAndWrite,
};
