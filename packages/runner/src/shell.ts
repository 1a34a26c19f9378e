import { type ModelFailure, refuse } from '@floor/core';
import { execa } from 'execa';
import { MOST_REPLY_BYTES } from './reply.js';
import { excerpt, type Redact } from './redact.js';

interface ShellCall {
  input: string;
  variables?: Record<string, string>;
  /** In seconds. */
  timeout: number;
  signal: AbortSignal;
  redact: Redact;
}

const NOT_RUNNABLE = [126, 127];
const HAS_GROUPS = process.platform !== 'win32';

/** Runs the user's command line with `input` on stdin, and resolves with what it prints. */
export async function runShell(line: string, call: ShellCall): Promise<string | ModelFailure> {
  const { input, variables: env, timeout, signal, redact } = call;
  signal.throwIfAborted();
  // In a group of its own, so that whatever it starts is stopped with it.
  const options = { shell: true, detached: HAS_GROUPS, maxBuffer: MOST_REPLY_BYTES, reject: false } as const;
  const child = execa(line, { ...options, input, env });
  const stop = (): void => {
    try {
      process.kill(HAS_GROUPS ? -child.pid! : child.pid!, 'SIGKILL');
    } catch {
      // It has ended already.
    }
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  const deadline = AbortSignal.timeout(Math.ceil(timeout * 1000));
  for (const each of [signal, deadline]) each.addEventListener('abort', stop);
  const { stdout, stderr, exitCode, signal: killedBy, isMaxBuffer, originalMessage } = await child;
  for (const each of [signal, deadline]) each.removeEventListener('abort', stop);

  signal.throwIfAborted();
  if (isMaxBuffer) return { error: 'The command printed more than 16 MiB.' };
  if (deadline.aborted) return { error: `The command timed out after ${timeout} s.` };
  if (exitCode === 0) return stdout;
  if (child.pid === undefined) refuse('bad_command', `The command did not start: ${originalMessage!}.`);
  const last = excerpt(redact(stderr).trim().split('\n').slice(-3).join(' '), redact);
  const message = `The command ended with ${killedBy ?? `status ${exitCode!}`}.${last && ` ${last}`}`;
  if (NOT_RUNNABLE.includes(exitCode!)) refuse('bad_command', message);
  return { error: message };
}
