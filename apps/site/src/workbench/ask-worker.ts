import type { Reply, Request } from '../workers/messages.js';

// Each holds its own copy of the features, and a tab has less memory than a process.
const MOST_KERNEL_WORKERS = 8;
const USES_KERNEL = new Set(['audit', 'certify', 'verify']);
const LOST =
  'A worker stopped, so the run was abandoned. Reload the page; if the file is large, try the command line.';

type Question = Extract<Request, { kind: 'inspect' }> | Omit<Extract<Request, { kind: 'run' }>, 'ports'>;

/** A worker started from its own URL would escape the page's content security policy. One from a blob inherits it. */
function starterOf(url: string): string {
  const code = `import ${JSON.stringify(new URL(url, import.meta.url).href)};`;
  return URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
}

// The bundler builds each of these files as a worker, and gives its URL.
const URLS = import.meta.glob<string>('../workers/*-worker.ts', {
  query: '?worker&url',
  import: 'default',
  eager: true,
});
const STARTERS = {
  job: starterOf(URLS['../workers/job-worker.ts']!),
  kernel: starterOf(URLS['../workers/kernel-worker.ts']!),
};

function kernelWorkersFor({ kind, job }: Question): number {
  const cores = Math.min(navigator.hardwareConcurrency, MOST_KERNEL_WORKERS);
  return kind === 'run' && USES_KERNEL.has(job) && cores > 1 ? cores : 0;
}

/** Puts one question to fresh workers, which end with the last reply. The function returned ends them sooner. */
export function askWorker(question: Question, onReply: (reply: Reply) => void): () => void {
  const workers: Worker[] = [];
  let stopped = false;
  const stop = (): void => {
    stopped = true;
    for (const worker of workers) worker.terminate();
  };
  const receive = (reply: Reply): void => {
    if (stopped) return;
    if (reply.kind !== 'progress') stop();
    onReply(reply);
  };
  const start = (name: keyof typeof STARTERS): Worker => {
    const worker = new Worker(STARTERS[name], { type: 'module', name });
    worker.onerror = ({ message }: Partial<ErrorEvent>) =>
      receive({ kind: 'failed', failure: { message: `${LOST}\n${message ?? ''}`.trim(), faults: [] } });
    workers.push(worker);
    return worker;
  };

  const job = start('job');
  job.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
  // The page owns every worker, so that cancelling waits for none of them.
  const ports = Array.from({ length: kernelWorkersFor(question) }, () => {
    const { port1, port2 } = new MessageChannel();
    start('kernel').postMessage(null, [port1]);
    return port2;
  });
  job.postMessage({ ...question, ports }, ports);
  return stop;
}
