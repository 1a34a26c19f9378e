import { createWorker } from '@floor/probes';

const answer = createWorker();

self.onmessage = ({ ports: [port] }) => {
  let previous = Promise.resolve();
  port!.onmessage = ({ data }: MessageEvent<Parameters<typeof answer>[0]>) => {
    previous = previous.then(async () => port!.postMessage(await answer(data))).catch(reportError);
  };
};
