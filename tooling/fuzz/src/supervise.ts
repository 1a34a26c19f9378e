import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Attempt } from './attempt.js';

const HEAP = '--max-old-space-size=512';

/**
 * Yields the attempt of each input in turn. They run in a child process, so that one which hangs or
 * fills the heap is a finding like any other, and a new child goes on after it.
 */
export async function* supervise(
  nodeArguments: (from: number) => string[],
  count: number,
  patienceMs: number,
): AsyncGenerator<Attempt> {
  let done = 0;
  while (done < count) {
    const child = spawn(process.execPath, [HEAP, ...nodeArguments(done)]);
    const closed = once(child, 'close');
    let errors = '';
    child.stderr.on('data', (piece: Buffer) => (errors += piece.toString()));
    const watchdog = setTimeout(() => child.kill('SIGKILL'), patienceMs);
    for await (const line of createInterface(child.stdout)) {
      watchdog.refresh();
      done++;
      yield JSON.parse(line) as Attempt;
    }
    await closed;
    clearTimeout(watchdog);
    if (done++ >= count) return;
    const crash = `The process died: ${/^.*error.*$/im.exec(errors)?.[0].slice(0, 200) ?? 'no message'}`;
    yield { outcome: 'failed', cause: child.killed ? `No answer in ${patienceMs / 1000} s` : crash };
  }
}
