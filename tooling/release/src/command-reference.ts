import type { Command, Flag } from '../../../apps/cli/src/command.js';
import { COMMANDS } from '../../../apps/cli/src/commands/index.js';
import { COMMON_FLAGS } from '../../../apps/cli/src/commands/shared-flags.js';

const cell = (text: string): string => text.replace(/[|<*]/g, '\\$&');

const rowOf = ({ flags, description, choices }: Flag): string =>
  `| \`${flags}\` | ${cell(description)}${choices ? ` (${choices.map((choice) => `\`${choice}\``).join(', ')})` : ''} |`;

const tableOf = (heading: string, flags: readonly Flag[]): string =>
  [`| ${heading} | Meaning |`, '| --- | --- |', ...flags.map(rowOf)].join('\n');

function sectionOf({ name, summary, arguments: given, flags, examples }: Command): string {
  const positional = given.map(([argument, description]) => ({ flags: argument, description }));
  return [
    `## floor ${name}`,
    `${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`,
    ['```sh', ...examples, '```'].join('\n'),
    tableOf('Argument or flag', [...positional, ...flags]),
  ].join('\n\n');
}

/** docs/commands.md, before it is formatted. */
export const COMMAND_REFERENCE = `# Commands

This page is what \`--help\` prints; \`npm run update\` writes it. In a clone, type \`npm run -s floor --\` for \`floor\`.
Elsewhere, \`floor demo --out .\` writes the files that the examples use.

## Every command

${tableOf('Flag', COMMON_FLAGS)}

The result goes to stdout; progress, notices and errors go to stderr. \`-\` in place of a file reads stdin.
An output appears whole or not at all, and never replaces an input.

| Exit status | Meaning |
| --- | --- |
| 0 | it ran, and the verdict is good |
| 1 | it ran, and the verdict is bad |
| 2 | bad input or usage |
| 3 | a bug in Floor |

The [CI guide](guides/ci.md) describes \`--config\` files, and the [schemas](../schemas/README.md) describe \`--json\`.

${COMMANDS.map(sectionOf).join('\n\n')}
`;
