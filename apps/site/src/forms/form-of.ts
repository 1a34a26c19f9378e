import { flagOf, type OptionSpec, spellOptions } from '@floor/core';
import { type JobDescription, parseCommandLine } from '@floor/pipeline';
import { manualPath } from '../pages/page.js';
import { type Control, type Form, MAIN } from './form.js';
import { filledIn, spellAsControl } from './spell.js';
import { CONTROL_WORDING, JOB_WORDING, NOT_IN_A_BROWSER } from './wording.js';

const DEFAULT = / \(default: (.+)\)$|; ([^;]+) unless set$/;
// The form shows the shape, and a menu's label says as much as such help does.
const SHAPE = /^(labelled texts|pairs|multiple choice): /;
const PLAIN_HELP = /^(the|a) ([a-z' ]+ column|column of [a-z' ]+|[a-z']+( id| name)?)$/;

const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The site names a job's output folder itself, and offers what is in it as downloads. */
const isOutputFolder = ({ kind, value }: OptionSpec): boolean => kind === 'output' && value === 'dir';

function kindOf({ kind, choices }: OptionSpec): Control['kind'] {
  if (choices) return 'choice';
  if (kind === 'switch' || kind === 'output') return 'toggle';
  if (kind === 'integer' || kind === 'number') return 'number';
  return kind === 'input' ? 'file' : kind === 'column' ? kind : 'text';
}

function controlOf(key: string, spec: OptionSpec): Omit<Control, 'group'> {
  const { kind, many, choices, takesNone, onByDefault } = spec;
  const words = flagOf(key.replace(/Key$/, '')).slice('--'.length);
  const [, given, chosen] = DEFAULT.exec(spec.help) ?? [];
  const help = spec.help.replace(DEFAULT, '').replace(SHAPE, '');
  const sets = kind === 'switch' ? !onByDefault : kind === 'output' ? `${words}.txt` : undefined;
  return {
    key,
    kind: kindOf(spec),
    label: capital(`${onByDefault ? 'no ' : ''}${words.replaceAll('-', ' ')}`),
    help: PLAIN_HELP.test(help) ? undefined : `${capital(help)}.`,
    unset: given ?? chosen,
    multiple: many,
    choices,
    takesNone,
    sets,
  };
}

function controlsOf({ name, inputs, options, required = [] }: JobDescription): Control[] {
  const { input, inView, controls: own = {} } = JOB_WORDING[name] ?? {};
  const groupOf = ({ key, kind }: Omit<Control, 'group'>): Control['group'] => {
    if (required.includes(key)) return 'inputs';
    if (inView && !inView.includes(key)) return 'more';
    return kind === 'column' ? 'columns' : 'settings';
  };
  const declared = Object.entries(options)
    .filter(([key, spec]) => !isOutputFolder(spec) && !NOT_IN_A_BROWSER.includes(key))
    .map(([key, spec]) => ({ ...controlOf(key, spec), ...CONTROL_WORDING[key], ...own[key] }));
  // One that serves another control comes right after it.
  const extras = (served: string): Omit<Control, 'group'>[] =>
    Object.entries(own).flatMap(([key, control]) =>
      control.option === served ? [{ key, ...control } as Control] : [],
    );
  const others = declared.flatMap((control) => [control, ...extras(control.key)]);
  const label = input ?? capital(inputs?.name ?? MAIN);
  return [
    { key: MAIN, kind: 'file', label, group: 'inputs', multiple: inputs?.many, isOptional: inputs?.optional },
    ...others.map((control) => ({ ...control, group: groupOf(control) })),
  ];
}

/** A job's first example. */
function exampleOf({ name, examples }: JobDescription, controls: readonly Control[]): Form['example'] {
  const line = examples.find((each) => each.startsWith(`floor ${name} `));
  return line === undefined ? undefined : filledIn(controls, parseCommandLine(line));
}

/** A job's page, from the job's own declaration. */
export function formOf(job: JobDescription): Form {
  const { name, inputs, options, usesThreads = false } = job;
  const { question, summary, accepts, guide } = JOB_WORDING[name] ?? {};
  const controls = controlsOf(job);
  const spell = (text?: string): string | undefined => text && spellOptions(text, spellAsControl(controls));
  const folders = Object.keys(options).filter((key) => isOutputFolder(options[key]!));
  return {
    name,
    title: capital(name),
    question: question ?? capital(name),
    summary: summary ?? `${job.summary}.`,
    accepts: accepts ?? [[controls[0]!.label, `${capital(inputs?.help ?? '')}.`]],
    guide: manualPath(guide ?? 'commands.md'),
    controls: controls.map((each) => ({ ...each, help: spell(each.help), unset: spell(each.unset) })),
    fixed: Object.fromEntries(folders.map((key) => [key, `${key}/${name}`])),
    usesThreads,
    example: exampleOf(job, controls),
  };
}
