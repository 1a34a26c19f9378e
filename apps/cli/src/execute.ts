import type { Command } from './command.js';
import { Inputs } from './disk/inputs.js';
import { checkWritable } from './disk/outputs.js';
import { type Ending, endingOf } from './ending.js';
import { EXIT } from './exit-code.js';
import { flagValues, type GivenFlag } from './flag-values.js';
import { hostOf } from './host.js';
import { Terminal } from './terminal.js';
import { supervise } from './threads/supervise.js';

// After a signal, an action has this long to close what it opened.
const GRACE_MS = 1000;
const OUTPUT_FLAGS = ['out', 'html', 'markdown', 'emitFloor'];

function stopOnSignals(terminal: Terminal): AbortSignal {
  const controller = new AbortController();
  const stop = (status: number, message: string): void => {
    if (controller.signal.aborted) process.exit(status);
    terminal.error(message);
    process.exitCode = status;
    controller.abort();
    setTimeout(() => process.exit(status), GRACE_MS).unref();
  };
  process.on('SIGINT', () => stop(EXIT.interrupted, 'Interrupted.'));
  process.on('SIGTERM', () => stop(EXIT.terminated, 'Terminated.'));
  process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    if (code === 'EPIPE') stop(EXIT.pipeClosed, 'The pipe closed before the whole result was printed.');
    else
      stop(EXIT.input, `stdout: It cannot be written: ${code === 'ENOSPC' ? 'the disk is full' : message}.`);
  });
  // With stderr gone there is nobody to tell, and the result may still reach stdout.
  process.stderr.on('error', () => undefined);
  return controller.signal;
}

async function start(
  command: Command,
  args: string[],
  given: readonly GivenFlag[],
  { terminal, signal }: { terminal: Terminal; signal: AbortSignal },
): Promise<Ending> {
  const inputs = new Inputs(signal);
  const config = given.find(({ key }) => key === 'config')?.value as string | undefined;
  const flags = await flagValues(given, config === undefined ? undefined : await inputs.read(config));
  terminal.quiet = flags.quiet === true;
  for (const key of OUTPUT_FLAGS) if (typeof flags[key] === 'string') checkWritable(flags[key]);

  const invocation = { name: command.name, args, flags, style: terminal.style };
  const host = hostOf(inputs, terminal, signal);
  if (!command.cleansUp) return supervise(invocation, host, signal);
  const { perform } = await import('./perform.js');
  return perform(command, invocation, host, signal);
}

/** Runs one command, and turns however it ends into a message and an exit status. */
export async function execute(command: Command, args: string[], given: readonly GivenFlag[]): Promise<void> {
  const terminal = new Terminal();
  const signal = stopOnSignals(terminal);
  const { status, message } = await start(command, args, given, { terminal, signal }).catch(endingOf);
  if (signal.aborted) return;
  if (message !== undefined) terminal.error(message);
  process.exitCode = status;
}
