import { Command as Parser, Option } from 'commander';
import { version } from '../package.json';
import type { Command, Flag } from './command.js';
import { COMMANDS } from './commands/index.js';
import { COMMON_FLAGS } from './commands/shared-flags.js';
import { EXIT } from './exit-code.js';

const GROUP_SUMMARIES = new Map([['freeze', 'Lock a task pack or an analysis plan before the first run']]);

const EXIT_HELP =
  'Exit status: 0 for a good verdict, 1 for a bad one, 2 for bad input or usage, 3 for a bug.';

function toOption({ flags, description, type, choices }: Flag): Option {
  const option = new Option(flags, choices ? `${description} (${choices.join(', ')})` : description);
  return type === 'list'
    ? option.argParser((value, earlier?: string[]) => [...(earlier ?? []), value])
    : option;
}

function parentOf(program: Parser, group: string | undefined): Parser {
  if (group === undefined) return program;
  const existing = program.commands.find((command) => command.name() === group);
  return existing ?? program.command(group).description(GROUP_SUMMARIES.get(group) ?? '');
}

function register(program: Parser, command: Command): void {
  const [name, group] = command.name.split(' ').reverse();
  const parser = parentOf(program, group).command(name!).description(command.summary);
  for (const [argument, description] of command.arguments) parser.argument(argument, description);

  const declared = [...command.flags, ...COMMON_FLAGS].map((flag) => ({ flag, option: toOption(flag) }));
  for (const { option } of declared) parser.addOption(option);
  parser.addHelpText(
    'after',
    `\nExamples:\n${command.examples.map((line) => `  ${line}`).join('\n')}\n\n${EXIT_HELP}`,
  );

  parser.action(async () => {
    const { execute } = await import('./execute.js');
    const flags = declared.map(({ flag, option }) => {
      const key = option.attributeName();
      const value: unknown =
        parser.getOptionValueSource(key) === 'cli' ? parser.getOptionValue(key) : undefined;
      return { ...flag, key, name: option.long!, value };
    });
    await execute(command, parser.args, flags);
  });
}

/** The argument parser for every command. */
export function buildProgram(): Parser {
  const program = new Parser('floor')
    .description('How much of a score was free?')
    .version(version)
    .showHelpAfterError('Add --help for the flags and an example.')
    .addHelpText('after', `\n${EXIT_HELP}`)
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.good : EXIT.input));
  for (const command of COMMANDS) register(program, command);
  return program;
}
