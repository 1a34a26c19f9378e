import {
  type CheckedOptions,
  InputError,
  optionName,
  type OptionShape,
  type OptionSpec,
  refuse,
} from '@floor/core';
import type * as z from 'zod';
import type { Environment } from './environment.js';
import type { Outcome } from './outcome.js';

/** What a job says of itself, as plain data. Flags, forms, config schemas and the reference are made from it. */
export interface JobDescription {
  /** One word, or two for a subcommand such as `freeze pack`. */
  name: string;
  summary: string;
  /** The files that it works on, if any. */
  inputs?: { name: string; help: string; many?: boolean; optional?: boolean };
  options: Record<string, OptionSpec>;
  /** The options that must be given. */
  required?: readonly string[];
  /** Command lines that work on examples/. A test runs them. */
  examples: readonly string[];
  /** It shares its work among threads, which may as well start while it loads. */
  usesThreads?: boolean;
  /** It runs commands or asks endpoints, and logs as it goes. So it cannot run in a browser, or be cut off. */
  callsOut?: boolean;
}

type Checked<Shape extends OptionShape, Needed extends keyof Shape> = CheckedOptions<Shape> &
  Required<Pick<CheckedOptions<Shape>, Needed>>;

/** One command of Floor. */
export interface Job<
  Shape extends OptionShape = OptionShape,
  Needed extends keyof Shape & string = never,
> extends Omit<JobDescription, 'options' | 'required'> {
  options: Shape;
  required?: readonly Needed[];
  /** The keys of its result that other programs may rely on. No run needs it, so it is loaded when asked for. */
  result?: () => Promise<z.ZodType>;
  /** Takes checked options. It should import its code when called, so that other jobs start without it. */
  run(paths: readonly string[], options: Checked<Shape, Needed>, environment: Environment): Promise<Outcome>;
}

/** A job of the list, whatever its options. */
export type AnyJob = Omit<Job, 'required'> & Pick<JobDescription, 'required'>;

/** Types a job's `run` by its options, and makes it refuse a call that lacks a required one. */
export function defineJob<Shape extends OptionShape, Needed extends keyof Shape & string = never>(
  job: Job<Shape, Needed>,
): AnyJob {
  return {
    ...job,
    async run(paths, options, environment) {
      const lacking = (job.required ?? []).filter((key) => options[key] === undefined);
      const faults = lacking.map((key) => ({
        code: 'missing_flag',
        message: `Give ${optionName(key)}: ${job.options[key]!.spec.help}.`,
        option: key,
      }));
      if (faults.length > 0) throw new InputError(faults);
      return job.run(paths, options as Checked<Shape, Needed>, environment);
    },
  };
}

export function describeJob(job: AnyJob): JobDescription {
  const { name, summary, inputs, required, examples, usesThreads, callsOut } = job;
  const options = Object.fromEntries(Object.entries(job.options).map(([key, { spec }]) => [key, spec]));
  return { name, summary, inputs, options, required, examples, usesThreads, callsOut };
}

/** Whether a job turns files into a result and does no more. The site and Python offer these. */
export const isSelfContained = ({ name, callsOut }: Pick<JobDescription, 'name' | 'callsOut'>): boolean =>
  !callsOut && !name.startsWith('freeze ');

/** Refuses a file that means nothing without another, so that no verdict seems to cover it. */
export function refuseAlone(file: string | undefined, needs: string, other: string | undefined): void {
  if (file !== undefined && other === undefined)
    refuse('missing_flag', `It is of use only with ${optionName(needs)}.`, { file, option: needs });
}
