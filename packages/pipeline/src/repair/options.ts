import { auditOptions, repairOptions } from '@floor/certify';
import { option } from '@floor/core';
import { datasetOptions } from '../dataset/options.js';
import { benchmarkOptions, trainOptions } from '../jobs/benchmark-options.js';
import { folderOptions } from '../output-folder.js';
import { embeddingOptions } from '../vectors/options.js';

export const repairJobOptions = {
  ...folderOptions('the folder for the repaired rows and the worksheet'),
  apply: option.input('an edited worksheet, or the sheet of floor items, to fold in'),
  progress: option.input('the repair.json that came with it, if it is not beside it or in `out`'),
  ...repairOptions,
  ...benchmarkOptions,
  ...datasetOptions,
  ...trainOptions,
  ...embeddingOptions,
  ...auditOptions,
};
