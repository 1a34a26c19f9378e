import { spawn } from 'node:child_process';
import { InputError, type ModelFailure } from '@floor/core';
import { MOST_REPLY_BYTES } from './limits.js';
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
export function runShell(
  line: string,
  { input, variables, timeout, signal, redact }: ShellCall,
): Promise<string | ModelFailure> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    // In a group of its own, so that whatever it starts is stopped with it.
    const child = spawn(line, { shell: true, detached: HAS_GROUPS, env: { ...process.env, ...variables } });
    const end = (outcome: string | ModelFailure | Error): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', onAbort);
      if (outcome instanceof Error) reject(outcome);
      else resolve(outcome);
    };
    const kill = (error: ModelFailure | Error): void => {
      try {
        if (child.pid !== undefined) process.kill(HAS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
      } catch {
        // It has ended already.
      }
      for (const stream of child.stdio) stream?.destroy();
      end(error);
    };
    const onAbort = (): void => kill(signal.reason as Error);
    const timer = setTimeout(
      () => kill({ error: `The command timed out after ${timeout} s.` }),
      timeout * 1000,
    );
    signal.addEventListener('abort', onAbort);

    const printed: Buffer[] = [];
    let [size, stderr] = [0, ''];
    child.stdout.on('data', (chunk: Buffer) => {
      printed.push(chunk);
      if ((size += chunk.length) > MOST_REPLY_BYTES) kill({ error: 'The command printed more than 16 MiB.' });
    });
    child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (stderr = redact(stderr + text).slice(-4000)));
    // A command may answer without reading all of its input.
    child.stdin.on('error', () => undefined).end(input);
    child.on('error', (error) =>
      kill(new InputError({ code: 'bad_command', message: `The command did not start: ${error.message}.` })),
    );
    child.on('close', (status, killedBy) => {
      if (status === 0) {
        const text = Buffer.concat(printed).toString();
        end(text.replace(/\r?\n$/, ''));
        return;
      }
      const last = excerpt(stderr.trim().split('\n').slice(-3).join(' '), redact);
      const message = `The command ended with ${killedBy ?? `status ${status!}`}.${last && ` ${last}`}`;
      end(
        NOT_RUNNABLE.includes(status!)
          ? new InputError({ code: 'bad_command', message })
          : { error: message },
      );
    });
  });
}
