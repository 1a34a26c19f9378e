import type { Pool } from '@floor/core';

/** A pool of the kernel workers behind these ports. With none, the job does the work itself. */
export function portPool(ports: readonly MessagePort[]): Pool | undefined {
  if (ports.length === 0) return undefined;
  const waiting = ports.map((port) => {
    const queue: ((reply: unknown) => void)[] = [];
    port.onmessage = ({ data }) => queue.shift()?.(data);
    return queue;
  });
  return {
    size: ports.length,
    call: (worker, message) =>
      new Promise((resolve) => {
        waiting[worker]!.push(resolve);
        ports[worker]!.postMessage(message);
      }),
  };
}
