import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { refuse } from '@floor/core';

const HOST = hostname().replace(/[^\w.]/g, '_');
const ATTEMPTS = 5;

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process answers until it is reaped, which in a container may be never.
    const status = `/proc/${pid}/stat`;
    return !(existsSync(status) && readFileSync(status, 'utf8').includes(') Z '));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Another process's claim. Those of processes that have ended are removed; another machine's cannot be told. */
function rivalOf(stem: string, own: string): string | undefined {
  const prefix = `${basename(stem)}-`;
  return readdirSync(dirname(stem))
    .filter((name) => name.startsWith(prefix) && name !== basename(own))
    .map((name) => ({ claim: join(dirname(stem), name), owner: name.slice(prefix.length).split('-') }))
    .find(({ claim, owner: [pid, host] }) => {
      if (host !== HOST || isRunning(Number(pid))) return true;
      rmSync(claim, { force: true });
      return false;
    })?.claim;
}

/**
 * Takes the lock on a log or a folder, and gives the function that releases it. Each process writes a claim of its own
 * and then looks for others, so that two cannot both take over from one that was killed.
 */
export function lock(stem: string, fault: { code: string; file: string }): () => void {
  const own = `${stem}-${process.pid}-${HOST}`;
  const release = (): void => rmSync(own, { force: true });
  for (let attempt = 1; ; attempt++) {
    writeFileSync(own, '');
    const rival = rivalOf(stem, own);
    if (rival === undefined) return release;
    release();
    if (attempt === ATTEMPTS)
      refuse(fault.code, `Another run is writing to it. If none is, delete ${rival}.`, { file: fault.file });
    // Two that came at the same moment have both stepped back.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 * Math.random());
  }
}
