import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../../../../apps/cli/dist/floor.js', import.meta.url));

export interface Measurement {
  seconds: number;
  /** Peak resident memory; null where there is no /proc to read it from. */
  peakMegabytes: number | null;
  stdout: string;
}

function peakSoFar(pid: number | undefined): number | null {
  try {
    const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${String(pid)}/status`, 'utf8'))?.[1];
    return kilobytes ? Number(kilobytes) / 1024 : null;
  } catch {
    return null;
  }
}

/** The command line that runs the built CLI. */
export const floorCommand = (...args: string[]): string[] => [process.execPath, CLI, ...args];

/** Times one run of a program, start-up included. A run that ends with a status outside `accepted` is an error. */
export function measure(command: readonly string[], accepted: readonly number[] = [0]): Promise<Measurement> {
  return new Promise((resolve, reject) => {
    const started = performance.now();
    const child = spawn(command[0]!, command.slice(1), { stdio: ['ignore', 'pipe', 'inherit'] });
    let stdout = '';
    let peakMegabytes: number | null = null;
    const watch = setInterval(() => (peakMegabytes = peakSoFar(child.pid) ?? peakMegabytes), 20);
    child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
    child.on('error', reject).on('close', (status) => {
      clearInterval(watch);
      if (status === null || !accepted.includes(status)) {
        reject(new Error(`${command.join(' ')} ended with status ${String(status)}`));
      } else resolve({ seconds: (performance.now() - started) / 1000, peakMegabytes, stdout });
    });
  });
}

/** The run of median time among several runs of the CLI. A bad verdict is still a finished run. */
export async function measureFloor(args: readonly string[], runs = 3): Promise<Measurement> {
  const all: Measurement[] = [];
  for (let run = 0; run < runs; run++) all.push(await measure(floorCommand(...args), [0, 1]));
  return all.sort((a, b) => a.seconds - b.seconds)[runs >> 1]!;
}

/** One line of a benchmark's output. */
export function describeRun(name: string, { seconds, peakMegabytes }: Measurement): string {
  const memory = peakMegabytes === null ? 'not measured' : `${peakMegabytes.toFixed(0)} MB`;
  return `${name}: ${seconds.toFixed(2)} s, peak memory ${memory}`;
}
