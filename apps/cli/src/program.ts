import { writeSync } from 'node:fs';
import { type CommanderError, Option, Command as Parser } from 'commander';
import { version } from '../package.json';
import { type Command, turnsOff } from './command.js';
import { EXIT } from './exit-status.js';

const GROUP_SUMMARIES = new Map([['freeze', 'Lock a task pack or an analysis plan before the first run']]);

const EXIT_HELP =
  'Exit status: 0 for a good verdict, 1 for a bad one, 2 for bad input or usage, 3 for a bug.';

function parentOf(program: Parser, group: string | undefined): Parser {
  if (group === undefined) return program;
  const existing = program.commands.find((command) => command.name() === group);
  return existing ?? program.command(group).description(GROUP_SUMMARIES.get(group) ?? '');
}

function register(program: Parser, command: Command, commands: readonly Command[]): void {
  const [name, group] = command.name.split(' ').reverse();
  const parser = parentOf(program, group).command(name!).description(command.summary);
  if (command.argument) parser.argument(...command.argument);
  const examples = command.examples.map((line) => `  ${line}`).join('\n');
  parser.addHelpText('after', `\nExamples:\n${examples}\n\n${EXIT_HELP}`);

  // Gathered by flag, since the parser would keep `--train` and `--no-train` under one name.
  const typed: Record<string, unknown> = {};
  for (const flag of command.flags) {
    const { key } = flag;
    parser.addOption(new Option(flag.flags, flag.description).helpGroup(flag.group));
    if (flag.opposite)
      parser
        .addOption(new Option(flag.opposite).hideHelp())
        .on(`option:${flag.opposite.slice(2)}`, () => (typed[key] = true));
    parser.on(`option:${flag.name.slice(2)}`, (value?: string) => {
      if (flag.kind === 'switch') typed[key] = !turnsOff(flag);
      else typed[key] = flag.type === 'list' ? [typed[key] ?? [], value].flat() : value;
    });
  }
  parser.addHelpOption(new Option('-h, --help', 'show this help').helpGroup(command.flags.at(-1)!.group));
  parser.action(async () => {
    const { execute } = await import('./execute.js');
    await execute({ command, commands, paths: parser.args, typed });
  });
}

function exitAfterUsage({ exitCode, message }: CommanderError): never {
  if (exitCode === 0) process.exit(EXIT.good);
  const fault = { code: 'bad_usage', message: message.replace(/^error: /, '') };
  if (process.argv.includes('--json'))
    writeSync(1, `${JSON.stringify({ error: { ...fault, problems: [fault] } }, null, 2)}\n`);
  process.exit(EXIT.input);
}

/** The argument parser for these commands. */
export function buildProgram(commands: readonly Command[]): Parser {
  const program = new Parser('floor')
    .description('How much of a score was free?')
    .version(version)
    .showHelpAfterError('Add --help for the flags and an example.')
    .addHelpText('after', `\n${EXIT_HELP}`)
    .exitOverride(exitAfterUsage);
  for (const command of commands) register(program, command, commands);
  return program;
}
