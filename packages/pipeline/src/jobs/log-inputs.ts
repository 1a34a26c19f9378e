import { option } from '@floor/core';

export const LOG_INPUTS = {
  name: 'files',
  help: 'tables of task_id, solver and score, with floors named floor:NAME, or the logs or folders of Inspect, lm-eval, lighteval, HELM, promptfoo and other tools',
  many: true,
};

export const weightsOption = option.input(
  'weigh tasks by this table of task_id and weight, as an audit writes it',
);
