import { InputError } from '@floor/core';
import type { Command } from './command.js';
import { EXIT } from './exit-code.js';
import { flagValues, type GivenFlag } from './flag-values.js';
import { Inputs } from './disk/inputs.js';
import { openSession } from './open-session.js';
import { Terminal } from './terminal.js';
import { ThreadPool, WorkerLostError } from './thread-pool.js';

// After a signal, an action has this long to close what it opened.
const GRACE_MS = 1000;

function explain(error: unknown, terminal: Terminal): number {
  if (error instanceof InputError) {
    terminal.error(error.message);
    return EXIT.input;
  }
  if (error instanceof WorkerLostError) terminal.error(error.message);
  else {
    const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
    terminal.error(`This is a bug in Floor, not a fault in your input. Please report it.\n${detail}`);
  }
  return EXIT.bug;
}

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
    else stop(EXIT.input, `The result could not be printed: ${message}`);
  });
  // With stderr gone there is nobody to tell, and the result may still reach stdout.
  process.stderr.on('error', () => undefined);
  return controller.signal;
}

/** Runs one command, and turns however it ends into a message and an exit status. */
export async function execute(command: Command, args: string[], given: readonly GivenFlag[]): Promise<void> {
  const terminal = new Terminal();
  const signal = stopOnSignals(terminal);
  const inputs = new Inputs();
  let pool: ThreadPool | undefined;
  let status: number;
  try {
    const config = given.find(({ key }) => key === 'config')?.value as string | undefined;
    const flags = await flagValues(given, config === undefined ? undefined : await inputs.read(config));
    terminal.quiet = flags.quiet === true;
    pool = ThreadPool.forJobs(flags.jobs as number | undefined);
    if (command.usesThreads) pool?.startAll();
    const { action } = await command.load();
    const good = await action(args, flags as never, openSession({ flags, inputs, terminal, signal, pool }));
    status = good ? EXIT.good : EXIT.bad;
  } catch (error) {
    status = signal.aborted ? EXIT.interrupted : explain(error, terminal);
  }
  pool?.close();
  process.exitCode ??= status;
}
