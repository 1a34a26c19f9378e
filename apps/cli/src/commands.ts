import { type OptionSpec, present, spellOptions } from '@floor/core';
import { type AnyJob, spellAsFlag } from '@floor/pipeline';
import { JOBS } from '@floor/pipeline/jobs';
import type { Command, Flag } from './command.js';
import { COMMON_OPTIONS, flagSpeller } from './common-options.js';
import { demo } from './demo.js';

export const CLI_JOBS: readonly AnyJob[] = [demo, ...JOBS];

const spell = flagSpeller([COMMON_OPTIONS, ...CLI_JOBS.map((job) => job.options)].flatMap(Object.keys));

const VALUE_NAMES = {
  text: 'text',
  number: 'x',
  integer: 'n',
  scale: 'min-max',
  column: 'key',
  input: 'file',
  output: 'file',
};

function groupOf(key: string, { kind }: OptionSpec): string {
  if (key in COMMON_OPTIONS) return 'Every command:';
  return kind === 'column' ? 'Columns (the usual names need no flag):' : 'Options:';
}

/** The help, with what else there is to know in one pair of brackets. */
function descriptionOf({ help, choices, many }: OptionSpec, isRequired: boolean): string {
  const [text, byDefault] = spellOptions(help, spell).split(/ \((default: .+)\)$/);
  const notes = present([choices?.join(', '), byDefault, many && 'repeatable', isRequired && 'required']);
  return notes.length > 0 ? `${text} (${notes.join('; ')})` : text!;
}

function flagFor(key: string, spec: OptionSpec, isRequired: boolean): Flag {
  const { kind, choices, many, onByDefault } = spec;
  const name = spellAsFlag(key, onByDefault ? false : undefined)!;
  return {
    flags: kind === 'switch' ? name : `${name} <${spec.value ?? (choices ? 'name' : VALUE_NAMES[kind])}>`,
    name,
    key,
    ...(onByDefault && { opposite: spellAsFlag(key, undefined) }),
    description: descriptionOf(spec, isRequired),
    type: many ? 'list' : undefined,
    kind,
    group: groupOf(key, spec),
  };
}

export function commandOf(job: AnyJob): Command {
  const { name, summary, inputs, required = [], examples, callsOut } = job;
  const argument: Command['argument'] = inputs && [
    inputs.optional ? `[${inputs.name}...]` : `<${inputs.name}${inputs.many ? '...' : ''}>`,
    spellOptions(inputs.help, spell),
  ];
  const options = Object.entries({ ...job.options, ...COMMON_OPTIONS });
  const flags = options.map(([key, { spec }]) => flagFor(key, spec, required.includes(key)));
  return { name, summary, argument, flags, examples, callsOut };
}
