import type { Shape } from '@floor/certify';

/** One dropped file, or a folder and the files below it. A file's name is its whole path. */
export interface Dropped {
  path: string;
  files: File[];
  isExample?: boolean;
}

export type Value = string | string[] | boolean | Dropped[];
/** What the user has set, by each control's key. What is absent is left to Floor. */
export type Values = Readonly<Record<string, Value | undefined>>;

/** The key of the control that holds a job's own files, which are the command's arguments. */
export const MAIN = 'files';

export interface Control {
  /** The key of the job's option. */
  key: string;
  kind: 'file' | 'column' | 'choice' | 'text' | 'number' | 'toggle';
  label: string;
  /** The part of the form that it stands in. A job cannot run without its `inputs`. */
  group: 'inputs' | 'columns' | 'settings' | 'more';
  help?: string;
  /** What Floor does if it is left alone. */
  unset?: string;
  multiple?: boolean;
  choices?: readonly string[];
  takesNone?: boolean;
  /** What a toggle's option becomes when the box is ticked. */
  sets?: string | boolean;
  /** The option that it sets, where two controls share one. */
  option?: string;
  /** It shows, and counts, only for these shapes of benchmark. */
  shapes?: readonly Shape[];
  /** The kind of name that it takes, of which the chosen files have a list. */
  names?: 'system' | 'wave';
  /** The job runs without it, though it is one of the `inputs`. */
  isOptional?: boolean;
}

/** A job's page, as plain data. */
export interface Form {
  name: string;
  title: string;
  question: string;
  summary: string;
  /** What a file must hold, shown until there is one. */
  accepts: readonly (readonly [kind: string, description: string])[];
  /** From the site's root. */
  guide: string;
  controls: readonly Control[];
  /** Options that the site always sets. */
  fixed: Readonly<Record<string, string>>;
  usesThreads: boolean;
  /** Paths from the site's root by control, and other settings. */
  example?: { files: Record<string, string[]>; values: Values };
}

export const SHAPE_NAMES: Readonly<Record<Shape, string>> = {
  labelled: 'Labelled texts',
  paired: 'Pairs',
  choice: 'Multiple choice',
};

/** A file that was made here, as if it had been dropped. */
export const asDropped = (path: string, content: Blob): Dropped => ({
  path,
  files: [new File([content], path)],
});

export const droppedIn = (value: Value | undefined): Dropped[] => (value ?? []) as Dropped[];

/** Everything that was dropped on a form. */
export const allDropped = ({ controls }: Form, values: Values): Dropped[] =>
  controls.flatMap(({ kind, key }) => (kind === 'file' ? droppedIn(values[key]) : []));
