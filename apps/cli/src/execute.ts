import { setFlagsFromString } from 'node:v8';
import { flagOf } from '@floor/core';
import { checkOutputs } from './disk/outputs.js';
import { EXIT } from './exit-status.js';
import { type Exit, exitOf } from './exit.js';
import { hostOf } from './host.js';
import type { Invocation } from './perform.js';
import { Terminal } from './terminal.js';
import { supervise } from './threads/supervise.js';

// After a signal, a job has this long to close what it opened.
const GRACE_MS = 1000;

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

async function start(invocation: Invocation, terminal: Terminal, signal: AbortSignal): Promise<Exit> {
  const { command } = invocation;
  checkOutputs(command.flags, invocation.typed);
  const host = hostOf(terminal, signal);
  // A job that calls out has things to close after Ctrl-C, so it is asked to stop, and not cut off.
  if (!command.callsOut) return supervise(invocation, host, signal);
  const { perform } = await import('./perform.js');
  return perform(invocation, host, signal);
}

/** Runs one command, and turns however it ends into a message and an exit status. */
export async function execute(given: Omit<Invocation, 'style'>): Promise<void> {
  const { command, typed } = given;
  // Left alone, V8 lets the heap grow to four times what a large log needs, and copies its rows between small nurseries.
  if (command.argument?.[0].includes('...'))
    setFlagsFromString('--heap-growing-percent=30 --min-semi-space-size=32 --max-semi-space-size=32');
  const terminal = new Terminal();
  terminal.json = typed.json === true;
  const signal = stopOnSignals(terminal);
  const invocation = { ...given, style: terminal.style };
  const { status, error } = await start(invocation, terminal, signal).catch((failure: unknown) =>
    exitOf(failure, flagOf),
  );
  if (signal.aborted) return;
  process.exitCode = status;
  if (!error) return;
  terminal.error(error.message);
  // Where stdout itself failed, there is nowhere to print.
  if (terminal.json && error.problems[0]?.file !== 'stdout')
    process.stdout.write(`${JSON.stringify({ error }, null, 2)}\n`);
}
