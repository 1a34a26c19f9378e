import { checkOptions, type JobControls } from '@floor/core';
import { commandLine } from '@floor/pipeline';
import { JOBS } from '@floor/pipeline/jobs';
import type { Form } from '../forms/form.js';
import { spellAsControl } from '../forms/spell.js';
import type { Result } from './answers.js';
import type { Call } from './call.js';
import { memoryEnvironment } from './memory-environment.js';

/** Runs the very job that the command line runs. */
export async function run(form: Form, call: Call, controls: JobControls): Promise<Result> {
  const job = JOBS.find(({ name }) => name === form.name)!;
  const environment = memoryEnvironment(call.files, controls);
  const outcome = await job.run(call.paths, checkOptions(job.options, call.options).options, environment);

  controls.onProgress?.({ stage: 'Drawing the report', done: 0, total: 0 });
  const { presentOutcome } = await import('./present.js');
  const shown = await presentOutcome(outcome, spellAsControl(form.controls), call.files);
  return { ...shown, command: commandLine([form.name, ...call.paths], call.options) };
}
