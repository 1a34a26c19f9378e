import { readingOptions } from '@floor/certify';
import { type CheckedOptions, option, roleOptions } from '@floor/core';
import { PACK_ROLES } from '@floor/lift';
import { splitOptions } from '../dataset/options.js';

const { inputKey, targetKey } = roleOptions(PACK_ROLES);

/** How a file is read as tasks. A lock records these. */
export const packReadingOptions = {
  inputKey,
  targetKey,
  targetSeparator: option.text('what stands between several accepted answers in one cell, such as |'),
  targetLists: option.choice(
    ['any', 'whole'],
    'whether a list as a target accepts any of its members, or is the whole answer',
  ),
  shuffleOptions: option.switch("show options in a fixed random order, not the file's"),
  ...splitOptions,
  ...readingOptions,
  header: option.switch('the file has no header; its columns are 1, 2, …', { onByDefault: true }),
};

export type PackReading = CheckedOptions<typeof packReadingOptions>;

export const repeatsOption = option.integer('runs of each task by each solver (default: 1)', {
  min: 1,
  max: 1000,
});
