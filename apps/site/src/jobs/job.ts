import type { Shape } from '@floor/certify';
import { flagOf } from '@floor/core';

export type JobName = 'audit' | 'certify' | 'verify' | 'lift' | 'judge' | 'drift';

export type Value = string | string[] | boolean | File[];
/** What the user has set, by each control's key. What is absent is left to Floor. */
export type Values = Readonly<Record<string, Value | undefined>>;

interface Common {
  /** The camel-cased flag, as the pipeline takes it. */
  key: string;
  label: string;
  help?: string;
  /** The flag, where the key does not give it. Null if the command line has none for this. */
  flag?: string | null;
  /** It shows, and counts, only for these shapes of benchmark. */
  shapes?: readonly Shape[];
  /** It shows, and counts, only while this holds. */
  when?: (values: Values) => boolean;
}

export type Control = Common &
  (
    | { kind: 'file'; multiple?: boolean }
    | { kind: 'column'; multiple?: boolean; unset: string; none?: boolean }
    | { kind: 'choice'; unset: string; choices: readonly string[]; numeric?: boolean }
    | { kind: 'text'; unset?: string; multiple?: boolean }
    | { kind: 'number'; unset?: string; whole?: boolean; min?: number }
    /** `sets` is what the option becomes when the box is ticked. */
    | { kind: 'toggle'; sets: boolean }
  );

export type ControlOf<Kind extends Control['kind']> = Extract<Control, { kind: Kind }>;

/** A job as data: its page, its controls and its example. */
export interface Job {
  name: JobName;
  title: string;
  question: string;
  summary: string;
  /** What a file must hold, shown until there is one. */
  accepts: readonly (readonly [kind: string, description: string])[];
  /** The files that it cannot run without. The first are the command's arguments. */
  inputs: readonly [ControlOf<'file'>, ...ControlOf<'file'>[]];
  columns: readonly Control[];
  settings: readonly Control[];
  more: readonly Control[];
  /** Paths from the repository root, by control, and other settings. */
  example: { files: Record<string, string>; values?: Values };
  /** Its page under docs/. */
  guide: string;
}

export const SEED: Control = { kind: 'number', key: 'seed', label: 'Seed', whole: true, min: 0 };

export const column = (key: string, label: string, more: Partial<ControlOf<'column'>> = {}): Control => ({
  kind: 'column',
  key,
  label,
  unset: 'Automatic',
  ...more,
});

export const controlsOf = (job: Job): Control[] => [
  ...job.inputs,
  ...job.columns,
  ...job.settings,
  ...job.more,
];

export const filesIn = (value: Value | undefined): File[] => (value ?? []) as File[];

export function flagOfControl(control: Control): string | null {
  if (control.flag !== undefined) return control.flag;
  const flag = flagOf(control.key);
  return control.kind === 'toggle' && !control.sets ? flag.replace('--', '--no-') : flag;
}
