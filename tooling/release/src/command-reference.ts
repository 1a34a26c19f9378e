import { groupBy } from '@floor/core';
import type { Command, Flag } from '../../../apps/cli/src/command.js';
import { CLI_JOBS, commandOf } from '../../../apps/cli/src/commands.js';
import { COMMON_OPTIONS } from '../../../apps/cli/src/common-options.js';

type Entry = Pick<Flag, 'flags' | 'description'>;

const COMMANDS = CLI_JOBS.map(commandOf);
const isCommon = ({ key }: Flag): boolean => key in COMMON_OPTIONS;

const cell = (text: string): string => text.replace(/[|<*]/g, '\\$&');

const rowOf = ({ flags, description }: Entry): string => `| \`${flags}\` | ${cell(description)} |`;

const tableOf = (heading: string, flags: readonly Entry[]): string =>
  [`| ${heading} | Meaning |`, '| --- | --- |', ...flags.map(rowOf)].join('\n');

const LEAST_SHARED = 6;
const textOf = ({ flags, description }: Entry): string => `${flags} ${description}`;
const takersOf = (flag: Entry): string[] =>
  COMMANDS.filter(({ flags }) => flags.some((other) => textOf(other) === textOf(flag))).map(
    ({ name }) => name,
  );

/** Flags that several commands have alike stand once, under the names of those. */
const SHARED = [
  ...groupBy(
    new Map(
      COMMANDS.flatMap(({ flags }) =>
        flags.filter((flag) => !isCommon(flag)).map((flag) => [textOf(flag), flag]),
      ),
    ).values(),
    (flag) => takersOf(flag).join(', '),
  ),
].filter(
  ([takers, flags]) => takers.includes(',') && flags.length * takers.split(',').length >= LEAST_SHARED,
);
const isShared = (flag: Flag): boolean =>
  SHARED.some(([, flags]) => flags.some((other) => textOf(other) === textOf(flag)));

function sectionOf({ name, summary, argument, flags, examples }: Command): string {
  const positional = argument ? [{ flags: argument[0], description: argument[1] }] : [];
  return [
    `## floor ${name}`,
    `${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`,
    ['```sh', ...examples, '```'].join('\n'),
    tableOf('Argument or flag', [
      ...positional,
      ...flags.filter((flag) => !isCommon(flag) && !isShared(flag)),
    ]),
    ...(flags.some(isShared) ? ['It also takes [shared flags](#shared-flags).'] : []),
  ].join('\n\n');
}

/** docs/commands.md, before it is formatted. */
export const COMMAND_REFERENCE = `# Commands

This page is what \`--help\` prints; \`npm run update\` writes it. In a clone, type \`npm run -s floor --\` for \`floor\`.
Elsewhere, \`floor demo --out .\` writes the files that the examples use.

## Every command

${tableOf('Flag', COMMANDS[0]!.flags.filter(isCommon))}

The result goes to stdout; progress, notices and errors go to stderr. \`-\` in place of a file reads stdin.
An output appears whole or not at all, and never replaces an input. With \`--json\`, a fault is also printed on stdout
as \`{error: {code, message, problems}}\`, where each problem has its place and the key of the option that mends it.

| Exit status | Meaning |
| --- | --- |
| 0 | it ran, and the verdict is good |
| 1 | it ran, and the verdict is bad |
| 2 | bad input or usage |
| 3 | a bug in Floor |

The [CI guide](guides/ci.md) describes \`--config\` files, and the [schemas](../schemas/README.md) describe \`--json\`.

${COMMANDS.map(sectionOf).join('\n\n')}

## Shared flags

${SHARED.map(([takers, flags]) => tableOf(`In ${takers}`, flags)).join('\n\n')}
`;
