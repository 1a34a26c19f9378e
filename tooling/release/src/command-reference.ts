import { groupBy } from '@floor/core';
import type { Command, Flag } from '../../../apps/cli/src/command.js';
import { CLI_JOBS, commandOf } from '../../../apps/cli/src/commands.js';
import { COMMON_OPTIONS } from '../../../apps/cli/src/common-options.js';

type Entry = Pick<Flag, 'flags' | 'description'>;

const COMMANDS = CLI_JOBS.map(commandOf);
const isCommon = ({ key }: Flag): boolean => key in COMMON_OPTIONS;

const itemOf = ({ flags, description }: Entry): string =>
  `- \`${flags}\`: ${description.replace(/[<*]/g, '\\$&')}`;

const listOf = (flags: readonly Entry[]): string => flags.map(itemOf).join('\n');

const LEAST_SHARED = 5;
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
  const own = flags.filter((flag) => !isCommon(flag) && !isShared(flag));
  return [
    `## floor ${name}`,
    `${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`,
    ['```sh', examples[0], '```'].join('\n'),
    listOf([...positional, ...own]),
  ].join('\n\n');
}

/** docs/commands.md, before it is formatted. */
export const COMMAND_REFERENCE = `# Commands

This page lists each command's own flags, and then [those that several share](#shared-flags). \`--help\` prints both, with more examples.
Outside a clone, \`floor demo --out .\` writes the files that the examples use.

## Every command

${listOf(COMMANDS[0]!.flags.filter(isCommon))}

The result goes to stdout, and progress, notices and errors go to stderr. \`-\` in place of a file reads stdin.
The [CI guide](guides/ci.md) describes exit statuses, \`--config\` and \`--json\`.

${COMMANDS.map(sectionOf).join('\n\n')}

## Shared flags

${SHARED.map(([takers, flags]) => `### In ${takers}\n\n${listOf(flags)}`).join('\n\n')}
`;
