import type { MessagePort } from 'node:worker_threads';
import { COMMANDS } from '../commands/index.js';
import type { Host } from '../host.js';
import { type Invocation, perform } from '../perform.js';
import type { HostReply, ThreadMessage } from './supervise.js';

function remoteHost(port: MessagePort): Host {
  const waiting: ((value: never) => void)[] = [];
  port.on('message', ({ id, value }: HostReply) => waiting[id]!(value as never));
  const tell = (method: keyof Host, args: unknown[], id?: number): void =>
    port.postMessage({ method, args, id } satisfies ThreadMessage);
  const ask = <Value>(method: keyof Host, args: unknown[]): Promise<Value> =>
    new Promise((resolve) => tell(method, args, waiting.push(resolve) - 1));

  // Some jobs report each of a million steps, and the bar shows whole percents.
  let shown = '';
  return {
    read: (...args) => ask('read', args),
    readAll: (...args) => ask('readAll', args),
    deliver: (...args) => ask('deliver', args),
    notice: (...args) => tell('notice', args),
    progress(progress) {
      const state = `${progress.stage} ${Math.round((100 * progress.done) / progress.total)}`;
      if (state !== shown) tell('progress', [progress]);
      shown = state;
    },
  };
}

/** The other end of `supervise`. It is stopped from outside, so its own signal never fires. */
export async function serveCommand(invocation: Invocation, port: MessagePort): Promise<void> {
  const command = COMMANDS.find(({ name }) => name === invocation.name)!;
  const ending = await perform(command, invocation, remoteHost(port), new AbortController().signal);
  port.postMessage({ ending } satisfies ThreadMessage);
}
